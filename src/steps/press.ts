import { ActionExecutor } from '../driver/action-executor.ts';
import { defineStep } from '../runner/step-definition.ts';
import { scopeOptionsShape, targetSchema, textSchema } from '../shared/schemas.ts';
import { actionOptionsShape } from './action-options.ts';

const KEY_ALIASES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  mod: 'ControlOrMeta',
};

/** Converts a `chord` such as `ctrl+k` or `enter` to Playwright's key names. */
function normalizeKeyNames(chord: string): string {
  return chord.replace(
    /[A-Za-z]{2,}/g,
    (key) => KEY_ALIASES[key.toLowerCase()] ?? `${key[0]?.toUpperCase()}${key.slice(1)}`,
  );
}

export const pressStep = defineStep({
  verb: 'press',
  description: 'Presses a key or a chord.',
  argument: textSchema
    // Tab, Enter or Space as a held key could trigger an action that the policy cannot check in advance.
    .refine(
      (key) => !/(tab|enter|return|space)\+./i.test(key),
      'Only modifier keys can precede the last key of a chord: use one press step per key',
    )
    .describe('A key or chord, such as `Enter` or `Control+K`'),
  options: { on: targetSchema.optional().describe('What to focus first'), ...scopeOptionsShape, ...actionOptionsShape },
  role: 'acts',
  traits: { pressesKey: true },
  references: (_key, { on: focusTarget, in: scopes, nth }) =>
    focusTarget ? [{ kind: 'element', target: focusTarget, in: scopes, nth }] : [],
  async run(context, key, { on: focusTarget, in: scopes, nth, ...options }) {
    const executor = new ActionExecutor(context, options);
    const isAfterFillForm = context.session.currentAction?.traits.fillsFields === true;
    await executor.runTask('pressKey', {
      key: normalizeKeyNames(key),
      followsFill: isAfterFillForm,
      query: focusTarget ? { kind: 'element', target: focusTarget, in: scopes, nth } : undefined,
    });
    return executor.finishAction();
  },
});
