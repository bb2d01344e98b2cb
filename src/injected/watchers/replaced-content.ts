// Detects error boundaries: an exception is logged, and content is replaced by a short fallback.
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { normalizeWhitespace } from '../../shared/text.ts';
import { recordEvent } from '../event-buffer.ts';
import { interceptMethod } from '../intercept.ts';
import { getTimestampMs } from '../natives.ts';
import { getLatestActionId } from '../pending-work/async-context.ts';
import { hasErrorWording } from '../read/severity.ts';
import type { DomChange } from './watcher.ts';

/** A framework renders the fallback and logs the exception in one task, or in tasks that follow each other closely. */
const RENDER_WINDOW_MS = 250;
const EXCEPTION_TEXT_PATTERN = /^\w*Error: .*/;
const MAX_FALLBACK_TEXT_LENGTH = 500;
/** A fallback has no records and no fields. */
const CONTENT_SELECTOR = 'tr,li,input,select,textarea,[role=row],[data-ai-entity]';

export interface Replacement {
  container: Element;
  /** The nodes that replaced the content. Empty if `container` was emptied. */
  fallbackNodes: Node[];
  removedText: string;
  exceptionText: string;
  actionId?: number;
}

let loggedException: { text: string; atMs: number } | undefined;
let lastChanges = { changes: [] as DomChange[], atMs: -Infinity };
let replacements: Replacement[] = [];

export function watchLoggedExceptions(): void {
  interceptMethod(console, 'error', (callOriginal, args) => {
    const exception =
      args.find((argument) => argument instanceof Error) ??
      EXCEPTION_TEXT_PATTERN.exec(typeof args[0] === 'string' ? args[0] : '')?.[0];
    if (exception) {
      loggedException = { text: String(exception), atMs: getTimestampMs() };
      // A logged exception that follows an ordinary change of view is common, so the earlier change must read as an error.
      if (getTimestampMs() - lastChanges.atMs < RENDER_WINDOW_MS)
        recordReplacements(lastChanges.changes, loggedException.text, true);
    }
    callOriginal(...args);
  });
}

export function inspectReplacements(changes: DomChange[]): void {
  const atMs = getTimestampMs();
  if (loggedException && atMs - loggedException.atMs < RENDER_WINDOW_MS)
    recordReplacements(changes, loggedException.text, false);
  else if (changes.some(({ type }) => type === 'childList')) lastChanges = { changes, atMs };
}

function recordReplacements(changes: DomChange[], exceptionText: string, requiresErrorWording: boolean): void {
  lastChanges = { changes: [], atMs: -Infinity };
  const childListChanges = changes.filter(({ type }) => type === 'childList');
  for (const [container, containerChanges] of Map.groupBy(childListChanges, ({ target }) => target)) {
    if (!(container instanceof Element) || !document.body?.contains(container)) continue;
    const fallbackNodes = containerChanges
      .flatMap(({ addedNodes }) => [...addedNodes])
      .filter((node) => node.isConnected);
    const removedNodes = containerChanges.flatMap(({ removedNodes }) => [...removedNodes]);
    if (!isFallback(container, fallbackNodes, removedNodes)) continue;
    if (requiresErrorWording && !(removedNodes.length > 0 && hasErrorWording(joinTexts(fallbackNodes)))) continue;
    const removedText = joinTexts(removedNodes);
    replacements.push({
      container,
      fallbackNodes,
      removedText,
      exceptionText: deferTruncation(exceptionText, 300),
      actionId: getLatestActionId(),
    });
    recordEvent({ type: 'content-replaced' });
  }
}

/** Returns the replacements whose fallback is still displayed. */
export function getActiveReplacements(): Replacement[] {
  replacements = replacements.filter(({ container, fallbackNodes }) =>
    fallbackNodes.length > 0
      ? fallbackNodes.some((node) => node.isConnected)
      : container.isConnected && isEmptyRoot(container),
  );
  return replacements;
}

function joinTexts(nodes: Node[]): string {
  return normalizeWhitespace(nodes.map(({ textContent }) => textContent).join(' '));
}

function isAppRoot(container: Element): boolean {
  return container.matches('main,body') || container.parentElement === document.body;
}

function isEmptyRoot(container: Element): boolean {
  return container.textContent.trim() === '' && isAppRoot(container);
}

function isFallback(container: Element, addedNodes: Node[], removedNodes: Node[]): boolean {
  const addedElements = addedNodes.filter((node) => node instanceof Element);
  const hasRemovedElement = removedNodes.some((node) => node instanceof Element);
  if (addedNodes.length === 0) return hasRemovedElement && isEmptyRoot(container);
  const addedText = joinTexts(addedNodes);
  const stackTraceLength = joinTexts(addedElements.flatMap((element) => [...element.querySelectorAll('pre')])).length;
  const mentionsError = hasErrorWording(addedText);
  const hasContent = addedElements.some(
    (element) => element.matches(CONTENT_SELECTOR) || element.querySelector(CONTENT_SELECTOR),
  );
  if (addedText === '' || addedText.length - stackTraceLength > MAX_FALLBACK_TEXT_LENGTH || hasContent) return false;
  const isOnlyContent = normalizeWhitespace(container.textContent).length <= addedText.length;
  const hasAlert = addedElements.some((element) => element.matches('[role=alert],:has([role=alert])'));
  if (hasRemovedElement) return mentionsError || hasAlert || isOnlyContent;
  // With nothing removed, it is a fallback only as the first render of the app's root.
  const isFirstRender =
    isOnlyContent && addedElements.length > 0 && isAppRoot(container) && document.readyState !== 'loading';
  return isFirstRender && mentionsError && !container.matches('[role=alert],[role=status],[aria-live]');
}
