import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { getVisibleLines } from '../dom/text.ts';
import { filterOutermostElements } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { getOrigin } from '../pending-work/async-context.ts';
import { isFieldMessage } from '../read/field-errors.ts';
import { findClassifiedMessages, getSeverity, type Severity } from '../read/severity.ts';
import { isFloatingToast, PLAIN_BANNER_SELECTOR } from '../read/toasts.ts';
import { createListDiffer } from './watcher.ts';

const MAX_MESSAGE_LENGTH = 500;
const BUTTON_SELECTOR = 'button,[role=button]';
const DISCLOSURE_SELECTOR = '[role=tab],[aria-expanded],summary';

// Keyed by text, so that a banner that is only rendered again is not a new message.
const diffMessages = createListDiffer<{ element: Element; severity?: Severity; text: string }>(
  ({ severity, text }) => `${severity} ${text}`,
);

/** Records the new messages in the toast `regions` that their markup classifies as an error or a success. */
export function recordClassifiedMessages(regions: Element[]): void {
  const messages = filterOutermostElements([...new Set(regions.flatMap(findClassifiedMessages))])
    .map((element) => ({
      element,
      severity: getSeverity(element),
      text: getVisibleLines(element, BUTTON_SELECTOR).join('\n'),
    }))
    .filter(({ text }) => text !== '');
  for (const { element, severity, text } of diffMessages(messages).added) {
    const isCaution =
      (severity === 'danger' || (severity === 'error' && element.matches(PLAIN_BANNER_SELECTOR))) &&
      !isFloatingToast(element);
    // A caution that a tab or a disclosure reveals is its content.
    if (isFieldMessage(element) || (isCaution && document.activeElement?.matches(DISCLOSURE_SELECTOR))) continue;
    recordEvent(
      {
        type: 'message',
        ok: severity === 'success',
        text: deferTruncation(text, MAX_MESSAGE_LENGTH),
        isCaution: isCaution || undefined,
      },
      getOrigin(),
    );
  }
}
