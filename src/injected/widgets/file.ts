import { getParent } from '../dom/tree.ts';
import { getVisibility, isVisible } from '../dom/visibility.ts';
import { getNativeLabels } from '../read/labels.ts';
import { getFileName, watchUploadErrors } from './upload-errors.ts';
import { toValueList } from './values.ts';
import type { Widget } from './widget.ts';

const getFileNames = (field: Element): string[] =>
  [...((field as HTMLInputElement).files ?? [])].map(({ name }) => name);

export const fileWidget: Widget = {
  selector: 'input[type=file]',
  getType: () => 'file',
  readValue: (field) => ((field as HTMLInputElement).multiple ? getFileNames(field) : (getFileNames(field)[0] ?? '')),
  // A custom-styled upload hides or covers its input, so the label or parent is the hit target.
  getHitTarget(field) {
    if (getVisibility(field) === 'visible') return field;
    const isClickable = (label: Element): boolean =>
      isVisible(label) && getComputedStyle(label).pointerEvents !== 'none';
    return getNativeLabels(field).find(isClickable) ?? getParent(field) ?? field;
  },
  async fillValue(field, value, input) {
    const paths = toValueList(value);
    if (paths.length > 1 && !(field as HTMLInputElement).multiple) input.failStep('accepts only one file');
    if (paths.length > 0) watchUploadErrors(field, paths);
    await input.uploadFiles(field, paths);
  },
  // Upload widgets clear the input after reading its files.
  hasValue: (field, value, previousValue) =>
    (previousValue !== undefined && getFileNames(field).length === 0) ||
    String(getFileNames(field)) === String(toValueList(value).map(getFileName)),
};
