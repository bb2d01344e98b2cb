import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecurrenceTracker } from '../../../../src/injected/pending-work/recurrence.ts';
import { isWorkAwaited, type WorkTraits } from '../../../../src/injected/pending-work/wait-rules.ts';

const LEVELS = ['action', 'idle', 'unload'] as const;
const TIMEOUT_MS = 5000;
const createWork = (kind: WorkTraits['kind'], traits = {}, context = {}): WorkTraits => ({
  kind,
  context: { actionId: 1, frameCount: 0, renderingMs: 0, ...context },
  ...traits,
});
const findFirstLevel = (work: WorkTraits) => LEVELS.find((level) => isWorkAwaited(work, level, TIMEOUT_MS));

test.each([
  ['a request', createWork('request'), 'action'],
  ['a storage transaction', createWork('operation'), 'action'],
  ['the body of an event stream', createWork('request', { isEventStream: true }), 'idle'],
  ['a rendering timer', createWork('timer', { delayMs: 50 }), 'action'],
  ['a long chain of rendering timers', createWork('timer', { delayMs: 16 }, { renderingMs: 1008 }), 'idle'],
  ['a debounce after typing', createWork('timer', { delayMs: 1000 }, { isTyping: true }), 'action'],
  ['a timer after a click', createWork('timer', { delayMs: 51 }), 'idle'],
  ['an autosave', createWork('timer', { delayMs: 1001 }, { isTyping: true }), 'unload'],
  [
    'a timer of the page load',
    createWork('timer', { delayMs: 5000 }, { actionId: undefined, isPageLoad: true }),
    'unload',
  ],
  ['a timer that no step started', createWork('timer', { delayMs: 1001 }, { actionId: undefined }), undefined],
  ['a timer beyond the step timeout', createWork('timer', { delayMs: 5001 }), undefined],
  ['a second animation frame', createWork('animation-frame', {}, { frameCount: 2 }), 'action'],
  ['a scripted animation', createWork('animation-frame', {}, { frameCount: 20, renderingMs: 320 }), 'unload'],
  ['an endless animation', createWork('animation-frame', {}, { frameCount: 70, renderingMs: 1120 }), undefined],
])('%s is first included in the expected wait level', (_title, work, level) => {
  expect(findFirstLevel(work)).toBe(level);
});

test('each wait level includes the work of the level before it', async () => {
  const workArbitrary = fc.record({
    kind: fc.constantFrom('timer', 'animation-frame', 'request', 'operation'),
    delayMs: fc.nat(6000),
    isEventStream: fc.boolean(),
    context: fc.record({
      actionId: fc.option(fc.nat(), { nil: undefined }),
      isTyping: fc.boolean(),
      frameCount: fc.nat(6),
      renderingMs: fc.nat(2000),
    }),
  });
  await fc.assert(
    fc.property(workArbitrary, (work) => {
      const results = LEVELS.map((level) => isWorkAwaited(work, level, TIMEOUT_MS));
      expect(results).toEqual(results.toSorted());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('work is endless only once it has recurred for longer than the step timeout', () => {
  const tracker = new RecurrenceTracker();
  const recordAt = (signature: string, timesMs: number[]) =>
    timesMs.map((timeMs) => tracker.recordOccurrence(signature, timeMs, TIMEOUT_MS));
  expect(recordAt('GET /pages', [0, 300, 600, 900, 5000])).not.toContain(true);
  expect(recordAt('GET /pages', [5001])).toEqual([true]);
  expect(recordAt('GET /report', [0, 9000])).toEqual([false, false]);
});
