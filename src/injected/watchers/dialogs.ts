import { filterOutermostElements } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { recordEvent } from '../event-buffer.ts';
import { listContainerNames } from '../read/containers.ts';
import { DIALOG_SELECTOR, isDialog } from '../read/dialogs.ts';
import { createListDiffer, type Watcher } from './watcher.ts';

// Keyed by name, so that a heading rendered after the dialog opens, or a wizard's next page, is recorded as a new
// dialog.
const diffDialogs = createListDiffer<{ element: Element; names: string[] }>(({ names }) => names[0] ?? '');

export const dialogWatcher: Watcher = {
  selector: DIALOG_SELECTOR,
  processElements(elements) {
    const outerDialogs = filterOutermostElements(
      elements.filter((element) => element.checkVisibility() && isDialog(element) && isVisible(element)),
    );
    const nestedDialogs = elements.filter(
      (element) =>
        !outerDialogs.includes(element) && element.matches('dialog[open],[role=alertdialog]') && isVisible(element),
    );
    const openDialogs = [...outerDialogs, ...nestedDialogs];
    const { added, removed } = diffDialogs(
      openDialogs.map((element) => ({ element, names: listContainerNames(element) })),
    );
    for (const { element, names } of removed)
      if (!openDialogs.includes(element)) recordEvent({ type: 'dialog', shown: false, names });
    for (const { names } of added) recordEvent({ type: 'dialog', shown: true, names });
  },
};
