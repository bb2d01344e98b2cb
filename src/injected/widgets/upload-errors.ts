import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { normalizeWhitespace } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { containsElement, filterInnermostElements, getAncestors } from '../dom/tree.ts';
import { invalidateLayoutCache, isVisible } from '../dom/visibility.ts';
import { recordEvent } from '../event-buffer.ts';
import { getLatestActionId } from '../pending-work/async-context.ts';
import { hasOtherControl } from '../read/form-items.ts';
import { findErrorElements, getSeverity, hasErrorWording } from '../read/severity.ts';

/** Dropzone shows the message of a rejected file only on hover. */
const HOVER_MESSAGE_SELECTOR = '.dz-error .dz-error-message';
/** Vuetify has the error class on the whole field, and none on its message. */
const LIBRARY_MESSAGE_SELECTOR = '.v-messages';
/** The summary of an import counts its errors. */
const ZERO_ERRORS_PATTERN = /^(0|no) errors?\W*$|^(errors?\W+)?0$/i;

export function getFileName(path: string): string {
  return path.split(/[\\/]/).at(-1) as string;
}

/**
 * Until the next action, records each new error message that is next to `uploader` or names one of `paths`. Like an
 * error toast, it fails the action unless the scenario expects it.
 */
export function watchUploadErrors(uploader: Element, paths: string[]): void {
  const actionId = getLatestActionId();
  const fileNames = paths.map(getFileName);
  const hasOtherField = (ancestor: Element): boolean =>
    hasOtherControl(ancestor, uploader, uploader, (control) => !control.matches('[type=file]'));
  const wrapper = getAncestors(uploader).findLast((ancestor) => !hasOtherField(ancestor)) ?? uploader;
  const listErrorTexts = (): string[] => {
    invalidateLayoutCache();
    return filterInnermostElements(findErrorElements().filter((element) => getErrorText(element) !== ''))
      .filter(
        (element) =>
          containsElement(wrapper, element) ||
          element === wrapper.nextElementSibling ||
          fileNames.some((fileName) => element.textContent.includes(fileName)),
      )
      .map(getErrorText);
  };
  let previousTexts = listErrorTexts();
  const observer = new MutationObserver(() => {
    if (getLatestActionId() !== actionId) return observer.disconnect();
    const texts = listErrorTexts();
    for (const text of new Set(texts).difference(new Set(previousTexts)))
      recordEvent({ type: 'message', ok: false, text: deferTruncation(text, 500) }, { actionId });
    previousTexts = texts;
  });
  for (const root of new Set([document, uploader.getRootNode()]))
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['class', 'hidden'],
    });
}

/** Returns an empty string unless `element` displays an error message. */
function getErrorText(element: Element): string {
  if (element.matches(HOVER_MESSAGE_SELECTOR)) return normalizeWhitespace(element.textContent);
  const message = element.querySelector(LIBRARY_MESSAGE_SELECTOR) ?? element;
  // The text of a wrapper with an error class is the field's label or value.
  if (!isVisible(message) || message.querySelector('input,label') || message.closest('label')) return '';
  const text = getVisibleText(message, 'button,a,[role=button]');
  if (ZERO_ERRORS_PATTERN.test(text)) return '';
  return getSeverity(element) !== 'danger' || hasErrorWording(text) ? text : '';
}
