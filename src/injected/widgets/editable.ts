import { isSameValue, normalizeWhitespace } from '../../shared/text.ts';
import { areLinesRetained, isTypedValueRetained } from '../../shared/typed-value.ts';
import { READ_ONLY_EDITOR_SELECTOR, RICH_TEXT_EDITOR_SELECTOR } from '../dom/editors.ts';
import { getVisibleLines } from '../dom/text.ts';
import { isFirefox } from '../input/firefox-gestures.ts';
import { waitForNextTask } from '../natives.ts';
import { getEditorFallbackNames, getEditorLabels } from '../read/editor-labels.ts';
import { getFieldLabels } from '../read/field-labels.ts';
import { pasteText, selectContent } from './text-editing.ts';
import { requireSingleValue } from './values.ts';
import type { InputActions, Widget } from './widget.ts';

/** The last class is TinyMCE's, whose read-only body remains `contenteditable`. */
const READ_ONLY_SELECTOR = '[readonly],[aria-readonly=true],[contenteditable=false],.mce-content-readonly';
/** Lexical splits text into paragraphs only when it is pasted. Quill discards the paragraphs that Firefox inserts. */
const PASTE_EDITOR_SELECTOR = isFirefox ? '[data-lexical-editor],.ql-editor' : '[data-lexical-editor]';

const getEditorText = (field: Element): string =>
  getVisibleLines(field, '[contenteditable=false]', { shouldPreserveLineBreaks: true }).join('\n');

/** Removes the blank lines and the indentation of `text`, as `getEditorText` does. */
function normalizeLines(text: string): string {
  return text
    .split(/[\r\n]/)
    .map(normalizeWhitespace)
    .filter(Boolean)
    .join('\n');
}

async function selectAllText(field: Element, input: InputActions): Promise<void> {
  selectContent(field);
  // An editor reads the selection in a `selectionchange` event, which fires in a later task.
  await waitForNextTask();
  await input.pressKey('ControlOrMeta+A');
}

async function clearText(field: Element, input: InputActions): Promise<void> {
  await selectAllText(field, input);
  await input.pressKey('Delete');
}

/** Rich-text editors keep their own document model, and accept only trusted keyboard input or a paste. */
export const editableWidget: Widget = {
  selector: `${RICH_TEXT_EDITOR_SELECTOR},${READ_ONLY_EDITOR_SELECTOR}`,
  getType: () => 'textarea',
  readValue: getEditorText,
  getAliases: getEditorLabels,
  getFallbackNames: (field) => [
    ...getEditorFallbackNames(field),
    ...(getFieldLabels(field).length === 0 ? ['rich text editor'] : []),
  ],
  acceptsText: true,
  isReadOnly: (field) => field.matches(READ_ONLY_SELECTOR),
  clearText,
  async fillValue(field, value, input) {
    const text = requireSingleValue(value, input);
    if (text === '') return clearText(field, input);
    await selectAllText(field, input);
    if (!(field.matches(PASTE_EDITOR_SELECTOR) && pasteText(text))) await input.insertText(text);
  },
  equalsValue: (field, value) => isSameValue(getEditorText(field), normalizeLines(String(value))),
  hasValue(field, value, previousValue = '') {
    const [text, expectedText, previousText] = [
      getEditorText(field),
      normalizeLines(String(value)),
      String(previousValue),
    ];
    const isPreviousTextKept =
      previousText !== '' &&
      text.replace(previousText, '').includes(expectedText) &&
      text.includes(previousText) &&
      expectedText !== '';
    return (
      text === expectedText ||
      (!isPreviousTextKept &&
        areLinesRetained(expectedText, text) &&
        isTypedValueRetained(String(value), text, previousText))
    );
  },
};
