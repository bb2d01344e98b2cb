import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { ActionExecutor } from '../driver/action-executor.ts';
import { FileChooserInterceptor } from '../driver/file-chooser.ts';
import { loadManifest } from '../driver/load-manifest.ts';
import { submitWithExecutionModes } from '../driver/modes/index.ts';
import { getFieldDomId } from '../external-formats/ai-operable-manifest.ts';
import type { FieldEntry, FillOptions } from '../injected/tasks/fill.ts';
import { defineStep, type StepContext } from '../runner/step-definition.ts';
import { booleanSchema, nthSchema, scopeOptionsShape, targetSchema, textSchema } from '../shared/schemas.ts';
import { actionOptionsShape, modeOptionShape, shouldWaitForLoadingEnd } from './action-options.ts';

export const fieldValueSchema = z.union(
  [textSchema, z.array(textSchema)],
  'Expected text, true or false, or a list; "" clears a field',
);

const fieldListSchema = z
  .array(z.strictObject({ field: targetSchema, value: fieldValueSchema, nth: nthSchema.optional() }))
  .min(1);
const fieldMapSchema = z
  .record(z.string(), fieldValueSchema)
  .refine((fields) => Object.keys(fields).length > 0, 'Expected at least one field')
  .transform(
    (fields): z.output<typeof fieldListSchema> => Object.entries(fields).map(([field, value]) => ({ field, value })),
  );

export const fillFormStep = defineStep({
  verb: 'fillForm',
  synonymPattern: /^(type|input|select|check$)/i,
  description: 'Fills fields of any kind in the order written, and checks that each keeps its value.',
  argument: z
    .union([fieldMapSchema, fieldListSchema], 'Expected a map of fields and values, or a list of { field, value }')
    .describe('A map of field to value, or a list of `{ field, value, nth }`'),
  options: {
    ...scopeOptionsShape,
    submit: booleanSchema.optional().describe('Submits the form, once its required fields are filled'),
    verify: booleanSchema.optional().describe('`false` lets a field change what was typed'),
    typing: z.literal('keys').optional().describe('Types key by key, picks no option and keeps the focus'),
    ...actionOptionsShape,
    ...modeOptionShape,
  },
  role: 'acts',
  traits: { fillsFields: true, keepsScreen: true },
  convertMapEntries: (entries) => entries.map(([field, value]) => ({ field, value })),
  // The title omits the values, because password fields can be identified only in the page.
  formatTitle: (fields) => fields.map(({ field }) => (typeof field === 'string' ? field : field.css)).join(', '),
  getMaxDurationMs: (fields, timeoutMs) => (fields.length + 1) * timeoutMs,
  references: (fields, options) =>
    fields.map(({ field, value, nth = options.nth }) => ({ kind: 'field', target: field, value, in: options.in, nth })),
  async run(context, fields, { in: scopes, nth, submit, verify = true, typing, ...options }) {
    const { session, step, next } = context;
    const manifest = loadManifest(session);
    const resolvePath = (path: string): string => resolve(step.source ? dirname(step.source.file) : '', path);
    const isUploadable = (path: string): boolean =>
      (session.agentRestrictions?.canUploadFile(path) ?? true) && isExistingFile(resolvePath(path));
    const entries = fields.map(
      ({ field, value, nth: fieldNth = nth }, index): FieldEntry => ({
        index,
        query: {
          kind: 'field',
          target: field,
          in: scopes,
          nth: fieldNth,
          includesUploadTriggers: (value.length > 0 && [value].flat().every(isUploadable)) || undefined,
          domId: manifest && getFieldDomId(manifest, String(field)),
        },
        value,
        secret: session.secrets.containsSecret(String(value)),
      }),
    );
    for (const value of fields.flatMap((field) => field.value)) session.typedValues.add(value);
    const executor = new ActionExecutor(context, options);
    using fileChooserInterceptor = entries.some(({ query }) => query.includesUploadTriggers)
      ? new FileChooserInterceptor(session)
      : undefined;
    executor.resolvePath = resolvePath;
    executor.fileChooserInterceptor = fileChooserInterceptor;
    const submission = submit
      ? {
          shouldCheckRequiredFields: options.outcome !== 'error',
          shouldWaitForProgress: shouldWaitForLoadingEnd(context),
        }
      : undefined;
    await fillFieldsAcrossNavigations(context, executor, entries, {
      shouldTypeKeys: typing === 'keys',
      verify,
      shouldKeepFocus: !submit && next?.verb === 'press',
      submit: options.mode ? undefined : submission,
    });
    if (submission && options.mode)
      await submitWithExecutionModes(executor, { ...submission, query: (entries.at(-1) as FieldEntry).query });
    return executor.finishAction();
  },
});

function isExistingFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // `path` may be any text, such as one that is too long for a file name.
    return false;
  }
}

/**
 * Filling a field may navigate, as with an auto-submitting select. The remaining `entries` are then filled in the new
 * document.
 */
function fillFieldsAcrossNavigations(
  { session, record }: StepContext,
  { taskContext, inputDispatcher }: ActionExecutor,
  entries: FieldEntry[],
  options: FillOptions,
): Promise<void> {
  let filledCount = 0;
  let firstIndexInDocument = 0;
  let stepCountAtLastFill = 0;
  session.onFieldFilled = ({ fieldIndex, field, url, screenId }) => {
    if (fieldIndex < filledCount) return;
    filledCount = fieldIndex + 1;
    stepCountAtLastFill = session.timeline.steps.length;
    inputDispatcher.recordReceivedInput(fieldIndex);
    taskContext.deadline.restartTimer();
    record.touched = [...(record.touched ?? []), { kind: 'field', ...field, url, screenId }];
  };
  return inputDispatcher.runTask(async () => {
    // If an overlay's steps have replaced the document, the values that it had are verified in the new one.
    if (session.timeline.steps.length === stepCountAtLastFill) firstIndexInDocument = filledCount;
    if (firstIndexInDocument === entries.length && !options.submit) return true;
    // The last entry also locates the form to submit.
    const remainingEntries = entries
      .slice(Math.min(firstIndexInDocument, entries.length - 1))
      .map((entry) => ({ ...entry, isFilled: entry.index < filledCount }));
    return session.attemptTask('fillForm', { entries: remainingEntries, ...options }, taskContext);
  });
}
