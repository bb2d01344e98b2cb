import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { normalizeWhitespace } from '../../shared/text.ts';
import { queryAll } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { getDeclaredIds } from '../read/annotations.ts';
import { getNativeLabels } from '../read/labels.ts';
import { getLabelText } from '../read/names.ts';
import { canAffectSelector, createListDiffer, type DomChange } from './watcher.ts';

const MAX_LISTED_CONTROL_COUNT = 12;
const CONTROL_SELECTOR = `${ACTION_SELECTOR},input,select,textarea`;
const ROW_SELECTOR = 'tr,[role=row],[role=listbox],[data-ai-entity-id]:not([data-ai-screen])';

const diffControlNames = createListDiffer<string>((name) => name);

/** Returns an approximate name of `control` for the timeline, which is faster than computing the accessible name. */
function getApproximateName(control: Element): string {
  const [label] = getNativeLabels(control);
  const text = label ? getLabelText(label) : control.matches('select,textarea') ? '' : control.textContent;
  return deferTruncation(
    normalizeWhitespace(getDeclaredIds(control)[0] ?? control.getAttribute('aria-label') ?? text),
    40,
  );
}

let isStale = true;

export function invalidateControls(changes: DomChange[]): void {
  isStale ||= changes.some((change) => canAffectSelector(change, CONTROL_SELECTOR));
}

/** Records the controls that were added or removed since the previous call. */
export function flushControlChanges(): void {
  if (!isStale) return;
  isStale = false;
  const names = queryAll(CONTROL_SELECTOR)
    .filter((control) => !control.closest(ROW_SELECTOR) && control.checkVisibility())
    .map(getApproximateName);
  const { added, removed } = diffControlNames([...new Set(names)].filter(Boolean));
  if (added.length + removed.length > 0)
    recordEvent({
      type: 'delta',
      added: added.slice(0, MAX_LISTED_CONTROL_COUNT),
      removed: removed.slice(0, MAX_LISTED_CONTROL_COUNT),
    });
}
