// The names that a code or rich text editor has outside its own attributes.
import { CODE_EDITOR_SELECTOR, EDITOR_SELECTOR, getEditorInput, READ_ONLY_EDITOR_SELECTOR } from '../dom/editors.ts';
import { getAncestors } from '../dom/tree.ts';
import { findFormItemLabel } from './form-items.ts';
import { findExplicitLabel, getNativeLabels } from './labels.ts';
import { getAriaName, getFallbackNames, getLabelText } from './names.ts';

const EDITOR_FIELD_SELECTOR = `${EDITOR_SELECTOR},${READ_ONLY_EDITOR_SELECTOR}`;
const EDITOR_OR_FRAME_SELECTOR = `${EDITOR_FIELD_SELECTOR},iframe`;
/** The second is Quill's. */
const TOOLBAR_SELECTOR = '[role=toolbar],.ql-toolbar';
/** The textareas in which an editor displays its HTML source, by library. */
const SOURCE_VIEW_SELECTORS = { Summernote: '.note-codable' };
const REPLACEABLE_TEXTAREA_SELECTOR = `textarea:not(${Object.values(SOURCE_VIEW_SELECTORS).join()})`;
const MAX_WRAPPER_DEPTH = 8;
/** The number of ancestors, such as a library's own wrappers, through which the label of a mount element applies. */
const MAX_MOUNT_DEPTH = 3;

/** The names that libraries give every editor, by library. */
const GENERIC_NAME_PATTERNS = {
  TinyMCE: /^Rich Text Area\b/,
  Monaco: /^(Editor content\b|The editor is not accessible at this time)/,
  CKEditor: /^(Rich Text Editor\. |Editor editing area: )/,
  Ace: /^Cursor at row \d/,
};
/** The elements that hold an editor's placeholder, by library. */
const PLACEHOLDER_SELECTORS = {
  CodeMirror5: '.CodeMirror-placeholder',
  CodeMirror6: '.cm-placeholder',
  Monaco: '.editorPlaceholder',
  Ace: '.ace_placeholder',
  Tiptap: ':scope > [data-placeholder]',
  Gutenberg: '[data-rich-text-placeholder]',
};

/** Most editors remove their placeholder from the DOM once they have content. */
const knownPlaceholders = new WeakMap<Element, string>();

export function isGenericEditorName(field: Element, name: string): boolean {
  return (
    field.matches(EDITOR_FIELD_SELECTOR) && Object.values(GENERIC_NAME_PATTERNS).some((pattern) => pattern.test(name))
  );
}

/** Returns the labels of the textarea that `field` replaces, of its input element and of the element it is mounted in. */
export function getEditorLabels(field: Element): string[] {
  if (!field.matches(EDITOR_FIELD_SELECTOR)) return [];
  const textarea = findReplacedTextarea(field);
  const mountElements = listEditorWrappers(field).slice(0, MAX_MOUNT_DEPTH + 1);
  const labelElements = [
    ...(textarea ? [...getNativeLabels(textarea), findFormItemLabel(textarea) ?? []].flat() : []),
    ...mountElements.flatMap((wrapper) => (wrapper !== field && findExplicitLabel(wrapper)) || []),
  ];
  return [
    // `getLabelText` tests `instanceof`, which is false for the nodes of the parent frame.
    ...labelElements.map((label) =>
      getLabelText(label.ownerDocument === document ? label : document.importNode(label, true)),
    ),
    textarea?.ariaLabel ?? '',
    field.matches(CODE_EDITOR_SELECTOR) ? getAriaName(getEditorInput(field)) : '',
  ].filter((label) => label !== '' && !isGenericEditorName(field, label));
}

/** Returns the placeholder of `editor`, and the placeholder, name and id of the textarea that it replaces. */
export function getEditorFallbackNames(editor: Element): string[] {
  const placeholderElement = editor.querySelector(Object.values(PLACEHOLDER_SELECTORS).join());
  const placeholder =
    editor.getAttribute('data-mce-placeholder') ??
    placeholderElement?.getAttribute('data-placeholder') ??
    placeholderElement?.getAttribute('data-rich-text-placeholder') ??
    placeholderElement?.textContent;
  if (placeholder) knownPlaceholders.set(editor, placeholder);
  const textarea = findReplacedTextarea(editor);
  const genericName = isGenericEditorName(editor, editor.ariaLabel ?? '') ? editor.ariaLabel : undefined;
  return [genericName, knownPlaceholders.get(editor), ...(textarea ? getFallbackNames(textarea) : [])].filter(
    (name): name is string => Boolean(name),
  );
}

/** Returns `editor`, or the frame whose body it is, followed by the ancestors that contain no other editor. */
function listEditorWrappers(editor: Element): Element[] {
  const element = (editor === document.body && window.frameElement) || editor;
  const ancestors = getAncestors(element).slice(0, MAX_WRAPPER_DEPTH);
  const isShared = (ancestor: Element): boolean =>
    ancestor.matches('form,body,main,dialog,[role=dialog]') ||
    [...ancestor.querySelectorAll(EDITOR_OR_FRAME_SELECTOR)].some(
      (other) =>
        !element.contains(other) && !other.contains(element) && other.checkVisibility() && other.clientHeight > 1,
    );
  const endIndex = ancestors.findIndex((ancestor) => ancestor !== element && isShared(ancestor));
  return endIndex < 0 ? ancestors : ancestors.slice(0, endIndex);
}

function isHiddenTextarea(element: Element | null): element is HTMLTextAreaElement {
  return (
    element?.matches(REPLACEABLE_TEXTAREA_SELECTOR) === true && !element.checkVisibility({ visibilityProperty: true })
  );
}

function findReplacedTextarea(editor: Element): Element | undefined {
  for (const wrapper of listEditorWrappers(editor)) {
    const [previousSibling, nextSibling] = [getPreviousSibling(wrapper), wrapper.nextElementSibling];
    if (isHiddenTextarea(previousSibling) && !isEditorFirst(previousSibling)) return previousSibling;
    if (isHiddenTextarea(nextSibling)) return nextSibling;
    // Further ancestors would contain other fields, whose hidden textareas are unrelated.
    if (wrapper.parentElement?.querySelector(':scope > :is(input:not([type=hidden]),select)')) break;
  }
  return undefined;
}

function getPreviousSibling(element: Element): Element | null {
  const sibling = element.previousElementSibling;
  return sibling?.matches(TOOLBAR_SELECTOR) ? sibling.previousElementSibling : sibling;
}

function containsEditor(element: Element | null): element is Element {
  return element?.matches(`${EDITOR_OR_FRAME_SELECTOR},:has(${EDITOR_OR_FRAME_SELECTOR})`) ?? false;
}

/** In a run of alternating editors and textareas that ends at `textarea`, returns true if an editor comes first. */
function isEditorFirst(textarea: Element): boolean {
  const editor = getPreviousSibling(textarea);
  if (!containsEditor(editor)) return false;
  const earlierSibling = getPreviousSibling(editor);
  return !isHiddenTextarea(earlierSibling) || isEditorFirst(earlierSibling);
}
