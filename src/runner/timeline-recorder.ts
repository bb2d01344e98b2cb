import { redactEvent } from '../driver/event-log.ts';
import type { TimelineSink } from '../driver/run-context.ts';
import { markStepFailed, type Timeline, type TimelineEvent, type TimelineStep } from '../model/timeline.ts';
import { EnvironmentError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import type { Secrets } from '../shared/secrets.ts';

export const MAX_TIMELINE_EVENT_COUNT = 1000;

/** Records steps, events, warnings and the failure in a runner's timeline. No other class modifies the timeline. */
export class TimelineRecorder implements TimelineSink {
  readonly timeline: Timeline = { steps: [], events: [], droppedEvents: 0, warnings: [] };
  private readonly startMs = performance.now();
  private lastSequenceNumber = 0;

  constructor(private readonly secrets: Secrets) {}

  getElapsedMs(): number {
    return Math.round(performance.now() - this.startMs);
  }

  /** Appends a step whose status is `interrupted` until it passes or fails. */
  beginStep({
    verb,
    title,
    source,
    parent,
    actor,
    isRepeat,
    isOverlay,
  }: Pick<TimelineStep, 'verb' | 'title' | 'source' | 'parent' | 'isRepeat' | 'isOverlay' | 'actor'>): TimelineStep {
    const { steps } = this.timeline;
    const timelineStep: TimelineStep = {
      index: steps.length,
      verb,
      title: this.secrets.redactText(title),
      source,
      parent,
      isRepeat,
      isOverlay: isOverlay ?? steps[parent ?? -1]?.isOverlay,
      actor,
      startMs: this.getElapsedMs(),
      durationMs: 0,
      status: 'interrupted',
    };
    steps.push(timelineStep);
    return timelineStep;
  }

  /** Records `error` as the cause of the test's failure. */
  recordFailure(error: unknown): void {
    if (error instanceof EnvironmentError) this.timeline.environmentError = error.message;
    if (!(error instanceof StepFailure)) return;
    this.timeline.failure = error.failure;
    markStepFailed(this.timeline.steps, error.failure.step);
  }

  replaceTimeline(timeline: Timeline): void {
    Object.assign(this.timeline, timeline);
  }

  allocateSequenceNumber(): number {
    return ++this.lastSequenceNumber;
  }

  appendEvent(event: TimelineEvent): boolean {
    const hasCapacity = this.timeline.events.length < MAX_TIMELINE_EVENT_COUNT;
    if (hasCapacity) this.timeline.events.push(redactEvent(event, this.secrets));
    return hasCapacity;
  }

  retainEvent(event: TimelineEvent): void {
    const { events } = this.timeline;
    const index = events.findLastIndex(({ seq }) => seq <= event.seq);
    if (events[index]?.seq !== event.seq) events.splice(index + 1, 0, redactEvent(event, this.secrets));
  }

  countDroppedEvents(eventCount: number): void {
    this.timeline.droppedEvents += eventCount;
  }

  addWarning(warning: string): void {
    this.timeline.warnings.push(warning);
  }

  removeWarning(warning: string): void {
    const index = this.timeline.warnings.indexOf(warning);
    if (index >= 0) this.timeline.warnings.splice(index, 1);
  }

  takeWarnings(): string[] {
    return this.timeline.warnings.splice(0);
  }
}
