import type * as z from 'zod';
import type { Capabilities } from '../agent/capabilities.ts';
import { goalStep } from '../agent/goal-step.ts';
import {
  type AvailableAction,
  buildFormSchema,
  buildScreenContext,
  convertToRuntimeEvents,
  type FormSchema,
  listAvailableActions,
  listVisibleEntities,
  MAX_RECENT_EVENT_COUNT,
  type RuntimeEvent,
  type ScreenContext,
  type VisibleEntity,
} from '../external-formats/cortexui-runtime.ts';
import type { PageGraph } from '../external-formats/uiap-page-graph.ts';
import type { Runner } from '../runner/runner.ts';
import { createStepRegistry, type Step, type StepDefinition, type StepRegistry } from '../runner/step-definition.ts';
import { mapNestedSteps } from '../runner/step-schema.ts';
import { parseRawSteps } from '../scenario/parse-steps.ts';
import type { SourcePosition } from '../shared/diagnostics.ts';
import type { Settings } from '../shared/settings.ts';
import { parseStackPositions } from '../shared/stack-trace.ts';
import { clickActionStep, waitForActionStep } from '../steps/click-and-wait.ts';
import { PAGE_STEPS } from '../steps/index.ts';

const FIXTURE_STEPS = [...PAGE_STEPS, clickActionStep, waitForActionStep, goalStep] as const;

/** Creates the registry of the steps that a `Cortex` exposes: the built-in ones and `settings.steps`. */
export function createCortexRegistry({ steps }: Settings): StepRegistry {
  return createStepRegistry([...FIXTURE_STEPS] as StepDefinition[], [...new Set(steps)] as StepDefinition[]);
}

interface CommonStepOptions {
  label?: string;
  /** A number of milliseconds, or a duration string such as `5s`. */
  timeout?: number | string;
}

type StepMethod<Definition> =
  Definition extends StepDefinition<string, infer Argument, infer Options, infer Result>
    ? Argument extends z.ZodUndefined
      ? (options?: z.input<z.ZodObject<Options>> & CommonStepOptions) => Promise<Result>
      : (argument: z.input<Argument>, options?: z.input<z.ZodObject<Options>> & CommonStepOptions) => Promise<Result>
    : never;

type StepMethods = { [Definition in (typeof FIXTURE_STEPS)[number] as Definition['verb']]: StepMethod<Definition> };

/** One method per step keyword, and getters that return the page contract in CortexUI's documented formats. */
export interface Cortex extends StepMethods {
  getScreenContext(): Promise<ScreenContext>;
  getAvailableActions(): Promise<AvailableAction[]>;
  getFormSchema(formId: string): Promise<FormSchema | null>;
  getVisibleEntities(): Promise<VisibleEntity[]>;
  getRecentEvents(): Promise<RuntimeEvent[]>;
  getPageGraph(): Promise<PageGraph>;
  getCapabilities(): Promise<Capabilities>;
}

const runnerByCortex = new WeakMap<Cortex, Runner>();

export function getRunner(cortex: Cortex): Runner {
  return runnerByCortex.get(cortex) as Runner;
}

/**
 * Creates the `Cortex` API for `runner`. `formatError` maps an error thrown by a step to the error that the caller
 * receives.
 */
export function createCortex(runner: Runner, formatError: (error: unknown) => unknown): Cortex {
  const createStepMethod = (definition: StepDefinition) =>
    function runStep(...args: unknown[]): Promise<unknown> {
      const { verb, argument } = definition;
      const source = getCallerPosition(runStep);
      return Promise.try(() => {
        const options = mapNestedSteps(definition, (args[argument ? 1 : 0] ?? {}) as Step['options'], (rawSteps) =>
          parseRawSteps(rawSteps, runner.registry).map((nestedStep) => ({ ...nestedStep, source })),
        );
        return runner.runSteps([{ verb, argument: argument && args[0], options, source }]);
      }).catch((error) => Promise.reject(formatError(error)));
    };
  const cortex: Cortex = {
    ...(Object.fromEntries(
      runner.registry.values().map((definition) => [definition.verb, createStepMethod(definition)]),
    ) as unknown as StepMethods),
    getScreenContext: async () => buildScreenContext(await runner.driver.readPage()),
    getAvailableActions: async () => listAvailableActions(await runner.driver.readPage()),
    getFormSchema: async (formId) => buildFormSchema(await runner.driver.readPage(), formId),
    getVisibleEntities: async () => listVisibleEntities(await runner.driver.readPage()),
    getRecentEvents: () => readRecentEvents(runner),
    getPageGraph: async () =>
      (await import('../external-formats/uiap-page-graph.ts')).buildPageGraph(await runner.driver.readPage()),
    getCapabilities: async () =>
      (await import('../agent/capabilities.ts')).getCapabilities(runner.driver, await runner.driver.readPage()),
  };
  runnerByCortex.set(cortex, runner);
  return cortex;
}

async function readRecentEvents(runner: Runner): Promise<RuntimeEvent[]> {
  const { driver } = runner;
  await driver.runQuery('collectEvents', undefined, driver.settings.stepTimeout);
  const timelineStartMs = Date.now() - runner.getElapsedMs();
  return driver.events.recentRuntimeEvents
    .flatMap((event) => convertToRuntimeEvents(event, timelineStartMs + event.atMs))
    .slice(-MAX_RECENT_EVENT_COUNT);
}

/** Returns the source-mapped position of the current call to `callee`. */
export function getCallerPosition(callee: CallableFunction): SourcePosition | undefined {
  const stackTrace: { stack?: string } = {};
  const originalStackTraceLimit = Error.stackTraceLimit;
  Error.stackTraceLimit = 1;
  Error.captureStackTrace(stackTrace, callee);
  Error.stackTraceLimit = originalStackTraceLimit;
  return parseStackPositions(stackTrace.stack)[0];
}
