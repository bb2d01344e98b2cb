import type { Frame } from '@playwright/test';
import { MAX_RECENT_EVENT_COUNT } from '../external-formats/cortexui-runtime.ts';
import type { BufferedEvent, ControlMessage, EntityRecord, EventBatch, EventOrigin } from '../injected/protocol.ts';
import { describeEvent, type PageEvent } from '../model/page-events.ts';
import { type TimelineEvent, type TimelineStep, UNREDACTED_KEYS } from '../model/timeline.ts';
import { isMutatingRequest } from '../shared/request-classification.ts';
import type { Secrets } from '../shared/secrets.ts';
import type { FailureMonitor } from './failure-monitor.ts';
import { OverlayEntities } from './overlay-entities.ts';
import { type CompletedRequest, describeRequestFailure } from './request-failures.ts';
import type { TimelineSink } from './run-context.ts';

/** Per-action limits on the timeline entries of high-volume event types. */
const MAX_EVENT_COUNT_BY_TYPE = { entity: 12, emitted: 100, 'console-error': 50 } as Partial<
  Record<PageEvent['type'], number>
>;
const MAX_ACTION_EVENT_COUNT = 500_000;
/**
 * Secrets shorter than `MIN_SECRET_LENGTH` are not masked, because masking would corrupt unrelated report text without
 * protecting the secret.
 */
export const MIN_SECRET_LENGTH = 3;
/** The `file` of a download event comes from the server, so it is redacted, unlike the `file` of a source position. */
const UNREDACTED_EVENT_KEYS = UNREDACTED_KEYS.filter((key) => key !== 'file');

interface DocumentState {
  id: string;
  seq: number;
  /** The value of `seq` when the current action began. */
  seqAtActionStart: number;
  entities: Map<string, EntityRecord[]>;
  hasUnloadListener?: boolean;
  /** The action that loaded the document, or that last navigated within it. */
  loadActionId?: number;
}

/** The document from which a control message came, and the work that caused it. */
export interface MessageSource {
  frame: Frame;
  documentId: string;
  origin: EventOrigin;
}

interface EventOptions {
  origin?: EventOrigin;
  /** For an event without an origin, the action whose work was running. */
  causeActionId?: number;
  atMs?: number;
  /** True for the completion of an earlier action's work, which cannot satisfy the current action's signals. */
  isStale?: boolean;
}

export function redactEvent(event: TimelineEvent, secrets: Secrets): TimelineEvent {
  return secrets.redactData(event, UNREDACTED_EVENT_KEYS);
}

/** The step that started a signal window, and the unredacted events in that window. */
export interface SignalWindow {
  timelineStep: TimelineStep;
  events: TimelineEvent[];
}

/** The interface through which steps and signals read a driver's events. */
export interface EventReader {
  /** The events since the current action, or the enclosing composite step, began. */
  readonly signalWindow: SignalWindow | undefined;
  readonly recentRuntimeEvents: readonly TimelineEvent[];
  /** Formats `event` for a failure message, and redacts it before truncation. */
  describeEvent(event: TimelineEvent): string;
  /**
   * Inserts `event` into the timeline if an event count limit dropped it. Used for an event that satisfied a signal.
   */
  retainEvent(event: TimelineEvent): void;
  /**
   * Starts a signal window that spans all actions nested in `timelineStep`, such as a goal. Returns a function that
   * marks the step's end, after which the next action starts a new window.
   */
  beginCompositeStep(timelineStep: TimelineStep): () => void;
  /** Excludes the events before `startSequence` from the signal window, because another actor's `timelineStep` began. */
  narrowSignalWindow(timelineStep: TimelineStep, startSequence: number): void;
}

