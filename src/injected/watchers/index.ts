// Observes the DOM, and runs the watchers that record its changes as events.
import { notifyChange } from '../change-notifier.ts';
import { discoverShadowRoots, shadowRoots } from '../dom/tree.ts';
import { flushEvents, restorePendingEvents, setUnloadingState } from '../event-buffer.ts';
import { recordStyleChange } from '../input/motion.ts';
import { interceptMethod } from '../intercept.ts';
import { detectReplacedMethods } from '../native-methods.ts';
import { getTimestampMs, waitForNextTask } from '../natives.ts';
import { recordAnimationStart } from '../pending-work/animations.ts';
import { detectUnloadHandlers } from '../pending-work/persistent-state.ts';
import { closedShadowHosts } from '../read/opaque-elements.ts';
import { addClipboardListeners, watchClipboardMethods } from './clipboard.ts';
import { flushControlChanges, invalidateControls } from './controls.ts';
import { flushEntityChanges, invalidateEntities } from './entities.ts';
import { addFormListeners, clearSubmittedForm, trackScriptedSubmits } from './forms.ts';
import { watchNavigation } from './navigation.ts';
import { inspectReplacements, watchLoggedExceptions } from './replaced-content.ts';
import { addRuntimeListener, pollRuntimeLog } from './runtime-log.ts';
import { registerWatchedElements, runAffectedWatchers, runWatchers } from './watched-elements.ts';
import type { DomChange } from './watcher.ts';

const observer = new MutationObserver(handleDomChanges);
/** True if the DOM has changed anywhere since all watchers last ran. */
let hasChanged = true;
let observedDocument = document;

export function startWatchers(): void {
  observeMutations(document);
  addWindowListeners();
  trackScriptedSubmits();
  watchLoggedExceptions();
  watchClipboardMethods();
  watchNavigation(flushMutations);
  window.addEventListener('pagehide', () => waitForNextTask().then(observeReplacedDocument));
  interceptMethod(Element.prototype, 'attachShadow', (callOriginal, args, host) => {
    const root = callOriginal(...args);
    if (root.mode === 'open') observeShadowRoot(root);
    else closedShadowHosts.add(host);
    return root;
  });
  if (document.readyState !== 'loading') handleDocumentParsed();
}

/**
 * A popup or frame keeps its window, and this script's state, when a same-origin page replaces its initial blank
 * document. The script is not run again there.
 */
function observeReplacedDocument(): void {
  if (document === observedDocument) return;
  observedDocument = document;
  // Chromium skips the capture phase in a document until a new capturing listener is added. Re-adding a registered
  // listener has no effect.
  window.addEventListener('load', () => {}, { capture: true, once: true });
  setUnloadingState(false);
  restorePendingEvents();
  observeMutations(document);
  handleDocumentParsed();
}

export function flushMutations(): void {
  observeReplacedDocument();
  detectUnloadHandlers();
  const mutationRecords = observer.takeRecords();
  if (mutationRecords.length > 0) handleDomChanges(mutationRecords);
  // Content that is already in a shadow root when its host is attached produces no mutation record.
  if (hasChanged && shadowRoots.size > 0) registerWatchedElements();
  if (hasChanged) runWatchers();
  hasChanged = false;
  pollRuntimeLog();
}

/** Diffing entities on every mutation is too slow, so they are diffed only on demand. */
export function flushEntityWatcher(): void {
  flushMutations();
  flushEntityChanges();
}

/**
 * Records pending DOM, entity and control changes, so that they are attributed to the current action and not the next.
 */
export function flushAllWatchers(): void {
  flushEntityWatcher();
  flushControlChanges();
  clearSubmittedForm();
  // `document.open` removes all listeners.
  addWindowListeners();
}

function addWindowListeners(): void {
  addFormListeners(window);
  addRuntimeListener();
  addClipboardListeners();
  window.addEventListener('DOMContentLoaded', handleDocumentParsed, true);
  window.addEventListener('load', notifyChange);
  // The driver must know which action has begun before the browser reports an exception.
  for (const type of ['error', 'unhandledrejection']) window.addEventListener(type, flushEvents);
  for (const type of ['transitionrun', 'animationstart']) window.addEventListener(type, recordAnimationStart, true);
  for (const type of ['transitionend', 'animationend', 'toggle'])
    window.addEventListener(type, handleStyleTransitionEnd, true);
}

function observeMutations(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function observeShadowRoot(root: ShadowRoot): void {
  shadowRoots.add(root);
  observeMutations(root);
  addFormListeners(root);
}

function handleDocumentParsed(): void {
  for (const root of discoverShadowRoots()) observeShadowRoot(root);
  registerWatchedElements();
  hasChanged = true;
  flushMutations();
  notifyChange();
}

function handleStyleTransitionEnd({ target }: Event): void {
  if (target instanceof Element) handleDomChanges([{ type: 'attributes', target, addedNodes: [], removedNodes: [] }]);
}

function handleDomChanges(changes: DomChange[]): void {
  detectReplacedMethods();
  const timestampMs = getTimestampMs();
  for (const { attributeName, target } of changes)
    if (attributeName === 'style') recordStyleChange(target, timestampMs);
  inspectReplacements(changes);
  hasChanged = true;
  invalidateEntities(changes);
  invalidateControls(changes);
  runAffectedWatchers(changes);
  pollRuntimeLog();
  notifyChange();
}
