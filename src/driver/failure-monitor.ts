import type { EventOrigin } from '../injected/protocol.ts';
import type { PageEvent, PageEventOfType } from '../model/page-events.ts';
import type { Failure } from '../shared/failure.ts';
import { isIgnoredRequest, isMutatingRequest, type RequestIdentity } from '../shared/request-classification.ts';
import { matchesRequest } from '../shared/route.ts';
import { convertToRegExp, type Settings } from '../shared/settings.ts';
import { normalizeWhitespace, quoteText } from '../shared/text.ts';
import type { ActionRecord } from './action-record.ts';
import { FirstPartySites } from './first-party-sites.ts';
import { type CompletedRequest, isServerOrNetworkFailure, isSupersededBy } from './request-failures.ts';
import type { FailureSink } from './run-context.ts';

/** A failure can be reported after the request that supersedes it, because its body is read first. */
const RECENT_REQUEST_COUNT = 50;

/** Attributes each event and request to an action, and records the evidence that the action failed. */
export class FailureMonitor {
  readonly firstPartySites = new FirstPartySites();
  readonly ignoredRequestPatterns: RegExp[];
  /** The request patterns of the `mock` steps that replace the response. */
  readonly mockedRequestLines: string[] = [];
  /** The most recently started action. */
  currentAction?: ActionRecord;
  /** The scenario's latest action, while an overlay's action is the current one. */
  private suspendedAction?: ActionRecord;
  private readonly ignoredErrorPatterns: RegExp[];
  private readonly actionsByStepIndex = new Map<number, ActionRecord>();
  /** The actions that have had evidence of a failure, so that the others need not be searched. */
  private readonly suspectActions = new Set<ActionRecord>();
  private readonly recentRequests: CompletedRequest[] = [];
  /** The messages that a page displayed when a step opened it. They recur on later pages, like any other content. */
  private readonly permanentMessageTexts = new Set<string>();

  constructor(
    { ignore, firstPartyOrigins }: Pick<Settings, 'ignore' | 'firstPartyOrigins'>,
    private readonly failureSink: FailureSink,
  ) {
    this.ignoredRequestPatterns = ignore.requests.map(convertToRegExp);
    this.ignoredErrorPatterns = ignore.errors.map(convertToRegExp);
    for (const origin of firstPartyOrigins) this.firstPartySites.addUrl(origin);
  }

  getAction(stepIndex: number | undefined): ActionRecord | undefined {
    return this.actionsByStepIndex.get(stepIndex ?? -1);
  }

  get isOverlayRunning(): boolean {
    return this.currentAction?.isOverlay === true;
  }

  /** The most recently started action that is not an overlay's. */
  get scenarioAction(): ActionRecord | undefined {
    return this.isOverlayRunning ? this.suspendedAction : this.currentAction;
  }

  /** Makes `overlayAction` the current action until the result is disposed. */
  suspendAction(overlayAction: ActionRecord): Disposable {
    const previousAction = this.currentAction;
    this.suspendedAction = this.scenarioAction;
    this.currentAction = overlayAction;
    return {
      [Symbol.dispose]: () => {
        this.currentAction = previousAction;
      },
    };
  }

  /** Returns the action whose signal window receives an event that the action `causeActionId` caused. */
  findReceivingAction(causeActionId?: number): ActionRecord | undefined {
    const causeAction = this.getAction(causeActionId);
    // An overlay causes nothing until its first action step.
    if (!causeAction) return this.currentAction?.timelineStep.acting ? this.currentAction : this.scenarioAction;
    if (!causeAction.isOverlay) return this.scenarioAction;
    return this.isOverlayRunning ? this.currentAction : causeAction;
  }

  registerAction(actionRecord: ActionRecord): void {
    actionRecord.isOverlay ??= this.isOverlayRunning;
    this.actionsByStepIndex.set(actionRecord.timelineStep.index, actionRecord);
  }

  beginAction(stepIndex: number): void {
    const actionRecord = this.actionsByStepIndex.get(stepIndex);
    if (!actionRecord || actionRecord === this.currentAction || actionRecord.isOverlay !== this.isOverlayRunning)
      return;
    if (this.currentAction) this.currentAction.events = [];
    this.currentAction = actionRecord;
  }

  /** Returns the action to which `event` is attributed, or undefined if there is none. */
  findOwningAction(
    event: PageEvent,
    origin?: EventOrigin,
    receivingAction = this.currentAction,
  ): ActionRecord | undefined {
    const originAction = this.findOriginAction(origin);
    if (event.type !== 'outcome') return originAction;
    const startedActions = [...this.actionsByStepIndex.values()].filter(
      ({ timelineStep, isOverlay }) =>
        timelineStep.index <= (receivingAction?.timelineStep.index ?? -1) && isOverlay === receivingAction?.isOverlay,
    );
    const namedActions = startedActions.filter((actionRecord) => actionRecord.names.length > 0);
    if (event.names.length === 0) {
      // A banner that is present when `open` loads a page is not the outcome of an action.
      return receivingAction?.traits.opensUrl ? undefined : (namedActions.at(-1) ?? receivingAction);
    }
    const matchingActions = namedActions.filter((actionRecord) =>
      actionRecord.names.some((name) => event.names.includes(name)),
    );
    if (matchingActions.length > 0)
      return originAction && matchingActions.includes(originAction) ? originAction : matchingActions.at(-1);
    if (event.via === 'state') return undefined;
    const fallbackAction = origin ? originAction : receivingAction;
    // For an action with a declared id, an outcome with another id counts only if it is a failure that the action's
    // handlers reported.
    return fallbackAction && (!fallbackAction.hasDeclaredId || (origin && !event.ok)) && !fallbackAction.traits.opensUrl
      ? fallbackAction
      : undefined;
  }