/** Collects the events of one driver's tabs and frames, across page loads. */
export class EventLog implements EventReader {
  /** The most recent `emitted` and `outcome` events, including those dropped from the timeline. */
  readonly recentRuntimeEvents: TimelineEvent[] = [];
  /** Receives the control messages that this class does not handle. */
  onControlMessage: (message: ControlMessage, source: MessageSource) => void = () => {};
  /** Called when the document `documentId` has been replaced. */
  onDocumentUnload: (documentId: string) => void = () => {};
  readonly requestsByEvent = new WeakMap<TimelineEvent, CompletedRequest>();
  private compositeStep?: SignalWindow & { isOpen: boolean };
  private otherActorAction?: { timelineStep: TimelineStep; startSequence: number };
  private readonly documents = new Map<string, DocumentState>();
  private readonly currentDocuments = new WeakMap<Frame, DocumentState>();
  private readonly routes = new WeakMap<Frame, string>();
  private readonly listeners = new Set<() => void>();
  private overlayEntities = new OverlayEntities();
  private eventCountsByType: Record<string, number> = {};

  constructor(
    private readonly failureMonitor: FailureMonitor,
    private readonly timelineSink: TimelineSink,
    private readonly secrets: Secrets,
  ) {}

  getElapsedMs(): number {
    return this.timelineSink.getElapsedMs();
  }

  getAcknowledgedSequence(frame: Frame): { documentId: string; seq: number } | undefined {
    const state = this.currentDocuments.get(frame);
    return state && { documentId: state.id, seq: state.seq };
  }

  /** Processes the new entries of `batch`. Returns the highest `seq` received from its document. */
  receiveBatch(frame: Frame, batch: EventBatch): number {
    // Ignore `restoredBatch` if its `documentId` is unregistered: that document belongs to an earlier test, or unloaded
    // before any step affected it.
    if (batch.restoredBatch && this.documents.has(batch.restoredBatch.documentId))
      this.receiveBatch(frame, {
        ...batch.restoredBatch,
        entries: batch.restoredBatch.entries.filter(({ type }) => type !== 'unloading'),
      });
    const state = this.documents.get(batch.documentId) ?? this.registerDocument(frame, batch.documentId);
    for (const entry of batch.entries) {
      if (entry.seq <= state.seq) continue;
      state.seq = entry.seq;
      this.handleEntry(entry, frame, state, this.getElapsedMs() - Math.round(batch.sentAtMs - entry.timestampMs));
    }
    return state.seq;
  }

  beginAction(stepIndex: number): void {
    if (this.failureMonitor.currentAction?.timelineStep.index === stepIndex) return;
    this.failureMonitor.beginAction(stepIndex);
    if (this.failureMonitor.getAction(stepIndex)?.isOverlay) return;
    if (!this.compositeStep?.isOpen) this.compositeStep = undefined;
    this.eventCountsByType = {};
    this.overlayEntities = new OverlayEntities();
    for (const state of this.documents.values()) state.seqAtActionStart = state.seq;
  }

  /** Attributes the further startup work of the current documents to the current action, which navigates. */
  beginNavigation(): void {
    for (const state of this.documents.values())
      state.loadActionId = this.failureMonitor.currentAction?.timelineStep.index;
  }

  /** Records and evaluates a completed `request` of `options.frame`. */
  addRequest(request: CompletedRequest, options: EventOptions & { origin: EventOrigin; frame?: Frame }): void {
    const { failureMonitor } = this;
    const { origin, frame } = options;
    const { method, url, status, isQuery } = request;
    const error = describeRequestFailure(request, failureMonitor.getAction(origin.actionId)?.names);
    const isDataRead =
      status !== undefined && !request.isOpaque && !request.isNavigation && !isMutatingRequest(request);
    if (isDataRead && frame && failureMonitor.firstPartySites.containsUrl(frame.url()))
      failureMonitor.firstPartySites.addUrl(url);
    failureMonitor.evaluateRequest(request, error, origin);
    // Apps routinely abort a read that a newer one supersedes.
    if (request.isAborted && !isMutatingRequest(request)) return;
    const durationMs = Math.round(request.endedAtMs - request.startedAtMs);
    const event = this.addEvent({ type: 'request', method, url, status, durationMs, error, isQuery }, options);
    this.requestsByEvent.set(event, request);
  }

