import { EventEmitter } from 'node:events';
import type { Page } from '@playwright/test';
import { type ActionOptions, type ActionRecord, createActionRecord } from '../../../src/driver/action-record.ts';
import { createDriverInternals } from '../../../src/driver/driver-internals.ts';
import { LongPolls } from '../../../src/driver/long-polls.ts';
import type { RunContext } from '../../../src/driver/run-context.ts';
import { PendingFailure } from '../../../src/runner/pending-failure.ts';
import { TimelineRecorder } from '../../../src/runner/timeline-recorder.ts';
import type { Failure, StepFailure } from '../../../src/shared/failure.ts';
import { Secrets } from '../../../src/shared/secrets.ts';
import { type SettingsInput, settingsSchema } from '../../../src/shared/settings.ts';

export const APP_URL = 'https://app.example.com';

/** Creates a mock `Page` with its own mock context and no browser connection. Tests emit Playwright events on it. */
export function createFakePage(): Page & EventEmitter {
  const context = Object.assign(new EventEmitter(), {
    exposeBinding: async () => {},
    addInitScript: async () => {},
    serviceWorkers: () => [],
    browser: () => null,
  });
  const mainFrame = { url: () => APP_URL, evaluate: () => Promise.reject(new Error('The fake page runs no script')) };
  return Object.assign(new EventEmitter(), {
    context: () => context,
    mainFrame: () => mainFrame,
    url: () => 'about:blank',
    isClosed: () => false,
  }) as unknown as Page & EventEmitter;
}

/** Connects a driver's components to a timeline. */
export function createEventPipeline(settings: SettingsInput = {}) {
  const secrets = new Secrets();
  const recorder = new TimelineRecorder(secrets);
  const pendingFailure = new PendingFailure(secrets);
  const internals = createDriverInternals({
    settings: settingsSchema.parse(settings),
    secrets,
    timelineSink: recorder,
    failureSink: pendingFailure,
    longPolls: new LongPolls(),
  } as RunContext);
  const { eventLog, failureMonitor } = internals;
  failureMonitor.firstPartySites.addUrl(APP_URL);
  const beginAction = (
    name: string,
    overrides: Partial<ActionRecord> = {},
    options: ActionOptions = {},
  ): ActionRecord => {
    const timelineStep = recorder.beginStep({ verb: 'executeAction', title: name });
    const actionRecord = { ...createActionRecord(timelineStep, options), names: [name], ...overrides };
    failureMonitor.registerAction(actionRecord);
    eventLog.beginAction(timelineStep.index);
    return actionRecord;
  };
  const takeFailure = (): Promise<Failure | undefined> =>
    Promise.try(async () => {
      await pendingFailure.throwIfFailed();
      for (const action of failureMonitor.listFailedActions()) failureMonitor.throwActionFailure(action);
    }).then(
      () => undefined,
      (error: StepFailure) => error.failure,
    );
  return {
    secrets,
    recorder,
    timeline: recorder.timeline,
    internals,
    failureMonitor,
    eventLog,
    beginAction,
    takeFailure,
  };
}
