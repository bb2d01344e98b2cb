import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LongPolls } from '../../../src/driver/long-polls.ts';
import { APP_URL, createEventPipeline } from './fakes.ts';

test('the workers of a run share their long polls, and only the first to find one reports it', () => {
  using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), 'long-polls-'));
  const directory = join(temporaryDirectory.path, 'keys');
  const [firstWorker, secondWorker] = [new LongPolls(directory), new LongPolls(directory)];
  expect([firstWorker.addKey('GET /poll'), secondWorker.addKey('GET /poll')]).toEqual([true, false]);
  expect([...new LongPolls(directory).keys]).toEqual(['GET /poll']);
});

test('an overdue request is a long poll with one warning, unless it can fail an action', async () => {
  const { internals, timeline } = createEventPipeline();
  const overdueRequests = [
    { request: { method: 'GET', url: `${APP_URL}/rooms/1/poll` }, isActionMutation: false },
    { request: { method: 'GET', url: `${APP_URL}/rooms/2/poll` }, isActionMutation: false },
    { request: { method: 'POST', url: `${APP_URL}/orders` }, isActionMutation: true },
    { request: { method: 'POST', url: 'https://metrics.example.org/collect' }, isActionMutation: true },
  ];
  await internals.browserWork.waitForWork(
    { workers: () => [], context: () => ({ browser: () => null }) },
    { level: 'idle', overdueRequests },
    5000,
  );
  expect(timeline.warnings).toEqual([
    expect.stringContaining('add "GET /rooms/*/poll" to `ignore.requests`'),
    expect.stringContaining('"POST /collect"'),
  ]);
});