  /** Returns false if `event` is a message that is not the outcome of an action. */
  evaluateEvent(event: PageEvent, owningAction: ActionRecord | undefined, origin?: EventOrigin): boolean {
    if (event.type === 'message') return this.evaluateMessage(event, owningAction, origin);
    if (!owningAction) return true;
    if (event.type === 'outcome' && !event.ok) {
      const name = quoteText(event.names[0] ?? owningAction.names[0] ?? '');
      const predicate = event.via === 'state' ? 'entered the error state' : 'reported a failure';
      const description = `The action ${name} ${predicate}${event.message ? `: ${event.message}` : ''}`;
      this.markSuspect(owningAction).recordError({ description, text: event.message, isDeclared: true });
    }
    // After a successful submit, an app may reset the form and mark its empty fields.
    if (event.type === 'invalid' && !event.wasCleared && (event.text || origin?.isPageLoad))
      this.markSuspect(owningAction).recordFieldError(event.names[0] ?? '', event.text);
    return true;
  }

  /** Returns the action that `request` can fail, if any. Requests of polling and of a page load fail no action. */
  findMutatingAction(request: RequestIdentity, origin: EventOrigin): ActionRecord | undefined {
    const action = this.findOriginAction(origin);
    const canFailAction = action && !action.isNavigation && !origin.isPageLoad && isMutatingRequest(request);
    return canFailAction && this.isMonitoredRequest(request) ? action : undefined;
  }

  /** Evaluates a completed `request`. `reason` is defined if it failed. */
  evaluateRequest(request: CompletedRequest, reason: string | undefined, origin: EventOrigin): void {
    // An overlay's request is not a retry of the scenario's.
    const isOverlayRequest = this.getAction(origin.actionId)?.isOverlay;
    for (const { evidence, isOverlay } of this.suspectActions)
      if (isOverlay || !isOverlayRequest) evidence.withdrawSupersededRequests(request);
    if (!isOverlayRequest && this.recentRequests.push(request) > RECENT_REQUEST_COUNT) this.recentRequests.shift();
    const action = this.findOriginAction(origin);
    if (!action || !reason || this.recentRequests.some((recentRequest) => isSupersededBy(request, recentRequest)))
      return;
    const isMocked = this.mockedRequestLines.some((requestLine) => matchesRequest(requestLine, request));
    action.evidence.hasMockedFailure ||= isMocked;
    if (this.findMutatingAction(request, origin)) this.markSuspect(action).failedMutations.push({ request, reason });
    else if (
      !isMocked &&
      !request.isNavigation &&
      !request.isOpaque &&
      isServerOrNetworkFailure(request) &&
      this.isMonitoredRequest(request)
    )
      this.markSuspect(action).failedReads.push({ request, reason });
  }

  /**
   * Returns the actions that have failed although the scenario does not expect it, in the order of their steps. While
   * an overlay's steps run, the scenario's actions are omitted, because its next check may still expect their failure.
   */
  listFailedActions(): ActionRecord[] {
    return [...this.suspectActions]
      .filter(({ evidence, isOverlay }) => evidence.hasUnexpectedFailure && (isOverlay || !this.isOverlayRunning))
      .sort((left, right) => left.timelineStep.index - right.timelineStep.index);
  }

  /** Throws the failure of `action`, once. */
  throwActionFailure({ evidence, timelineStep }: ActionRecord): void {
    const failure = evidence.getFailure();
    evidence.clearFailures();
    if (failure) this.failureSink.throwFailure({ ...failure, step: timelineStep.index });
  }

  /** True if a pattern of `ignore.errors` matches one of `texts`. */
  isIgnoredError(...texts: string[]): boolean {
    return this.ignoredErrorPatterns.some((pattern) => texts.some((text) => text.search(pattern) >= 0));
  }

  /** Reports `failure` for `failure.step`, by default the current action. */
  reportFailure(failure: Failure): void {
    this.failureSink.reportFailure({ ...failure, step: failure.step ?? this.currentAction?.timelineStep.index });
  }

  private findOriginAction(origin?: EventOrigin): ActionRecord | undefined {
    return origin?.isBackground ? undefined : this.getAction(origin?.actionId);
  }

  private isMonitoredRequest(request: RequestIdentity): boolean {
    return this.firstPartySites.containsUrl(request.url) && !isIgnoredRequest(request, this.ignoredRequestPatterns);
  }

  private markSuspect(action: ActionRecord): ActionRecord['evidence'] {
    this.suspectActions.add(action);
    return action.evidence;
  }

  private evaluateMessage(
    { ok, text, isCaution }: PageEventOfType<'message'>,
    owningAction: ActionRecord | undefined,
    origin?: EventOrigin,
  ): boolean {
    if (owningAction?.isNavigation) this.permanentMessageTexts.add(text);
    if (!owningAction || (origin?.isPageLoad && this.permanentMessageTexts.has(text)) || owningAction.isNavigation)
      return false;
    if (ok) return true;
    if (this.isIgnoredError(text)) return false;
    this.markSuspect(owningAction).recordError({
      description: `The page showed the error message ${quoteText(normalizeWhitespace(text))}`,
      hint: 'If the message is unrelated to the step, add its text to `ignore.errors`.',
      text,
      isCaution,
    });
    return true;
  }
}
