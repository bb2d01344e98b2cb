import { shadowRoots } from '../dom/tree.ts';

/** A mutation record. The end of an animation is represented as an attribute change of its element. */
export interface DomChange {
  type: MutationRecordType;
  target: Node;
  attributeName?: string | null;
  addedNodes: Iterable<Node>;
  removedNodes: Iterable<Node>;
}

/**
 * Returns true if the change can have added, removed, shown, hidden or changed the text of an element that matches
 * `selector`.
 */
export function canAffectSelector({ type, target, addedNodes, removedNodes }: DomChange, selector: string): boolean {
  const containsMatch = (node: Node): boolean =>
    node instanceof Element && (node.matches(selector) || node.querySelector(selector) !== null);
  const element = target instanceof Element ? target : target.parentElement;
  if (!element || element.closest(`${selector},head`) || shadowRoots.size > 0) return true;
  return type === 'attributes' ? containsMatch(element) : [...addedNodes, ...removedNodes].some(containsMatch);
}

/**
 * Watches the elements that match `selector`. `processElements` runs when one may have changed, and records the
 * difference.
 */
export interface Watcher {
  selector: string;
  processElements(elements: Element[]): void;
}

/**
 * Returns a function that compares each list with the previous one as multisets of keys. Replacing an item with an
 * identical one is no change; adding a duplicate is.
 */
export function createListDiffer<Item>(
  getKey: (item: Item) => string,
): (items: Item[]) => { added: Item[]; removed: Item[] } {
  let previousGroups = new Map<string, Item[]>();
  return (items) => {
    const currentGroups = Map.groupBy(items, getKey);
    const subtractGroups = (groups: Map<string, Item[]>, otherGroups: Map<string, Item[]>): Item[] =>
      [...groups].flatMap(([key, group]) => group.slice(otherGroups.get(key)?.length ?? 0));
    const difference = {
      added: subtractGroups(currentGroups, previousGroups),
      removed: subtractGroups(previousGroups, currentGroups),
    };
    previousGroups = currentGroups;
    return difference;
  };
}
