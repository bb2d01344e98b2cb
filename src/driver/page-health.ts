import type { Page } from '@playwright/test';
import type { ReplacedContent } from '../injected/tasks/page-health.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';
import { getRoute } from '../shared/route.ts';
import { describeFailedRequest, formatIgnoreHint } from './action-evidence.ts';
import type { ActionRecord } from './action-record.ts';
import { IGNORE_ERROR_HINT } from './exception-monitor.ts';
import type { FailureMonitor } from './failure-monitor.ts';

/** Decides whether a page is able to show the content whose absence a check confirms. */
export class PageHealth {
  /** True once a page has reported an error boundary, so that healthy pages need no query. */
  hasReplacedContent = false;
  /** The documents with an error status on which no presence check has passed. */
  private readonly errorDocuments = new WeakMap<Page, { url: string; status: number }>();
  /** The URL of each tab's document, if it is the response to a POST. */
  private readonly postedUrls = new WeakMap<Page, string>();

  constructor(private readonly failureMonitor: FailureMonitor) {}

  recordDocument(page: Page, url: string, status: number, method: string): void {
    if (method === 'POST') this.postedUrls.set(page, url);
    else this.postedUrls.delete(page);
    if (status >= 400) this.errorDocuments.set(page, { url, status });
    else this.errorDocuments.delete(page);
  }

  /** True if reloading `page` would submit a form again. */
  isPostResponse(page: Page): boolean {
    return this.postedUrls.get(page) === page.url().replace(/#.*/, '');
  }

  recordPresenceCheck(page: Page): void {
    this.errorDocuments.delete(page);
  }

  /** Throws unless `page` is healthy. `replacedContent` lists the error boundaries around the check's target. */
  assertHealthy(page: Page, replacedContent: ReplacedContent[]): void {
    const cause = this.findCause(page, replacedContent);
    if (!cause) return;
    const message = `The page cannot prove that something is absent, because ${cause.message}`;
    throw new StepFailure({ kind: 'expectation-failed', message, hint: cause.hint });
  }

  private findCause(page: Page, replacedContent: ReplacedContent[]): Pick<Failure, 'message' | 'hint'> | undefined {
    const { failureMonitor } = this;
    const { currentAction } = failureMonitor;
    const errorDocument = this.errorDocuments.get(page);
    const [failedRead] = expectsFailure(currentAction) ? [] : (currentAction?.evidence.failedReads ?? []);
    if (failedRead) return { message: describeFailedRequest(failedRead), hint: formatIgnoreHint(failedRead.request) };
    const boundary = replacedContent.find(({ exceptionText, actionId }) => {
      const action = failureMonitor.getAction(actionId) ?? currentAction;
      return (
        !expectsFailure(action) && !action?.evidence.hasMockedFailure && !failureMonitor.isIgnoredError(exceptionText)
      );
    });
    if (boundary) {
      return {
        message: `its content was replaced after it logged ${boundary.exceptionText}`,
        hint: IGNORE_ERROR_HINT,
      };
    }
    if (!errorDocument || expectsFailure(currentAction)) return undefined;
    return {
      message: `${getRoute(errorDocument.url)} responded with status ${errorDocument.status}`,
      hint: 'If that is the page to test, first check something that it shows, such as with `expectText`.',
    };
  }
}

function expectsFailure(action: ActionRecord | undefined): boolean {
  return action?.evidence.expectsFailure ?? false;
}
