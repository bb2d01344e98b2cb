// Code editors render only the visible lines, so their text is read from the library's model.
import { getEditorInput } from '../dom/editors.ts';
import { getFocusedElement } from '../dom/tree.ts';
import { dispatchClipboardEvent } from './text-editing.ts';

interface TextModel {
  getValue(): string;
}
interface CodeMirrorNode {
  view?: { state: { doc: { toString(): string } } };
  root?: CodeMirrorNode;
}
/** The properties through which the libraries link an element to its editor. */
interface EditorElement extends Element {
  CodeMirror?: TextModel & { getOption(name: 'readOnly'): unknown };
  /** CodeMirror 6, whose earlier releases use `cmView`. */
  cmTile?: CodeMirrorNode;
  cmView?: CodeMirrorNode;
  /** Ace. */
  env?: { editor?: TextModel & { getReadOnly(): boolean } };
}
interface MonacoApi {
  editor?: { getModels?(): (TextModel & { uri: { toString(): string } })[] };
}

/** Returns the whole text of `editor`, or undefined if the library does not expose its model. */
export function readModelText(editor: EditorElement): string | undefined {
  const monacoModel = (Reflect.get(window, 'monaco') as MonacoApi | undefined)?.editor
    ?.getModels?.()
    .find(({ uri }) => uri.toString() === editor.getAttribute('data-uri'));
  return (
    (editor.CodeMirror ?? editor.env?.editor ?? monacoModel)?.getValue() ??
    (editor.cmTile?.root ?? editor.cmView)?.view?.state.doc.toString()
  );
}

export function isEditorReadOnly(editor: EditorElement): boolean {
  // Monaco declares its `readOnly` option only through `aria-autocomplete`.
  const selector = `[readonly],[aria-readonly=true],[contenteditable=false],.monaco-editor [aria-autocomplete=none]`;
  return Boolean(
    editor.CodeMirror?.getOption('readOnly') ||
      editor.env?.editor?.getReadOnly() ||
      getEditorInput(editor).matches(selector),
  );
}

/**
 * A bundled Monaco exposes no model. Its text is read by selecting all and dispatching a `copy` event, which does not
 * touch the clipboard. The selection and the focus are then restored.
 */
export function copyMonacoText(editor: Element): string | undefined {
  if (!editor.matches('.monaco-editor')) return undefined;
  const [editorInput, focusedElement] = [getEditorInput(editor), getFocusedElement() as HTMLElement | null];
  const pressShortcut = (letter: string): void => {
    const modifier = navigator.userAgent.includes('Macintosh') ? 'metaKey' : 'ctrlKey';
    const key = { key: letter.toLowerCase(), code: `Key${letter}`, keyCode: letter.charCodeAt(0), [modifier]: true };
    for (const type of ['keydown', 'keyup'])
      editorInput.dispatchEvent(new KeyboardEvent(type, { ...key, bubbles: true, cancelable: true, composed: true }));
  };
  const copySelection = (): string => {
    const clipboardData = new DataTransfer();
    dispatchClipboardEvent(editorInput, 'copy', clipboardData);
    // Without a selection, Monaco copies the current line.
    const isSelectionEmpty = clipboardData.getData('vscode-editor-data').includes('"isFromEmptySelection":true');
    return isSelectionEmpty ? '' : clipboardData.getData('text/plain');
  };
  editorInput.focus({ preventScroll: true });
  const previousSelection = copySelection();
  pressShortcut('A');
  const text = copySelection();
  // The shortcut of the `cursorUndo` command.
  if (text !== previousSelection) pressShortcut('U');
  if (focusedElement !== editorInput) editorInput.blur();
  focusedElement?.focus({ preventScroll: true });
  return text || undefined;
}
