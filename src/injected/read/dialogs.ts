import { findLayer, findViewportLayers, getElementAtCenter, isTopmostAtCenter } from '../dom/layers.ts';
import {
  containsElement,
  filterOutermostElements,
  findClosest,
  getAncestors,
  getElementAtPoint,
  queryAll,
  sortInDocumentOrder,
} from '../dom/tree.ts';
import { getCachedStyle, isTransparentColor, isVisible } from '../dom/visibility.ts';

const SEMANTIC_DIALOG_SELECTOR = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],[data-ai-role=modal]';
export const DIALOG_SELECTOR = `${SEMANTIC_DIALOG_SELECTOR},[class*=modal i],[class*=dialog i]`;
const CONTROL_SELECTOR = 'button,a,input,select,textarea,[role=button]';
const NON_DIALOG_CONTENT_SELECTOR = 'main,[role=main],progress,[role=progressbar],[aria-busy=true]';
const CANCEL_CAPTION_PATTERN = /^\s*(cancel|stop|abort)\s*$/i;

/** Returns true for a dialog role, or for a fixed-position element that has controls and a dialog class name. */
export function isDialog(element: Element): boolean {
  if (element.matches(SEMANTIC_DIALOG_SELECTOR)) return true;
  if (!element.matches(DIALOG_SELECTOR) || element.matches('html,body,main,button,a')) return false;
  if (findClosest(element, SEMANTIC_DIALOG_SELECTOR) || element.querySelector(`${SEMANTIC_DIALOG_SELECTOR},main`))
    return false;
  const isFixedDialog = (candidate: Element): boolean =>
    candidate.matches(DIALOG_SELECTOR) && getCachedStyle(candidate).position === 'fixed';
  const hasControls = element.querySelector(CONTROL_SELECTOR) !== null;
  return hasControls && isFixedDialog(element) && !getAncestors(element).slice(1).some(isFixedDialog);
}

/** Returns the topmost visible dialog that blocks interaction with the rest of the page. */
export function findOpenModal(): Element | undefined {
  const modals = sortInDocumentOrder(
    queryAll(DIALOG_SELECTOR).filter(
      (candidate) => candidate.checkVisibility() && isDialog(candidate) && isVisible(candidate) && isModal(candidate),
    ),
  );
  if (modals.length > 1) return modals.findLast(isTopmostAtCenter) ?? filterOutermostElements(modals).at(-1);
  return modals[0] ?? findOverlayPanel();
}

/**
 * Returns the content of an overlay without dialog markup. Without controls, an overlay is a loading indicator, and one
 * that covers no control is the app's own layout.
 */
function findOverlayPanel(): Element | undefined {
  const overlay = findViewportLayers().find(hasVisibleBackground);
  if (!overlay || overlay.querySelector(NON_DIALOG_CONTENT_SELECTOR)) return undefined;
  // A skip link lies under the layout until it is focused, and a loading indicator may offer to cancel.
  const controls = queryAll(CONTROL_SELECTOR).filter(
    (control) =>
      !control.matches('a[href^="#"]:not([href="#"],[href^="#/"])') &&
      !CANCEL_CAPTION_PATTERN.test(control.textContent),
  );
  const outerControls = controls.filter((control) => !containsElement(overlay, control));
  const isCovered = (control: Element): boolean => {
    const hitElement = isVisible(control) ? getElementAtCenter(control) : null;
    return hitElement !== null && containsElement(overlay, hitElement);
  };
  if (!outerControls.some(isCovered)) return undefined;
  if (controls.some((control) => containsElement(overlay, control) && isVisible(control))) return overlay;
  const panelControl = outerControls.findLast((control) => isVisible(control) && isTopmostAtCenter(control));
  const panel = panelControl && findLayer(panelControl, overlay);
  return panel && (!isBeforeModal(panel, overlay) || panel.nextElementSibling === overlay) ? panel : undefined;
}

function hasVisibleBackground(element: Element): boolean {
  const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element);
  return (
    isVisible(element) &&
    (!isTransparentColor(backgroundColor) || backgroundImage !== 'none' || backdropFilter !== 'none')
  );
}

/** Returns true if `modal` blocks `element`. Popups and toasts are outside the modal's subtree but stacked above it. */
export function isBehindModal(element: Element, modal: Element | undefined): boolean {
  if (!modal || containsElement(modal, element) || containsElement(element, modal)) return false;
  const layer = findLayer(element, modal);
  return !layer || !(isTopmostAtCenter(element) || (isTopmostAtCenter(layer) && !isBeforeModal(layer, modal)));
}

/** A `layer` that precedes `modal` in document order belongs to the blocked page, even if it is not obscured. */
function isBeforeModal(layer: Element, modal: Element): boolean {
  return Boolean(layer.compareDocumentPosition(modal) & Node.DOCUMENT_POSITION_FOLLOWING);
}

function isModal(dialog: Element): boolean {
  if (dialog.matches('[aria-modal=false]')) return false;
  if (dialog.matches(':modal,[aria-modal=true],[data-ai-role=modal]')) return true;
  // A dialog without a modal attribute is modal if a backdrop fills the viewport or the page is `aria-hidden` or inert.
  const isBackdrop = (candidate: Element): boolean =>
    getCachedStyle(candidate).position === 'fixed' &&
    (containsElement(candidate, dialog)
      ? candidate.matches(DIALOG_SELECTOR) || candidate === getElementAtPoint(2, 2)
      : candidate.textContent.trim() === '');
  if (findViewportLayers().some(isBackdrop)) return true;
  const hiddenRoots = document.querySelectorAll('body > :is([aria-hidden=true],[inert])');
  return [...hiddenRoots].some(
    (candidate) =>
      !containsElement(candidate, dialog) && candidate.querySelector('button,a,input') && isVisible(candidate),
  );
}