  addEvent(pageEvent: PageEvent, options: EventOptions = {}): TimelineEvent {
    const { origin, causeActionId, atMs = this.getElapsedMs(), isStale } = options;
    const currentAction = this.failureMonitor.findReceivingAction(origin?.actionId ?? causeActionId);
    const owningAction = this.failureMonitor.findOwningAction(pageEvent, origin, currentAction);
    currentAction?.evidence.observeEvent(pageEvent);
    const isActionEvent = this.failureMonitor.evaluateEvent(pageEvent, owningAction, origin);
    // A validation error belongs to the submit that follows the typing which caused it.
    const stepIndex = ((pageEvent.type !== 'invalid' && owningAction) || currentAction)?.timelineStep.index;
    const event: TimelineEvent = {
      ...pageEvent,
      seq: this.timelineSink.allocateSequenceNumber(),
      atMs,
      step: stepIndex,
      background: origin?.isBackground ?? (isActionEvent ? undefined : true),
    };
    if (event.type === 'outcome' && owningAction) event.names = [...new Set([...event.names, ...owningAction.names])];
    const isEarlierActionOutcome =
      event.type === 'outcome' &&
      owningAction &&
      owningAction !== currentAction &&
      owningAction.names[0] === currentAction?.names[0];
    const isInCurrentWindow = !isStale && !isEarlierActionOutcome;
    if (isInCurrentWindow) currentAction?.events.push(event);
    const actionStepIndex = (isInCurrentWindow ? currentAction : owningAction)?.timelineStep.index ?? -1;
    if (this.compositeStep && !currentAction?.isOverlay && actionStepIndex > this.compositeStep.timelineStep.index)
      this.compositeStep.events.push(event);
    this.eventCountsByType[event.type] = (this.eventCountsByType[event.type] ?? 0) + 1;
    const isOverQuota = (this.eventCountsByType[event.type] ?? 0) > (MAX_EVENT_COUNT_BY_TYPE[event.type] ?? Infinity);
    const isInTimeline = !isOverQuota && this.timelineSink.appendEvent(event);
    if (!isInTimeline && event.type !== 'entity') this.timelineSink.countDroppedEvents(1);
    const isRuntimeEvent = event.type === 'emitted' || event.type === 'outcome';
    if (isRuntimeEvent && this.recentRuntimeEvents.push(event) > 2 * MAX_RECENT_EVENT_COUNT)
      this.recentRuntimeEvents.shift();
    if (currentAction?.events.length === MAX_ACTION_EVENT_COUNT) {
      this.failureMonitor.reportFailure({
        kind: 'page-error',
        message: `The page exceeded the limit of ${MAX_ACTION_EVENT_COUNT} events for one action`,
      });
    }
    for (const handleEvent of this.listeners) handleEvent();
    return event;
  }

  get signalWindow(): SignalWindow | undefined {
    if (this.failureMonitor.isOverlayRunning) return this.failureMonitor.currentAction;
    const ownWindow = this.compositeStep ?? this.failureMonitor.currentAction;
    const { timelineStep, startSequence = 0 } = this.otherActorAction ?? {};
    if (!timelineStep || timelineStep.index <= (ownWindow?.timelineStep.index ?? -1)) return ownWindow;
    return { timelineStep, events: ownWindow?.events.filter(({ seq }) => seq > startSequence) ?? [] };
  }

  narrowSignalWindow(timelineStep: TimelineStep, startSequence: number): void {
    this.otherActorAction = { timelineStep, startSequence };
  }

  beginCompositeStep(timelineStep: TimelineStep): () => void {
    const compositeStep = { timelineStep, events: [], isOpen: true };
    this.compositeStep = compositeStep;
    return () => {
      compositeStep.isOpen = false;
    };
  }

  retainEvent(event: TimelineEvent): void {
    this.timelineSink.retainEvent(event);
  }

  describeEvent(event: TimelineEvent): string {
    return describeEvent(redactEvent(event, this.secrets));
  }

  /** Calls `handleEvent` after each new event. Returns a function that removes the listener. */
  addEventListener(handleEvent: () => void): () => void {
    this.listeners.add(handleEvent);
    return () => this.listeners.delete(handleEvent);
  }

