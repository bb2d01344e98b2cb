import { getAncestors, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { ScrollAxis } from '../locate/scroll-axis.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';

const CONTROL_SELECTOR = `${ACTION_SELECTOR},input,select,textarea,[contenteditable]`;
/** An element with `tabindex="-1"` and no widget role, such as a dialog, passes no keys to its scroll container. */
const WIDGET_SELECTOR = `${CONTROL_SELECTOR},[tabindex]:not([tabindex="-1"]),[role=grid],[role=listbox],[role=menu],[role=tree]`;

/** Moves the focus to the element that receives the keys for `target`. Returns false if there is none. */
export function focusKeyReceiver(target: Element): boolean {
  const receiver = (findInnerScrollContainer(target) ??
    getAncestors(target).find(
      (ancestor) => ancestor.matches(`${CONTROL_SELECTOR},[tabindex]`) || isScrollContainer(ancestor),
    )) as HTMLElement | undefined;
  if (!receiver) return false;
  receiver.focus();
  if (!receiver.matches(':focus') && !receiver.hasAttribute('tabindex') && isScrollContainer(receiver)) {
    // A click directs the keys to any scroll container, but browsers differ in which ones `focus` accepts.
    receiver.tabIndex = -1;
    receiver.focus();
    receiver.addEventListener('blur', () => receiver.removeAttribute('tabindex'), { once: true });
  }
  return receiver.matches(':focus-within');
}

/** Returns the only scroll container in `target`, which is often a named section around its heading and its content. */
function findInnerScrollContainer(target: Element): Element | undefined {
  if (target.matches(WIDGET_SELECTOR) || isScrollContainer(target)) return undefined;
  const containers = queryAll('*', target).filter(
    (element) => isScrollContainer(element) && !element.matches(CONTROL_SELECTOR) && isVisible(element),
  );
  return containers.length === 1 ? containers[0] : undefined;
}

function isScrollContainer(element: Element): boolean {
  return [true, false].some((isVertical) => new ScrollAxis(element, isVertical).hasOverflow(/auto|scroll/));
}
