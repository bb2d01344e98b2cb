import type { PageDriver } from '../driver/page-driver.ts';
import { formatPageText } from '../external-formats/uiap-page-text.ts';
import type { PageContract } from '../model/page-contract.ts';
import { describeEvent } from '../model/page-events.ts';
import { Secrets } from '../shared/secrets.ts';
import { normalizeWhitespace } from '../shared/text.ts';

/** Shorter values are not masked, because they would match unrelated page text. */
const MIN_SENSITIVE_LENGTH = 3;
const UNREDACTED_KEYS = ['kind', 'type', 'role', 'via', 'method'];
const REPORTED_EVENT_TYPES = ['toast', 'outcome', 'invalid', 'download', 'native-dialog', 'tab'];
const MAX_EVENT_COUNT = 10;

/** Describes a page to a model: first its contract, then its changes, with secrets and sensitive values redacted. */
export class RedactedPageView {
  /** The unredacted page contracts read so far, in order. */
  readonly pageContracts: PageContract[] = [];
  private readonly sensitiveValues = new Secrets();
  private lastRedactedPage?: PageContract;
  private lastSequenceNumber: number;

  constructor(private driver: PageDriver) {
    this.lastSequenceNumber = driver.timeline.events.at(-1)?.seq ?? 0;
  }

  /** Describes the page of `driver` from now on. The sensitive values of the earlier pages stay redacted. */
  switchDriver(driver: PageDriver): void {
    if (driver !== this.driver) this.lastRedactedPage = undefined;
    this.driver = driver;
  }

  redactData<Data>(data: Data): Data {
    return this.sensitiveValues.redactData(this.driver.secrets.redactData(data, UNREDACTED_KEYS), UNREDACTED_KEYS);
  }

  containsSecret(text: string): boolean {
    return this.redactData(text) !== text;
  }

  /**
   * Waits until the page is idle and returns the events since the last call, followed by the page or its changes.
   * `isFullPage` disables the delta.
   */
  async describePage({ isFullPage = false } = {}): Promise<string> {
    const { driver } = this;
    await driver.waitForPageIdle();
    const page = await driver.readPage();
    const sensitiveTexts = await driver.runQuery('collectSensitiveTexts', undefined, driver.settings.stepTimeout);
    for (const text of new Set(sensitiveTexts))
      if (normalizeWhitespace(text).length >= MIN_SENSITIVE_LENGTH) this.sensitiveValues.addSecret(text);
    this.pageContracts.push(page);
    const previousPage = isFullPage ? undefined : this.lastRedactedPage;
    this.lastRedactedPage = this.redactData(page);
    return [...this.consumeNewEvents(), formatPageText(this.lastRedactedPage, previousPage)].join('\n');
  }

  private consumeNewEvents(): string[] {
    const events = this.driver.timeline.events.filter(({ seq }) => seq > this.lastSequenceNumber);
    this.lastSequenceNumber = events.at(-1)?.seq ?? this.lastSequenceNumber;
    const reportedEvents = events.filter(
      (event) => REPORTED_EVENT_TYPES.includes(event.type) && !('shown' in event && !event.shown),
    );
    return this.redactData(reportedEvents.slice(-MAX_EVENT_COUNT)).map(
      (event) => `happened: ${normalizeWhitespace(describeEvent(event))}`,
    );
  }
}
