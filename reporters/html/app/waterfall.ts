import type { TestAttempt } from '../../../src/model/run-results.ts';
import type { SignalResult, TimelineEvent, TimelineStep } from '../../../src/model/timeline.ts';
import { getAncestorSteps } from '../../../src/model/timeline.ts';
import {
  createEventFormatter,
  type EventGroup,
  formatEventGroup,
  formatTimestamp,
  groupEntityEvents,
} from '../../../src/results/format-events.ts';
import { formatDuration } from '../../../src/shared/duration.ts';
import { formatCount } from '../../../src/shared/text.ts';
import { renderBadge, renderCard, renderNotice, renderStatusIcon } from './components.ts';
import { type Child, createElement, formatPercent } from './dom.ts';

const TICK_FRACTIONS = [0, 0.25, 0.5, 0.75];

function getEventClassName(event: TimelineEvent): string {
  if (event.type === 'request') return event.status && event.status < 400 && !event.error ? 'network' : 'failed';
  if (event.type === 'outcome' || event.type === 'message') return event.ok ? 'passed' : 'failed';
  if (['invalid', 'console-error', 'page-error'].includes(event.type)) return 'failed';
  return ['route', 'screen', 'tab'].includes(event.type) ? 'navigation' : 'content';
}

/** Renders the steps in order on one time axis, each followed by its signals and the events attributed to it. */
class Waterfall {
  private readonly attempt: TestAttempt;
  private readonly file: string;
  private readonly startMs: number;
  private readonly spanMs: number;
  private readonly formatEvent: (event: TimelineEvent) => string;
  private readonly eventsByStep: Map<number | undefined, TimelineEvent[]>;
  private readonly signalsByEvent: Map<number | undefined, SignalResult[]>;

  constructor(attempt: TestAttempt, file: string) {
    const { steps, events } = attempt;
    this.attempt = attempt;
    this.file = file;
    this.formatEvent = createEventFormatter(attempt);
    const endTimesMs = [...steps.map((step) => step.startMs + step.durationMs), ...events.map((event) => event.atMs)];
    // The axis starts at the first step, which excludes set-up time such as restoring a login.
    this.startMs = steps[0]?.startMs ?? 0;
    this.spanMs = endTimesMs.reduce((left, right) => Math.max(left, right - this.startMs), 1);
    this.eventsByStep = Map.groupBy(events, (event) => steps[event.step ?? -1]?.index);
    this.signalsByEvent = Map.groupBy(
      steps.flatMap((step) => step.signals ?? []),
      (signal) => signal.event,
    );
  }

  renderTable(): HTMLElement {
    const ticks = TICK_FRACTIONS.map((fraction) =>
      createElement('span', {}, formatTimestamp(this.startMs + fraction * this.spanMs)),
    );
    const headings = ['Step', 'Line', createElement('div', { class: 'ticks' }, ticks), 'Time'].map((text) =>
      createElement('th', {}, text),
    );
    return createElement(
      'table',
      { class: 'waterfall' },
      createElement('thead', {}, createElement('tr', {}, headings)),
      createElement('tbody', {}, this.renderEventRows(undefined)),
      this.attempt.steps.map((step) => this.renderStepRows(step)),
    );
  }

  private renderRow(kind: string, description: Child, [sourceLineCell, bar, durationCell]: Child[] = []): HTMLElement {
    const cells = [
      createElement('div', { class: 'what' }, description),
      sourceLineCell,
      createElement('div', { class: 'track' }, bar),
      durationCell,
    ];
    return createElement(
      'tr',
      { class: kind },
      cells.map((cell) => createElement('td', {}, cell)),
    );
  }

  private renderBar(className: string, startMs: number, durationMs: number): HTMLElement {
    const style = `left:${formatPercent(Math.max(0, startMs - this.startMs), this.spanMs)};width:${formatPercent(durationMs, this.spanMs)}`;
    return createElement('span', { class: `bar ${className}`, style });
  }