  private registerDocument(frame: Frame, id: string): DocumentState {
    const loadActionId = this.failureMonitor.currentAction?.timelineStep.index;
    const state: DocumentState = { id, seq: 0, seqAtActionStart: 0, entities: new Map(), loadActionId };
    const previousState = this.currentDocuments.get(frame);
    if (previousState)
      this.applyEntityChanges(previousState, { added: [], removed: [...previousState.entities.values()].flat() });
    if (previousState?.hasUnloadListener)
      this.onControlMessage({ type: 'persistent-state' }, { frame, documentId: id, origin: {} });
    if (previousState) this.onDocumentUnload(previousState.id);
    this.documents.set(id, state);
    this.currentDocuments.set(frame, state);
    return state;
  }

  private handleEntry(entry: BufferedEvent, frame: Frame, state: DocumentState, atMs: number): void {
    const { seq: _seq, timestampMs: _timestampMs, origin: pageOrigin, cause, ...content } = entry;
    const causeActionId =
      (cause?.isPageLoad ? state.loadActionId : cause?.actionId) ??
      // A server's event stream belongs to no action, and so not to an overlay's.
      (cause?.isBackground ? this.failureMonitor.scenarioAction?.timelineStep.index : undefined);
    // An outcome that an app reports while it starts is not the outcome of the action that loaded it.
    const origin =
      pageOrigin?.isPageLoad && content.type !== 'outcome'
        ? { ...pageOrigin, actionId: state.loadActionId }
        : pageOrigin;
    const source = { frame, documentId: state.id, origin: origin ?? {} };
    const isStale = (origin?.precedingSeq ?? Infinity) < state.seqAtActionStart;
    switch (content.type) {
      case 'action-start':
        this.beginAction(content.actionId);
        // A document in which a step acts is part of the app, also in a frame or on another site.
        this.failureMonitor.firstPartySites.addUrl(frame.url());
        break;
      case 'entities':
        if (state === this.currentDocuments.get(frame)) this.applyEntityChanges(state, content, causeActionId);
        break;
      case 'secret':
        if (content.value.length >= MIN_SECRET_LENGTH) this.secrets.addSecret(content.value);
        break;
      case 'unload-listener':
        state.hasUnloadListener = true;
        if (state !== this.currentDocuments.get(frame)) this.onControlMessage({ type: 'persistent-state' }, source);
        break;
      case 'dropped':
        this.timelineSink.countDroppedEvents(content.count);
        break;
      case 'unloading':
      case 'unload-flushed':
        if (state === this.currentDocuments.get(frame)) this.onControlMessage(content, source);
        break;
      case 'request-end':
        this.onControlMessage(content, source);
        this.addRequest(content.result, { ...source, atMs, isStale });
        break;
      case 'clipboard-write':
      case 'content-replaced':
      case 'handler-script':
      case 'shared-worker':
      case 'request-start':
      case 'filled':
      case 'input':
      case 'persistent-state':
      case 'user-input':
        this.onControlMessage(content, source);
        break;
      case 'route':
        if (content.url !== this.routes.get(frame) && content.url !== 'about:blank')
          this.addEvent(content, { atMs, causeActionId });
        this.routes.set(frame, content.url);
        break;
      default:
        this.addEvent(content, { origin, causeActionId, atMs, isStale });
    }
  }

  private applyEntityChanges(
    state: DocumentState,
    { added, removed }: { added: EntityRecord[]; removed: EntityRecord[] },
    causeActionId?: number,
  ): void {
    const events: TimelineEvent[] = [];
    for (const [records, isAdded] of [
      [removed, false],
      [added, true],
    ] as const) {
      for (const record of records) {
        const key = JSON.stringify(record);
        const identicalRecords = state.entities.get(key) ?? [];
        if (isAdded) identicalRecords.push(record);
        else identicalRecords.pop();
        if (identicalRecords.length > 0) state.entities.set(key, identicalRecords);
        else state.entities.delete(key);
        events.push(this.addEvent({ type: 'entity', shown: isAdded, ...record }, { causeActionId }));
      }
    }
    if (!this.failureMonitor.findReceivingAction(causeActionId)?.isOverlay) return;
    const signalWindow = this.compositeStep ?? this.failureMonitor.scenarioAction;
    if (signalWindow)
      signalWindow.events = signalWindow.events.concat(
        this.overlayEntities.listRevealedEntities(events, signalWindow.events),
      );
  }
}
