import { expect, test, vi } from 'vitest';
import { formatTestError } from '../../../src/playwright/format-test-error.ts';
import { createRunner } from '../../../src/runner/runner.ts';
import { createStepRegistry, type Step, type StepDefinition } from '../../../src/runner/step-definition.ts';
import { StepFailure, StepInterruption } from '../../../src/shared/failure.ts';
import { settingsSchema } from '../../../src/shared/settings.ts';
import { createFakePage } from '../driver/fakes.ts';

const createStep = (verb: string): Step => ({ verb, options: {} });
const createConsoleError = (text: string): object => ({ type: () => 'error', text: () => text });
const throwFailure = (message = 'No match'): Promise<never> =>
  Promise.reject(new StepFailure({ kind: 'locate-failed', message }));

/** Creates a runner on a fake page, with one step definition for each entry of `runFunctions`. */
async function createTestRunner(
  runFunctions: Record<string, StepDefinition['run']>,
  traits?: StepDefinition['traits'],
) {
  const page = createFakePage();
  const definitions = Object.entries({ pass: async () => 'result', ...runFunctions }).map(([verb, run]) => ({
    verb,
    description: '',
    run,
    traits,
  }));
  const secondPage = createFakePage();
  const runner = await createRunner({
    page,
    settings: settingsSchema.parse({}),
    registry: createStepRegistry(definitions),
    actorProvider: { names: ['first', 'second'], openPage: async () => ({ page: secondPage }) },
  });
  const listStatuses = (): string[] => runner.timeline.steps.map(({ status }) => status);
  return { page, secondPage, runner, listStatuses };
}

test('a failure stops the steps, and marks the failed step and its ancestors', async () => {
  const { runner, listStatuses } = await createTestRunner({
    fail: () => throwFailure(),
    nest: ({ run }) => run(['pass', 'fail'].map(createStep)),
  });
  await expect(runner.runSteps(['nest', 'pass'].map(createStep))).rejects.toMatchObject({ failure: { step: 2 } });
  expect(listStatuses()).toEqual(['failed', 'passed', 'failed']);
  expect(runner.timeline.steps.map(({ parent }) => parent)).toEqual([undefined, 0, 0]);
});

test('only recordFailure sets the failure, and formatting modifies neither the timeline nor the error', async () => {
  const { runner } = await createTestRunner({ fail: () => throwFailure() });
  const error = (await runner.runSteps([createStep('fail')]).catch((error) => error)) as StepFailure;
  const timelineBefore = structuredClone(runner.timeline);
  expect((formatTestError(error, runner) as Error).message).toContain('locate-failed: No match');
  expect([error.message, runner.timeline.failure, runner.timeline]).toEqual(['No match', undefined, timelineBefore]);
  runner.recordFailure(error);
  expect(runner.timeline.failure).toMatchObject({ kind: 'locate-failed', step: 0 });
});

test('an asynchronous failure aborts the running step and is attributed to the earlier step', async () => {
  const { runner, listStatuses } = await createTestRunner({
    hang: ({ session }) =>
      session.runUntilFailure(() => {
        session.reportFailure({ kind: 'action-failed', message: 'First', step: 0 });
        session.reportFailure({ kind: 'page-error', message: 'Second' });
        return new Promise(() => {});
      }),
  });
  await expect(runner.runSteps(['pass', 'hang'].map(createStep))).rejects.toThrow('First');
  expect(listStatuses()).toEqual(['failed', 'interrupted']);
});

test('a failure is redacted, whether a step or the end of the test throws it', async () => {
  const { runner } = await createTestRunner({ fail: () => throwFailure('Saw hunter2') });
  runner.secrets.addSecret('hunter2');
  const stepError = await runner.runSteps([createStep('fail')]).catch((error) => error);
  runner.driver.reportFailure({ kind: 'page-error', message: 'Saw hunter2' });
  const lateError = await runner.finishTest(true).catch((error) => error);
  for (const { message, failure } of [stepError, lateError]) {
    expect(message).toMatch(/^Saw (?!hunter2)/);
    expect(failure.message).toBe(message);
  }
});

test('an interrupted step stays interrupted after the runner resumes, and its late failure is ignored', async () => {
  const [stepStart, stepEnd] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const { runner, listStatuses } = await createTestRunner({
    hang() {
      stepStart.resolve();
      return stepEnd.promise;
    },
  });
  const interruptedRun = runner.runSteps(['hang', 'pass'].map(createStep));
  await stepStart.promise;
  runner.interruptSteps();
  runner.resumeSteps();
  runner.driver.reportFailure({ kind: 'action-failed', message: 'Late', step: 0 });
  stepEnd.resolve();
  await expect(interruptedRun).rejects.toBeInstanceOf(StepInterruption);
  expect(await runner.runSteps([createStep('pass')])).toBe('result');
  expect(listStatuses()).toEqual(['interrupted', 'passed']);
});

test('a step that sends a request waits once for pending work, and runs if that failure is recovered', async () => {
  const { page, runner, listStatuses } = await createTestRunner({}, { sendsRequest: true });
  page.url = () => 'https://app.example.com/';
  const waitSpy = vi.spyOn(runner.driver, 'runQuery').mockImplementation(() => throwFailure());
  runner.recoverFromFailure = async () => true;
  expect(await runner.runSteps([createStep('pass')])).toBe('result');
  expect(waitSpy).toHaveBeenCalledOnce();
  expect(listStatuses()).toEqual(['passed']);
});

test('two drivers write one timeline in order, and share the secrets', async () => {
  const { page, secondPage, runner } = await createTestRunner({ getPage: async ({ session }) => session.page });
  (await runner.actors.switchActor('second')).secrets.addSecret('hunter2');
  for (const [actor, driverPage, text] of [
    ['first', page, 'a'],
    ['second', secondPage, 'b'],
    ['first', page, 'c hunter2'],
  ] as const) {
    await runner.actors.switchActor(actor);
    expect(await runner.runSteps([createStep('getPage')])).toBe(driverPage);
    driverPage.emit('console', createConsoleError(text));
  }
  expect(runner.timeline.steps.map(({ actor }) => actor)).toEqual(['first', 'second', 'first']);
  expect(runner.timeline.events).toMatchObject([
    { seq: 1, text: 'a' },
    { seq: 2, text: 'b' },
    { seq: 3, text: expect.stringMatching(/^c (?!hunter2)/) },
  ]);
});

test('a failure in a driver that is not current fails the next step, until the drivers are stopped', async () => {
  const { runner, secondPage } = await createTestRunner({});
  await runner.actors.switchActor('second');
  await runner.actors.switchActor('first');
  secondPage.emit('crash');
  await expect(runner.runSteps([createStep('pass')])).rejects.toThrow('The page crashed');
  runner.stopDrivers();
  secondPage.emit('crash');
  expect(await runner.runSteps([createStep('pass')])).toBe('result');
});
