// Tracks the elements that are checked on every mutation, because their content may be removed before the next query.
import { queryAll } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { actionStateWatcher } from './action-states.ts';
import { bannerWatcher } from './banners.ts';
import { dialogWatcher } from './dialogs.ts';
import { validationWatcher } from './forms.ts';
import { screenWatcher } from './screen.ts';
import { toastWatcher } from './toasts.ts';
import type { DomChange, Watcher } from './watcher.ts';

const WATCHERS: Watcher[] = [
  screenWatcher,
  bannerWatcher,
  toastWatcher,
  actionStateWatcher,
  dialogWatcher,
  validationWatcher,
];
const WATCHED_SELECTOR = WATCHERS.map((watcher) => watcher.selector).join();
/** Above this number of changes, one document query is cheaper than inspecting each change. */
const MAX_INSPECTED_CHANGE_COUNT = 200;

const watchersByElement = new Map<Element, Watcher[]>();

export function registerWatchedElements(): void {
  for (const element of queryAll(WATCHED_SELECTOR)) registerElement(element);
}

export function runWatchers(watchers: Iterable<Watcher> = WATCHERS): void {
  invalidateLayoutCache();
  const requestedWatchers = new Set(watchers);
  for (const watcher of WATCHERS.filter((candidate) => requestedWatchers.has(candidate))) {
    watcher.processElements(
      [...watchersByElement].flatMap(([element, elementWatchers]) =>
        elementWatchers.includes(watcher) ? [element] : [],
      ),
    );
  }
}

/** Runs the watchers of the elements that `changes` may have affected. */
export function runAffectedWatchers(changes: DomChange[]): void {
  const isAffected = createAffectedPredicate(changes);
  const affectedElements = new Set(
    [...watchersByElement.keys()].filter((element) => !element.isConnected || isAffected(element)),
  );
  const candidates =
    changes.length > MAX_INSPECTED_CHANGE_COUNT ? queryAll(WATCHED_SELECTOR) : changes.flatMap(findWatchedElements);
  for (const element of candidates) if (!watchersByElement.has(element)) affectedElements.add(element);
  const affectedWatchers = [...affectedElements].flatMap((element) => [
    ...(watchersByElement.get(element) ?? []),
    ...registerElement(element),
  ]);
  if (affectedWatchers.length > 0) runWatchers(affectedWatchers);
}

function registerElement(element: Element): Watcher[] {
  const elementWatchers = element.isConnected ? WATCHERS.filter(({ selector }) => element.matches(selector)) : [];
  if (elementWatchers.length > 0) watchersByElement.set(element, elementWatchers);
  else watchersByElement.delete(element);
  return elementWatchers;
}

/**
 * Returns a predicate that is true for an element that contains the target of a change, or whose ancestor had an
 * attribute change. It uses sets, because comparing every change with every element would take quadratic time.
 */
function createAffectedPredicate(changes: DomChange[]): (element: Element) => boolean {
  const targetsAndAncestors = new Set<Node>();
  const attributeTargets = new Set<Node>();
  for (const { type, target } of changes) {
    if (type === 'attributes') attributeTargets.add(target);
    for (let node: Node | null = target; node && !targetsAndAncestors.has(node); node = node.parentNode)
      targetsAndAncestors.add(node);
  }
  return (element) => {
    // A screen element contains the whole page, and only its own attributes identify the screen.
    const isScreen = element.hasAttribute('data-ai-screen') || element.hasAttribute('data-ai-module');
    if (!isScreen && targetsAndAncestors.has(element)) return true;
    for (let node: Node | null = element; node; node = node.parentNode) if (attributeTargets.has(node)) return true;
    return false;
  };
}

function findWatchedElements({ type, target, addedNodes }: DomChange): Element[] {
  return [...(type === 'attributes' ? [target] : addedNodes)].flatMap((node) => {
    if (!(node instanceof Element)) return [];
    const descendants = type === 'childList' && node.firstElementChild ? node.querySelectorAll(WATCHED_SELECTOR) : [];
    return node.matches(WATCHED_SELECTOR) ? [node, ...descendants] : [...descendants];
  });
}
