// Overrides the `open` and `fillForm` steps of a plan with the application's own navigation and field setters.
import type { ElementHandle, Locator } from '@playwright/test';
import { ActionExecutor } from '../driver/action-executor.ts';
import type { FieldValue, TargetQuery } from '../model/target-query.ts';
import type { StepContext, StepDefinition } from '../runner/step-definition.ts';
import { fillFormStep } from '../steps/fill-form.ts';
import { openStep } from '../steps/open.ts';
import { PLAN_STEPS } from './planner/plan-file.ts';

export interface Adapter {
  /** Navigates to `route`, for example through the application's router. The default is a full page load. */
  navigate?(route: string): unknown;
  /** Sets `element` to `value`. Resolve to false to use the default fill behavior. */
  setFieldValue?(element: ElementHandle<Element>, value: FieldValue): unknown;
}

/**
 * Returns a locator for a field that `target` does not match by name, or null or undefined to use the default lookup.
 */
export type FieldLocator = (target: string) => Locator | null | undefined;

const LOCATED_FIELD_ATTRIBUTE = 'data-cortex-located';

function createAdaptedOpenStep({ navigate }: Adapter): StepDefinition {
  const runStep: typeof openStep.run = async (context, route, options) => {
    if (!navigate) return openStep.run(context, route, options);
    const { actionRecord } = new ActionExecutor(context);
    context.session.beginAction(actionRecord);
    await navigate(route);
  };
  return { ...openStep, run: runStep } as StepDefinition;
}

async function setCustomField(
  context: StepContext,
  query: TargetQuery,
  setValue: (element: ElementHandle<Element>) => unknown,
): Promise<boolean> {
  const executor = new ActionExecutor(context);
  let isHandled = false;
  executor.dispatchDirectClick = async ({ ref = -1 }, frame) => {
    const element = await context.session.getElementHandle(frame, ref);
    if (element) executor.inputDispatcher.recordReceivedInput();
    isHandled = element !== null && (await setValue(element)) !== false;
    return element ? undefined : 'was detached from the document';
  };
  await executor.runTask('performGesture', { query, gesture: 'click', isDirect: true });
  context.record.mode = undefined;
  return isHandled;
}

function createAdaptedFillStep({ setFieldValue }: Adapter, locateField?: FieldLocator): StepDefinition {
  const runStep: typeof fillFormStep.run = async (context, fields, options) => {
    const [{ field: fieldTarget, value }] = fields as [(typeof fields)[number]];
    const marker = String(context.record.index);
    const locator = locateField?.(String(fieldTarget));
    await locator?.evaluate(
      (element, [name, attributeValue]) => element.setAttribute(name, attributeValue),
      [LOCATED_FIELD_ATTRIBUTE, marker] as const,
      {
        timeout: context.timeoutMs,
      },
    );
    const field = locator ? { css: `[${LOCATED_FIELD_ATTRIBUTE}="${marker}"]` } : fieldTarget;
    const query: TargetQuery = { kind: 'element', target: field, in: options.in, nth: options.nth };
    if (setFieldValue && (await setCustomField(context, query, (element) => setFieldValue(element, value))))
      return { actionId: '', durationMs: 0 };
    return fillFormStep.run(context, [{ field, value }], options);
  };
  return { ...fillFormStep, run: runStep } as StepDefinition;
}

/**
 * Returns `PLAN_STEPS` with `adapter` and `locateField` applied. The adapted `fillForm` handles exactly one field per
 * step.
 */
export function createAdaptedSteps(adapter: Adapter = {}, locateField?: FieldLocator): StepDefinition[] {
  const overrides = [createAdaptedOpenStep(adapter), createAdaptedFillStep(adapter, locateField)];
  return PLAN_STEPS.map((step) => overrides.find(({ verb }) => verb === step.verb) ?? step);
}
