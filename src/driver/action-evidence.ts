import type { PageEvent } from '../model/page-events.ts';
import { deferTruncation } from '../shared/deferred-truncation.ts';
import type { Failure } from '../shared/failure.ts';
import { formatRequestLine, getRequestPattern } from '../shared/request-classification.ts';
import { isSameName, normalizeWhitespace, quoteText } from '../shared/text.ts';
import { getLiteralText, type TextMatch } from '../shared/text-match.ts';
import { type CompletedRequest, canBeRetried, isSupersededBy } from './request-failures.ts';

const OUTCOME_HINT = 'If the failure is what this step tests, add `outcome: error`.';
const SLOW_REQUEST_HINT = 'If the request is only slow, follow the step with a check that has a longer `timeout`.';

export interface FailedRequest {
  request: CompletedRequest;
  /** From `describeRequestFailure`. */
  reason: string;
}

type RequestSummary = Pick<CompletedRequest, 'method' | 'url' | 'status'>;

interface ReportedError {
  description: string;
  text?: string;
  /** True if the app's annotations or runtime events declare the failure. */
  isDeclared?: boolean;
  isCaution?: boolean;
  hint?: string;
}

/**
 * Collects the evidence that one action failed. It is evaluated on demand, because a retry can still withdraw a failure,
 * and a check before the next action can still declare it as expected.
 */
export class ActionEvidence {
  /** True if the step, or a check that follows it, expects the action to fail. */
  isFailureExpected = false;
  /** True if a `mock` made one of the action's requests fail. */
  hasMockedFailure = false;
  /** The texts of the checks that passed after this action. */
  readonly checkedTexts: TextMatch[] = [];
  failedMutations: FailedRequest[] = [];
  /** The failed requests for data, which fail no action but invalidate an absence check. */
  failedReads: FailedRequest[] = [];
  /** The failed requests that `request.completed` has checked. They explain the action's messages, but no other request. */
  private readonly expectedRequests: RequestSummary[] = [];
  private reportedErrors: ReportedError[] = [];
  private hasSubmittedForm = false;
  private hasSentMutation = false;
  private hasShownNewContent = false;

  /** True if the only evidence consists of requests that the app may still repeat. */
  get canRecover(): boolean {
    return this.listErrors().length === 0 && this.failedMutations.every(({ request }) => canBeRetried(request));
  }

  /** True if the scenario has declared that this action fails in some way. */
  get expectsFailure(): boolean {
    return this.isFailureExpected || this.expectedRequests.length > 0 || this.hasCheckedErrorText();
  }

  get hasUnexpectedFailure(): boolean {
    const hasFailure =
      this.listUnexpectedMutations().length > 0 || (this.expectedRequests.length === 0 && this.listErrors().length > 0);
    return hasFailure && !this.isFailureExpected && !this.hasCheckedErrorText();
  }

  get hasDeclaredFailure(): boolean {
    return this.reportedErrors.some(({ isDeclared }) => isDeclared);
  }

  expectFailedRequest(request: RequestSummary): void {
    this.expectedRequests.push(request);
  }

  recordMutationStart(): void {
    this.hasSentMutation = true;
  }

  /** Records the context in which a later message is evaluated. */
  observeEvent(event: PageEvent): void {
    this.hasSubmittedForm ||= event.type === 'submit';
    this.hasShownNewContent ||= event.type === 'route' || (event.type === 'dialog' && event.shown);
  }

  recordError(error: ReportedError): void {
    this.reportedErrors.push(error);
  }

  /** A field error counts only if it follows a form submission that was sent to the server. */
  recordFieldError(fieldName: string, text: string): void {
    if (!this.hasSubmittedForm || !this.hasSentMutation) return;
    const description = `The server rejected the form: the field ${quoteText(fieldName)} has an error${text && `: ${quoteText(text)}`}`;
    this.recordError({ description, text });
  }

  withdrawSupersededRequests(laterRequest: CompletedRequest): void {
    const isStillFailed = ({ request }: FailedRequest): boolean => !isSupersededBy(request, laterRequest);
    this.failedMutations = this.failedMutations.filter(isStillFailed);
    this.failedReads = this.failedReads.filter(isStillFailed);
  }

  /** Discards the evidence once its failure has been thrown. */
  clearFailures(): void {
    this.failedMutations = [];
    this.reportedErrors = [];
  }

  /** True if a passed check matches the whole of an error message of this action, or of one of `pageErrorTexts`. */
  hasCheckedErrorText(pageErrorTexts: string[] = []): boolean {
    const errorTexts = [
      ...pageErrorTexts,
      ...this.listErrors().flatMap(({ text }) => text ?? []),
      ...this.failedMutations.flatMap(({ request }) => request.errorMessages ?? []),
    ].flatMap((text) => [text, ...text.split('\n')]);
    return this.checkedTexts.some((expected) => errorTexts.some((text) => matchesWholeText(text, expected)));
  }

  /** Returns the action's failure, expected or not. */
  getFailure(): Failure | undefined {
    const errors = this.listErrors();
    const failedMutations = this.hasUnexpectedFailure ? this.listUnexpectedMutations() : this.failedMutations;
    const descriptions = [
      ...failedMutations.map(describeFailedRequest),
      ...errors.map(({ description }) => description),
    ];
    const [message, ...otherDescriptions] = new Set(descriptions);
    if (message === undefined) return undefined;
    const [failedMutation] = failedMutations;
    const secondHint = failedMutation ? formatIgnoreHint(failedMutation.request) : errors[0]?.hint;
    const firstHint = failedMutation?.request.isUnanswered ? SLOW_REQUEST_HINT : OUTCOME_HINT;
    return {
      kind: 'action-failed',
      message: [message, ...otherDescriptions.slice(0, 2)].join('. '),
      hint: secondHint ? `${firstHint} ${secondHint}` : firstHint,
    };
  }

  private listUnexpectedMutations(): FailedRequest[] {
    return this.failedMutations.filter(
      ({ request }) =>
        !this.expectedRequests.some(
          (expected) =>
            expected.status === request.status && getRequestPattern(expected) === getRequestPattern(request),
        ),
    );
  }

  /** A caution that arrives with a new screen or dialog is part of its content, unless the action submitted something. */
  private listErrors(): ReportedError[] {
    const isCautionContent = this.hasShownNewContent && !this.hasSubmittedForm && !this.hasSentMutation;
    return this.reportedErrors.filter(({ isCaution }) => !(isCaution && isCautionContent));
  }
}

export function describeFailedRequest({ request, reason }: FailedRequest): string {
  const [serverMessage] = request.errorMessages ?? [];
  return `${deferTruncation(formatRequestLine(request), 200)} ${reason}${serverMessage ? `: ${quoteText(serverMessage)}` : ''}`;
}

export function formatIgnoreHint(request: CompletedRequest): string {
  return `If the request does not matter, add ${quoteText(getRequestPattern(request))} to \`ignore.requests\`.`;
}

/** Case and punctuation are ignored, so that a check may omit the final period. */
function matchesWholeText(text: string, expected: TextMatch): boolean {
  if (typeof expected === 'string') return isSameName(text, expected);
  const matchedText =
    'regex' in expected ? new RegExp(expected.regex).exec(normalizeWhitespace(text))?.[0] : getLiteralText(expected);
  return matchedText !== undefined && isSameName(text, matchedText);
}