  private renderStepRows(step: TimelineStep): HTMLElement {
    const { source, startMs, durationMs } = step;
    const status = step.index === this.attempt.failure?.step ? 'failed' : step.status;
    const locationText =
      source && `${source.file === this.file ? '' : `${source.file.split('/').at(-1)}:`}${source.line}`;
    const line = createElement('span', { title: source && `${source.file}:${source.line}` }, locationText);
    const mode =
      step.mode && createElement('span', { class: 'mode', title: 'Execution mode of the action' }, step.mode);
    const cells = [
      line,
      this.renderBar(status === 'passed' ? 'accent' : status, startMs, durationMs),
      formatDuration(durationMs),
    ];
    return createElement(
      'tbody',
      { style: `--depth:${getAncestorSteps(step, this.attempt.steps).length}` },
      this.renderRow(
        `step ${status}`,
        [
          renderStatusIcon(status),
          step.actor && renderBadge(step.actor, 'accent'),
          createElement('span', {}, step.title),
          mode,
          (status === 'interrupted' || status === 'retried') && renderBadge(status),
        ],
        cells,
      ),
      step.notes?.map((note) => this.renderRow('note', note)),
      step.signals?.map((signal) => this.renderSignalRows(signal)),
      this.renderEventRows(step.index),
    );
  }

  private renderSignalRows({ signal, event: seq, instead }: SignalResult): Child {
    const event = this.attempt.events.find((candidate) => candidate.seq === seq);
    if (seq === undefined) {
      const actualEventLines = instead?.length
        ? instead.map((actualEvent) => `came instead: ${actualEvent}`)
        : ['no event of this type was observed'];
      const missingRow = this.renderRow('signal', [
        renderBadge('missing', 'failed'),
        createElement('span', {}, signal),
      ]);
      return [missingRow, actualEventLines.map((text) => this.renderRow('note', text))];
    }
    const matchDescription = createElement(
      'span',
      {},
      signal,
      event && createElement('span', { class: 'muted' }, ` ← ${this.formatEvent(event)}`),
    );
    return this.renderRow(
      'signal',
      [renderBadge('met', 'passed'), matchDescription],
      ['', event && this.renderBar('passed', event.atMs, 0)],
    );
  }

  private renderEventRows(stepIndex: number | undefined): Child {
    const groups = groupEntityEvents(this.eventsByStep.get(stepIndex) ?? [], ({ seq }) => this.signalsByEvent.has(seq));
    return groups.map((group) => this.renderEventRow(group));
  }

  private renderEventRow(group: EventGroup): HTMLElement {
    const [event] = group;
    const className = getEventClassName(event);
    const durationMs = event.type === 'request' ? Math.min(event.durationMs, event.atMs) : 0;
    const texts = group.map((groupEvent) => createElement('div', {}, this.formatEvent(groupEvent)));
    const description = [
      createElement('span', { class: `dot ${className}` }),
      group.length > 1
        ? createElement('details', {}, createElement('summary', {}, formatEventGroup(group)), texts)
        : texts,
      event.background && renderBadge('background'),
      this.signalsByEvent.get(event.seq)?.map(({ signal }) => renderBadge(`met ${signal.split(' ')[0]}`, 'passed')),
    ];
    const bar = this.renderBar(className, event.atMs - durationMs, durationMs);
    return this.renderRow('event', description, ['', bar, `at ${formatTimestamp(event.atMs)}`]);
  }
}

export function renderTimelineCard(attempt: TestAttempt, file: string): Child {
  const { steps, events, droppedEvents } = attempt;
  if (steps.length + events.length === 0) return undefined;
  const eventToggle = createElement(
    'label',
    {},
    createElement('input', { type: 'checkbox', checked: true }),
    `Show ${formatCount(events.length, 'event')}`,
  );
  return renderCard(
    ['Timeline', events.length > 0 && eventToggle],
    droppedEvents > 0 &&
      renderNotice('flaky', `The page exceeded the event limit: ${formatCount(droppedEvents, 'event')} dropped.`),
    new Waterfall(attempt, file).renderTable(),
  );
}
