import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import { isHiddenNativeInput, isInCustomSelect } from '../read/native-inputs.ts';
import { checkboxWidget } from './checkbox.ts';
import { checkboxGroupWidget } from './checkbox-group.ts';
import { codeEditorWidget, isInCodeEditor } from './code-editor.ts';
import { comboboxWidget } from './combobox.ts';
import { dateInputWidget } from './date-input.ts';
import { dateSegmentsWidget, isSegment } from './date-segments.ts';
import { dualListWidget } from './dual-list.ts';
import { editableWidget } from './editable.ts';
import { enhancedSelectWidget } from './enhanced-select.ts';
import { fileWidget } from './file.ts';
import { listboxWidget } from './listbox.ts';
import { pickerInputWidget } from './picker-input.ts';
import { radioWidget } from './radio.ts';
import { selectWidget } from './select.ts';
import { sliderWidget } from './slider.ts';
import { splitCodeWidget } from './split-code.ts';
import { textWidget } from './text.ts';
import { toggleGroupWidget } from './toggle-group.ts';
import type { Widget } from './widget.ts';

/** In priority order: the first widget that matches an element handles it. */
const WIDGETS: Widget[] = [
  checkboxWidget,
  radioWidget,
  checkboxGroupWidget,
  toggleGroupWidget,
  enhancedSelectWidget,
  selectWidget,
  fileWidget,
  pickerInputWidget,
  dateSegmentsWidget,
  dateInputWidget,
  comboboxWidget,
  listboxWidget,
  sliderWidget,
  codeEditorWidget,
  editableWidget,
  splitCodeWidget,
  textWidget,
  dualListWidget,
];

/**
 * Matches faster than the union of all widget selectors. Only the widget selectors that it does not cover are appended
 * to it.
 */
const COMMON_FIELD_SELECTOR = 'input,select,textarea,fieldset,[role],[aria-haspopup],[contenteditable]';
export const FIELD_SELECTOR = [
  COMMON_FIELD_SELECTOR,
  ...WIDGETS.flatMap(({ selector, hasNoNativeRole }) => (hasNoNativeRole ? selector : [])),
].join();

export function findWidget(element: Element): Widget | undefined {
  if (isHiddenNativeInput(element) || isSegment(element) || isInCustomSelect(element) || isInCodeEditor(element))
    return undefined;
  return WIDGETS.find((widget) => element.matches(widget.selector) && (widget.matchesElement?.(element) ?? true));
}

/** Like `findWidget`, for a step that names `field` by `query`, and fills it with or expects `value`. */
export function findWidgetForQuery(field: Element, query: TargetQuery, value?: FieldValue): Widget | undefined {
  const widget = findWidget(field);
  return widget?.selectWidgetForQuery?.(field, query, value) ?? widget;
}
