import { findClosest } from './tree.ts';

export const RICH_TEXT_EDITOR_SELECTOR = '[contenteditable]:not([contenteditable=false])';
/** The root elements of Monaco, Ace and CodeMirror 5. */
export const CODE_EDITOR_SELECTOR = '.monaco-editor[data-uri],.ace_editor,.CodeMirror';
/** The content element of CodeMirror 6, which is `contenteditable` unless the editor only displays code. */
export const CODEMIRROR_CONTENT_SELECTOR = '.cm-editor .cm-content';
/** A read-only rich text editor. Quill also renders published content, which has no placeholder. */
export const READ_ONLY_EDITOR_SELECTOR = '[contenteditable=false]:is([role=textbox],.ql-editor[data-placeholder])';
/** The content of these elements is a field value, not page text. */
export const EDITOR_SELECTOR = `${RICH_TEXT_EDITOR_SELECTOR},${CODE_EDITOR_SELECTOR}`;

export function isInEditor(element: Element): boolean {
  return element.ownerDocument.designMode === 'on' || findClosest(element, EDITOR_SELECTOR) !== undefined;
}

/** Returns the element that receives the keyboard input of `editor`. Monaco uses an `EditContext` where it exists. */
export function getEditorInput(editor: Element): HTMLElement {
  const inputSelector = '.native-edit-context,.CodeMirror-code[contenteditable],textarea:not(.ime-text-area)';
  return ((editor.matches(CODE_EDITOR_SELECTOR) && editor.querySelector(inputSelector)) || editor) as HTMLElement;
}
