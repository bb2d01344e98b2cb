import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { type Adapter, createAdaptedSteps, type FieldLocator } from '../../agent/adapted-steps.ts';
import { GoalProgress } from '../../agent/planner/goal-progress.ts';
import { loadKnownModules } from '../../agent/planner/known-modules.ts';
import { runWithRestrictions } from '../../agent/restrictions.ts';
import type { Presenter, RunServices } from '../../driver/run-services.ts';
import { manifestSchema, type Manifest as ParsedManifest } from '../../external-formats/ai-operable-manifest.ts';
import type { TimelineStep } from '../../model/timeline.ts';
import type { StepEnvironment } from '../../runner/runner.ts';
import { createStepRegistry } from '../../runner/step-definition.ts';
import { type FailureKind, StepFailure } from '../../shared/failure.ts';
import type { Variables } from '../../shared/variables.ts';
import { type Cortex, getRunner } from '../cortex.ts';

export type Manifest = z.input<typeof manifestSchema>;

export interface ExecuteOptions {
  /** The `cortex` fixture, or the result of `attach(page)`. */
  cortex: Cortex;
  /** Defaults to the configured manifest. The policy applies its `confirm` flags. */
  manifest?: Manifest;
  adapter?: Adapter;
  locateField?: FieldLocator;
  /** Prompts the user to approve `action`. If no prompt is available, actions that require approval do not run. */
  confirm?(action: string): boolean | Promise<boolean>;
  /** Defaults to the built-in presenter in a headed run. */
  presenter?: Presenter | null;
  onNarrate?(text: string): void;
  /** The delay before each step, in milliseconds. */
  stepDelay?: number;
  signal?: AbortSignal;
}

export interface ExecuteResult {
  ok: boolean;
  /** Index of the step that failed. */
  stoppedAt?: number;
  kind?: FailureKind;
  reason?: string;
}

export interface AgentTaskContext {
  progress: GoalProgress;
  manifest: ParsedManifest;
  /** The timeline step that represents the whole task. */
  record: TimelineStep;
}

function applyExecuteOptions(
  services: RunServices,
  { confirm, presenter = services.presenter, manifest }: ExecuteOptions,
): RunServices {
  return {
    ...services,
    presenter,
    confirmAction: confirm ? async (action) => (await confirm(action)) === true : services.confirmAction,
    manifest: manifest && manifestSchema.parse(manifest),
  };
}

/** Calls `runTask` with the agent restrictions and `options` applied. Converts a StepFailure to a failed result. */
export async function runAgentTask(
  { goal, variables }: { goal: string; variables: Variables },
  options: ExecuteOptions,
  runTask: (context: AgentTaskContext) => Promise<void>,
): Promise<ExecuteResult> {
  const { signal, stepDelay } = options;
  const runner = getRunner(options.cortex);
  const { driver } = runner;
  const { services } = driver;
  const environment: StepEnvironment = {
    registry: createStepRegistry(createAdaptedSteps(options.adapter, options.locateField)),
    wrapStep: (_record, runStep) =>
      stepDelay ? driver.runUntilFailure(() => sleep(stepDelay)).then(runStep) : runStep(),
  };
  const parentIndex = runner.timeline.steps.length;
  const progress = new GoalProgress(driver, variables, (steps) =>
    runner.runSteps(steps, variables, { parentIndex, environment }),
  );
  const cancellationFailure = { kind: 'user-cancelled', message: 'The run was aborted' } as const;
  const handleAbort = (): void => driver.reportFailure(cancellationFailure);
  if (signal?.aborted)
    return { ok: false, stoppedAt: 0, kind: cancellationFailure.kind, reason: cancellationFailure.message };
  driver.services = applyExecuteOptions(services, options);
  signal?.addEventListener('abort', handleAbort);
  try {
    await runner.recordOperation({ verb: 'goal', title: `goal ${goal}` }, (timelineStep) => {
      const manifest = loadKnownModules(driver);
      return runWithRestrictions({ session: driver, record: timelineStep }, { goal }, () =>
        runTask({ progress, manifest, record: timelineStep }),
      );
    });
    return { ok: true };
  } catch (error) {
    if (signal?.aborted) await driver.throwIfFailed().catch(() => {});
    else if (!(error instanceof StepFailure)) throw error;
    const {
      kind,
      message,
      step: failedStepIndex = -1,
    } = signal?.aborted ? { ...cancellationFailure, step: undefined } : (error as StepFailure).failure;
    const completedStepIndex = progress.completedSteps.findIndex(
      (completedStep) => completedStep.index === failedStepIndex,
    );
    return {
      ok: false,
      stoppedAt: completedStepIndex < 0 ? progress.completedSteps.length : completedStepIndex,
      kind,
      reason: driver.secrets.redactText(message),
    };
  } finally {
    signal?.removeEventListener('abort', handleAbort);
    driver.services = services;
  }
}
