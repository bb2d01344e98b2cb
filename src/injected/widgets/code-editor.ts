import type { FieldValue } from '../../model/target-query.ts';
import { isSameValue } from '../../shared/text.ts';
import { CODE_EDITOR_SELECTOR, CODEMIRROR_CONTENT_SELECTOR, getEditorInput } from '../dom/editors.ts';
import { getFocusedElement, queryAll } from '../dom/tree.ts';
import { getEditorFallbackNames, getEditorLabels } from '../read/editor-labels.ts';
import { getFieldLabels } from '../read/field-labels.ts';
import { runWithClipboardReadDenied } from '../watchers/clipboard.ts';
import { copyMonacoText, isEditorReadOnly, readModelText } from './code-models.ts';
import { pasteText } from './text-editing.ts';
import { requireSingleValue } from './values.ts';
import type { InputActions, Widget } from './widget.ts';

const CODE_FIELD_SELECTOR = `${CODE_EDITOR_SELECTOR},${CODEMIRROR_CONTENT_SELECTOR}`;
const LINE_SELECTOR = '.view-line,.ace_line,.CodeMirror-code .CodeMirror-line,.cm-line';

export function isInCodeEditor(element: Element): boolean {
  return element.matches('textarea,.CodeMirror-code') && element.closest(CODE_EDITOR_SELECTOR) !== null;
}

/** The editors do not always render the lines in DOM order. */
function readRenderedCode(editor: Element): string {
  const getTopCoordinate = (line: Element): number => line.getBoundingClientRect().top;
  const lines = [...editor.querySelectorAll(LINE_SELECTOR)].sort((a, b) => getTopCoordinate(a) - getTopCoordinate(b));
  // Firefox deletes the line elements with the selection, and then inserts text directly into the content element.
  // biome-ignore lint/performance/useDomNodeTextContent: `textContent` omits the line breaks between blocks.
  if (lines.length === 0 && editor.matches(CODEMIRROR_CONTENT_SELECTOR)) return (editor as HTMLElement).innerText;
  return lines.map((line) => line.textContent.replaceAll('\u00a0', ' ').replaceAll('\u200b', '')).join('\n');
}

function readCode(editor: Element): string {
  return normalizeLineBreaks(readModelText(editor) ?? copyMonacoText(editor) ?? readRenderedCode(editor));
}

function normalizeLineBreaks(code: string): string {
  return code.replace(/\r\n?/g, '\n');
}

/** Every character counts, except the final line breaks, which a YAML block scalar adds. */
function hasCode(editor: Element, value: FieldValue): boolean {
  const trimFinalLineBreaks = (code: string): string => code.replace(/(?<!\n)\n+$/, '');
  return isSameValue(trimFinalLineBreaks(readCode(editor)), trimFinalLineBreaks(normalizeLineBreaks(String(value))));
}

async function clearCode(editor: Element, input: InputActions): Promise<void> {
  if (getFocusedElement() !== getEditorInput(editor)) await input.clickElement(editor);
  await input.pressKey('ControlOrMeta+A');
  await input.pressKey('Delete');
}

/** A labelled editor keeps the name `code editor` only if the page has no unlabelled one. */
function hasDefaultName(editor: Element): boolean {
  const isUnlabelled = (candidate: Element): boolean => getFieldLabels(candidate).length === 0;
  return isUnlabelled(editor) || !queryAll(CODE_FIELD_SELECTOR).some(isUnlabelled);
}

/** Monaco, Ace and CodeMirror keep their text in a model, and render only a part of it. */
export const codeEditorWidget: Widget = {
  selector: CODE_FIELD_SELECTOR,
  hasNoNativeRole: true,
  getType: () => 'textarea',
  readValue: readCode,
  readValuePassively: (editor) => readModelText(editor) ?? readRenderedCode(editor),
  // The content of CodeMirror 6 is as tall as its document.
  getHitTarget: (editor) => editor.closest('.cm-scroller') ?? editor,
  getFocusTarget: getEditorInput,
  getAliases: getEditorLabels,
  getFallbackNames: (editor) => [...(hasDefaultName(editor) ? ['code editor'] : []), ...getEditorFallbackNames(editor)],
  acceptsText: true,
  isReadOnly: isEditorReadOnly,
  clearText: clearCode,
  async fillValue(editor, value, input) {
    const code = requireSingleValue(value, input);
    await clearCode(editor, input);
    await runWithClipboardReadDenied(async () => {
      // The code is pasted, because typing would trigger bracket completion and auto-indentation.
      // A synthetic `paste` event has no default action, so the text is inserted if no listener handles it.
      if (code !== '' && !pasteText(code)) await input.insertText(code);
      await input.pollWithTimeout(1000, () => hasCode(editor, value));
    });
  },
  equalsValue: hasCode,
  hasValue: hasCode,
};
