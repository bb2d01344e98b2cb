import { getFocusedElement } from '../dom/tree.ts';
import { isFirefox } from '../input/firefox-gestures.ts';

export function selectContent(field: Element): void {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
}

/** Replaces the selection through `execCommand`, which respects `maxlength` and dispatches a trusted `input` event. */
export function insertTextAtSelection(text: string): void {
  const inputType = text === '' ? 'deleteContentBackward' : 'insertText';
  const beforeInputEvent = new InputEvent('beforeinput', {
    inputType,
    data: text || null,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  const field = getFocusedElement() as HTMLElement | null;
  if (!field?.dispatchEvent(beforeInputEvent)) return;
  if (text === '') document.execCommand('delete');
  else if (isFirefox && field.isContentEditable) insertParagraphs(text);
  else document.execCommand('insertText', false, text);
}

/** In rich text, Chromium's `insertText` starts a paragraph at each line break, and Firefox's does not. */
function insertParagraphs(text: string): void {
  for (const [index, line] of text.split(/\r\n|[\r\n]/).entries()) {
    if (index > 0) document.execCommand('insertParagraph');
    if (line) document.execCommand('insertText', false, line);
  }
}

export function replaceText(field: Element, text: string): void {
  (field as HTMLElement).focus();
  selectContent(field);
  if (text !== '' || (field as HTMLInputElement).value !== '') insertTextAtSelection(text);
}

/** Returns false if a listener canceled the event. */
export function dispatchClipboardEvent(target: Element, type: 'copy' | 'paste', clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { bubbles: true, cancelable: true, composed: true });
  // Firefox ignores the constructor's `clipboardData` option.
  return target.dispatchEvent(Object.defineProperty(event, 'clipboardData', { value: clipboardData }));
}

/** Dispatches a `paste` event on the focused element. Returns true if a listener handled it. */
export function pasteText(text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return !dispatchClipboardEvent(getFocusedElement() ?? document.body, 'paste', clipboardData);
}

/** Dispatches the events that the browser's native picker would dispatch for a new value. */
export function dispatchChangeEvents(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
