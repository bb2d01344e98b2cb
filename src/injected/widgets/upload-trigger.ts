import { getVisibleText } from '../dom/text.ts';
import { findClosest } from '../dom/tree.ts';
import { isFirefox } from '../input/firefox-gestures.ts';
import { flushRendering, getBusyReason } from '../pending-work/idle.ts';
import { watchUploadErrors } from './upload-errors.ts';
import { toValueList } from './values.ts';
import type { InputActions, Widget } from './widget.ts';

const FIREFOX_CHOOSER_NOTE =
  '. Firefox cannot reopen the chooser of a file input through `showPicker()`, or after a step other than `fillForm` opened it';

/** The triggers whose latest fill has sent its files to the app. */
const uploadedTriggers = new WeakSet<Element>();

/**
 * A button or drop zone that receives files. Nothing in its markup identifies it, so it is not a field: `fillForm` uses
 * this widget for any other element that it names, if the value is the path of an existing file.
 */
export const uploadTriggerWidget: Widget = {
  selector: '*',
  getType: () => 'file',
  readValue: () => '',
  async fillValue(trigger, value, input) {
    const paths = toValueList(value);
    const beginUpload = (): void => {
      uploadedTriggers.add(trigger);
      watchUploadErrors(trigger, paths);
    };
    uploadedTriggers.delete(trigger);
    await input.clickElement(trigger);
    // A page-wide drop handler must not make an unrelated button or link pass as a drop zone.
    let canDrop = !findClosest(trigger, 'button,a[href],input') || /\b(drop|drag)\b/i.test(getVisibleText(trigger));
    let chooserMode = await input.waitForFileChooser();
    while (!chooserMode) {
      if (canDrop && !(await getBusyReason())) {
        if (await dropFiles(trigger, await loadFiles(paths, input), beginUpload)) return;
        canDrop = false;
      }
      if (input.hasTimedOut())
        input.failStep(
          `was clicked, but opened no file chooser and accepted no dropped file${isFirefox ? FIREFOX_CHOOSER_NOTE : ''}`,
        );
      chooserMode = await input.waitForFileChooser();
    }
    if (paths.length > 1 && chooserMode === 'single') input.failStep('accepts only one file');
    beginUpload();
    await input.selectFiles(paths);
  },
  hasValue: (trigger) => uploadedTriggers.has(trigger),
};

/** Reads `paths` through a detached input, whose events the app cannot receive. */
async function loadFiles(paths: string[], input: InputActions): Promise<File[]> {
  const fileInput = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  await input.uploadFiles(fileInput, paths);
  return [...(fileInput.files ?? [])];
}

/** Dispatches the events of a drop from a file manager. Resolves to true if a `drop` listener read the files. */
async function dropFiles(dropZone: Element, files: File[], onFilesRead: () => void): Promise<boolean> {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  const { x, y, width, height } = dropZone.getBoundingClientRect();
  const eventOptions = { dataTransfer, clientX: x + width / 2, clientY: y + height / 2 };
  const dispatchDragEvent = (type: string): boolean =>
    dropZone.dispatchEvent(new DragEvent(type, { ...eventOptions, bubbles: true, cancelable: true, composed: true }));
  dispatchDragEvent('dragenter');
  // An element accepts a drop by canceling `dragover`.
  if (dispatchDragEvent('dragover')) {
    dispatchDragEvent('dragleave');
    return false;
  }
  // Many apps cancel every drop only to keep the browser from opening the file.
  let wereFilesRead = false;
  for (const key of ['files', 'items'] as const) {
    const list = dataTransfer[key];
    Object.defineProperty(dataTransfer, key, {
      get() {
        if (!wereFilesRead) onFilesRead();
        wereFilesRead = true;
        return list;
      },
    });
  }
  dispatchDragEvent('drop');
  await flushRendering();
  return wereFilesRead;
}
