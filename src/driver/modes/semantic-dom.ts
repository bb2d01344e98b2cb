import type { ModifierKey } from '../../shared/modifier-keys.ts';
import { clickWithElementHandle, type ExecutionMode, ignoreDestroyedContextError } from './execution-mode.ts';

const EVENT_FLAG_BY_MODIFIER: Record<ModifierKey, keyof EventModifierInit> = {
  Shift: 'shiftKey',
  Control: 'ctrlKey',
  Meta: 'metaKey',
  Alt: 'altKey',
  ControlOrMeta: process.platform === 'darwin' ? 'metaKey' : 'ctrlKey',
};

/** Dispatches untrusted DOM events on the element, ignoring any element that obscures it. */
export const clickWithSemanticDom: ExecutionMode = (executor, clickRequest) =>
  clickWithElementHandle(executor, clickRequest, async (element) => {
    const { modifiers = [] } = executor.actionRecord.options;
    const eventFlags = Object.fromEntries(modifiers.map((key) => [EVENT_FLAG_BY_MODIFIER[key], true]));
    await executor.inputDispatcher.dispatchInput(() =>
      element
        .evaluate(dispatchGestureEvents, { gesture: clickRequest.gesture, eventFlags })
        .catch(ignoreDestroyedContextError),
    );
    return undefined;
  });

function dispatchGestureEvents(
  element: Element,
  { gesture, eventFlags }: { gesture: string; eventFlags: EventModifierInit },
): void {
  const dispatchMouseEvent = (type: string): boolean =>
    element.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true, composed: true, ...eventFlags }));
  const eventTypes = { right: ['contextmenu'], double: ['click', 'click', 'dblclick'] }[gesture] ?? ['click'];
  for (const type of eventTypes) dispatchMouseEvent(type);
}
