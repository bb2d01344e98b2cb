// `cortex-test/runtime`: an optional module for apps that installs the documented `window.__CORTEX_UI__` API.

import {
  type AvailableAction,
  buildFormSchema,
  buildScreenContext,
  type FormSchema,
  listAvailableActions,
  listVisibleEntities,
  MAX_RECENT_EVENT_COUNT,
  type RuntimeEvent,
  type ScreenContext,
  type VisibleEntity,
} from './external-formats/cortexui-runtime.ts';
import { discoverShadowRoots, queryAll } from './injected/dom/tree.ts';
import { invalidateLayoutCache, isVisible } from './injected/dom/visibility.ts';
import { readDocument } from './injected/read/page.ts';
import type { PageContract } from './model/page-contract.ts';

export type EventPayload = Omit<RuntimeEvent, 'type' | 'timestamp'>;

export interface Runtime {
  getScreenContext(): ScreenContext;
  getAvailableActions(): AvailableAction[];
  getFormSchema(formId: string): FormSchema | null;
  getVisibleEntities(): VisibleEntity[];
  /** Returns the recent events in chronological order. */
  getRecentEvents(): RuntimeEvent[];
  /** Calls the handler registered for `action`, or else clicks the only visible element with that `data-ai-action`. */
  trigger(action: string): Promise<void>;
  triggerById(id: string): Promise<void>;
  /** Records and dispatches an event, such as `action_completed` or `action_failed` with `payload.actionId`. */
  emit(type: string, payload?: EventPayload): void;
  /**
   * Registers `handler` for `action`; `trigger` calls it and emits its outcome. Returns a function that unregisters it.
   */
  registerAction(action: string, handler: () => unknown): () => void;
}

let installedRuntime: Runtime | undefined;

/** Assigns the runtime singleton to `window.__CORTEX_UI__` and returns it. */
export function installRuntime(): Runtime {
  installedRuntime ??= createRuntime();
  Object.assign(window, { __CORTEX_UI__: installedRuntime });
  return installedRuntime;
}

function readPageContract(): PageContract {
  discoverShadowRoots();
  invalidateLayoutCache();
  return readDocument().contract;
}

function getUniqueVisibleElement(attribute: string, value: string): HTMLElement {
  invalidateLayoutCache();
  const matchingElements = queryAll(`[${attribute}]`).filter(
    (element) => element.getAttribute(attribute) === value && isVisible(element),
  );
  if (matchingElements.length !== 1)
    throw new Error(
      `Expected exactly 1 element: ${matchingElements.length} visible elements have ${attribute}="${value}"`,
    );
  return matchingElements[0] as HTMLElement;
}

function createRuntime(): Runtime {
  const recentEvents: RuntimeEvent[] = [];
  const handlers = new Map<string, () => unknown>();
  const runtime: Runtime = {
    getScreenContext: () => buildScreenContext(readPageContract()),
    getAvailableActions: () => listAvailableActions(readPageContract()),
    getFormSchema: (formId) => buildFormSchema(readPageContract(), formId),
    getVisibleEntities: () => listVisibleEntities(readPageContract()),
    getRecentEvents: () => [...recentEvents],
    emit(type, payload = {}) {
      if (recentEvents.push({ type, ...payload, timestamp: Date.now() }) > MAX_RECENT_EVENT_COUNT) recentEvents.shift();
      window.dispatchEvent(new CustomEvent('cortexui:event', { detail: { type, payload } }));
    },
    registerAction(action, handler) {
      handlers.set(action, handler);
      return () => handlers.get(action) === handler && handlers.delete(action);
    },
    async trigger(actionId) {
      const handler = handlers.get(actionId);
      if (!handler) return getUniqueVisibleElement('data-ai-action', actionId).click();
      runtime.emit('action_triggered', { actionId });
      try {
        await handler();
        runtime.emit('action_completed', { actionId, result: 'success' });
      } catch (error) {
        runtime.emit('action_failed', {
          actionId,
          result: 'error',
          message: error instanceof Error ? error.message : String(error),
        });
      }
    },
    async triggerById(id) {
      const element = getUniqueVisibleElement('data-ai-id', id);
      const action = element.dataset.aiAction ?? id;
      return handlers.has(action) ? runtime.trigger(action) : element.click();
    },
  };
  return runtime;
}
