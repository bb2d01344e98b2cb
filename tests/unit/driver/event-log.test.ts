import type { Frame } from '@playwright/test';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { EventBatch } from '../../../src/injected/protocol.ts';
import type { PageEvent } from '../../../src/model/page-events.ts';
import { MAX_TIMELINE_EVENT_COUNT } from '../../../src/runner/timeline-recorder.ts';
import { createEventPipeline } from './fakes.ts';

const frame = {} as Frame;
const createToast = (text: string): PageEvent => ({ type: 'toast', text, shown: true }) as PageEvent;
const listTexts = (events: readonly object[] = []): string[] => events.map((event) => Object(event).text);

function createBatch(documentId: string, texts: string[]): EventBatch {
  const entries = texts.map((text, index) => ({ ...createToast(text), seq: index + 1, timestampMs: 0 }));
  return { documentId, sentAtMs: 0, entries };
}

test('repeated and reordered batches record each event once, in order', async () => {
  const texts = ['a', 'b', 'c', 'd', 'e'];
  await fc.assert(
    fc.property(fc.array(fc.nat(texts.length)), (batchLengths) => {
      const { eventLog, timeline } = createEventPipeline();
      for (const length of batchLengths) eventLog.receiveBatch(frame, createBatch('first', texts.slice(0, length)));
      expect(listTexts(timeline.events)).toEqual(texts.slice(0, Math.max(0, ...batchLengths)));
    }),
    { seed: 1 },
  );
});

test('a restored batch is recorded only if its document is known', () => {
  const { eventLog, timeline } = createEventPipeline();
  eventLog.receiveBatch(frame, { ...createBatch('first', ['a']), restoredBatch: createBatch('unknown', ['x']) });
  eventLog.receiveBatch(frame, { ...createBatch('second', ['c']), restoredBatch: createBatch('first', ['a', 'b']) });
  expect(listTexts(timeline.events)).toEqual(['a', 'b', 'c']);
});

test('the signal window excludes earlier and stale events', () => {
  const { eventLog, beginAction } = createEventPipeline();
  beginAction('save');
  eventLog.addEvent(createToast('earlier'));
  beginAction('close');
  eventLog.addEvent(createToast('stale'), { isStale: true });
  eventLog.addEvent(createToast('current'));
  expect(listTexts(eventLog.signalWindow?.events)).toEqual(['current']);
});

test('the window of a composite step spans its actions, and lasts until the next action', () => {
  const { eventLog, recorder, beginAction } = createEventPipeline();
  const endCompositeStep = eventLog.beginCompositeStep(recorder.beginStep({ verb: 'goal', title: 'goal' }));
  for (const name of ['first', 'second']) {
    beginAction(name);
    eventLog.addEvent(createToast(name));
  }
  endCompositeStep();
  expect(listTexts(eventLog.signalWindow?.events)).toEqual(['first', 'second']);
  beginAction('third');
  expect(eventLog.signalWindow?.events).toEqual([]);
});

test('an event past the timeline limit is counted, still reaches the signal window, and can be retained once', () => {
  const { eventLog, timeline, beginAction } = createEventPipeline();
  beginAction('save');
  for (let index = 0; index < MAX_TIMELINE_EVENT_COUNT; index++) eventLog.addEvent(createToast('filler'));
  const event = eventLog.addEvent(createToast('last'));
  expect([timeline.events.length, timeline.droppedEvents]).toEqual([MAX_TIMELINE_EVENT_COUNT, 1]);
  expect(eventLog.signalWindow?.events.at(-1)).toBe(event);
  eventLog.retainEvent(event);
  eventLog.retainEvent(event);
  expect(listTexts(timeline.events.slice(-2))).toEqual(['filler', 'last']);
});

test('the timeline and descriptions are redacted, and the signal window is not', () => {
  const { eventLog, timeline, secrets, beginAction } = createEventPipeline();
  secrets.addSecret('hunter2');
  beginAction('save');
  const event = eventLog.addEvent(createToast('Hello hunter2'));
  expect(JSON.stringify([timeline, eventLog.describeEvent(event)])).not.toContain('hunter2');
  expect(listTexts(eventLog.signalWindow?.events)).toEqual(['Hello hunter2']);
});
