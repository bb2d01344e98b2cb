import { memoizeQuery } from '../dom/query-cache.ts';
import { getAncestors } from '../dom/tree.ts';
import { getCachedStyle } from '../dom/visibility.ts';
import { isDialog } from './dialogs.ts';
import { ERROR_SUMMARY_SELECTOR } from './severity.ts';

const LIVE_REGION_SELECTOR =
  '[role=status],[role=alert],[role=log],[aria-live=polite],[aria-live=assertive],output,[data-ai-role=status],[data-ai-event],[data-ai-feedback],[data-sonner-toast],[data-swipe-direction]';
const TOAST_CLASS_KEYWORDS = [
  'toast',
  'snack',
  'notif',
  'notice',
  'notyf',
  'alert',
  'flash',
  'banner',
  'message',
  'errornote',
];
/** `messagelist` and `errornote`: Django. The last alternative matches names such as `flash-error` and `error-banner`. */
const FLASH_CLASS_PATTERN =
  /^(toast|snackbar|alert|flash|flash[-_]message|messagelist|errornote|notice|notification|banner|(toast|flash|alert|banner)[-_]+(error|danger|success)|(error|danger|success)[-_]+(toast|flash|alert|banner))$/i;
const FLOATING_CLASS_PATTERN = /toast|snack|notif|notice|notyf/i;

/** A block of prose whose only class is a severity, as server-rendered apps write a banner. */
export const PLAIN_BANNER_SELECTOR = 'div:is([class=error],[class=errors],[class=success])';

export const TOAST_SELECTOR = [
  LIVE_REGION_SELECTOR,
  ERROR_SUMMARY_SELECTOR,
  PLAIN_BANNER_SELECTOR,
  ...TOAST_CLASS_KEYWORDS.map((keyword) => `[class*=${keyword} i]`),
].join();

const hasPermanentContent = memoizeQuery(
  (element: Element) => element.querySelector('table,[role=grid],form,main') !== null,
);

/** Returns true for a live region, a flash message class, or a floating element with a toast class. */
export function isToast(element: Element): boolean {
  // Some libraries wrap tables in a live region. Such content is permanent, so it is not a toast.
  if (hasPermanentContent(element)) return false;
  if (element.matches(`${LIVE_REGION_SELECTOR},${ERROR_SUMMARY_SELECTOR}`)) return true;
  if (element.matches('html,body,main,a,button')) return false;
  if (element.matches(PLAIN_BANNER_SELECTOR))
    return element.matches(':has(> :is(p,ul))') && !element.matches('td *,li *,:has(input,select,textarea)');
  const classes = [...element.classList];
  if (classes.some((className) => FLASH_CLASS_PATTERN.test(className))) return true;
  return classes.some((className) => FLOATING_CLASS_PATTERN.test(className)) && isFloatingElement(element);
}

/** True if the message `element` floats over the page, and is not part of a dialog's content. */
export function isFloatingToast(element: Element): boolean {
  return isFloatingElement(element) && !getAncestors(element).some(isDialog);
}

function isFloatingElement(element: Element): boolean {
  return getAncestors(element).slice(0, 4).some(isAnchoredToViewport);
}

/**
 * In a non-scrolling app that fills the viewport, the toast container may use `position: absolute` instead of `fixed`.
 */
function isAnchoredToViewport(element: Element): boolean {
  const { position } = getCachedStyle(element);
  if (position !== 'absolute') return position === 'fixed';
  const offsetParent = (element as HTMLElement).offsetParent;
  const isRelativeToViewport =
    offsetParent === document.body ||
    (offsetParent?.clientWidth === innerWidth && offsetParent.clientHeight === innerHeight);
  return isRelativeToViewport && FLOATING_CLASS_PATTERN.test(`${element.id} ${element.className}`);
}
