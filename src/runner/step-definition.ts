import type * as z from 'zod';
import type { PageDriver } from '../driver/page-driver.ts';
import type { PageQuery } from '../injected/tasks/index.ts';
import type { StepReference } from '../model/step-reference.ts';
import type { StepTraits } from '../model/step-traits.ts';
import type { TimelineStep } from '../model/timeline.ts';
import { type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import type { Actors } from './actors.ts';

export type { StepReference };

/** A step from a scenario or a plan, before validation and before interpolation of `${variables}`. */
export interface Step {
  verb: string;
  argument?: unknown;
  options: Record<string, unknown>;
  source?: SourcePosition;
  /** The loaded flow of a step with the `runsFlow` trait. */
  flow?: Flow;
  /** Set by `retry` on a step that it has run before, so that contracts do not depend on the number of attempts. */
  isRepeat?: true;
}

export interface Flow {
  params: string[];
  /** The flow's `vars` and parameter defaults, in dependency order. */
  vars: { name: string; value: unknown }[];
  steps: Step[];
}

export interface StepContext {
  /** The driver of the actor that was active when the step began. */
  session: PageDriver;
  actors: Actors;
  /** The step before interpolation and validation. */
  step: Step;
  /** The traits of the step's definition. */
  traits?: StepTraits;
  /** The next step in execution order, or undefined if it is unknown. */
  next?: Step;
  /** True if TypeScript code called the step, and can catch its failure. */
  isDirectCall?: boolean;
  /** The step's entry in the timeline. */
  record: TimelineStep;
  /** The step's `timeout` option, or the default timeout for its definition. */
  timeoutMs: number;
  variables: Map<string, unknown>;
  /** Runs `steps` as children of this step, and resolves to the last step's result. Also available to custom steps. */
  run(steps: Step[], variables?: Map<string, unknown>): Promise<unknown>;
  /** Evaluates the assertion step `condition` once, without waiting and without a timeline entry. */
  holds(condition: Step): Promise<boolean>;
  /** Attaches `png` to the test results. Undefined outside a test. */
  attachImage?(name: string, png: Buffer): Promise<void>;
}

type ParsedOptions<Options extends z.ZodRawShape> = z.output<z.ZodObject<Options>>;

export interface StepDefinition<
  Verb extends string = string,
  Argument extends z.ZodType = z.ZodType,
  Options extends z.ZodRawShape = z.ZodRawShape,
  Result = unknown,
> {
  verb: Verb;
  /** Matches the keywords that other test tools use for this step, so that a diagnostic can suggest `verb`. */
  synonymPattern?: RegExp;
  /** A one-sentence description of the step, shown in editors and in the reference manual. */
  description: string;
  /** The argument's schema. Omitted for a step without an argument, such as `reload`. */
  argument?: Argument;
  /** Schemas of the keyword's sibling keys. `label` and `timeout` are added automatically. */
  options?: Options;
  /** Option names of which a step must specify at least one. */
  requiredOptionAlternatives?: string[];
  /** `acts`: an action step, which starts a new event window for signals. `asserts`: an assertion step. */
  role?: 'acts' | 'asserts';
  traits?: StepTraits;
  /** If true, the default timeout is at least `PAGE_LOAD_TIMEOUT_MS`. */
  loadsPage?: boolean;
  /** Converts the `entries` of a YAML map argument to an ordered form, because an object reorders numeric keys. */
  convertMapEntries?(entries: [string, unknown][]): unknown;
  /** Returns true if `retry` may repeat `step`, which is not interpolated. It may repeat every assertion step. */
  canRepeat?(step: Step): boolean;
  /** Formats `argument` for the step title. By default it is stringified. */
  formatTitle?(argument: z.output<Argument>, options: ParsedOptions<Options>): string;
  /** Returns the maximum total duration, for a step that can exceed `timeoutMs`. */
  getMaxDurationMs?(argument: z.output<Argument>, timeoutMs: number): number;
  /** Returns the screens and elements that the step references, for `check`, drift analysis and coverage. */
  references?(argument: z.output<Argument>, options: ParsedOptions<Options>): StepReference[];
  /**
   * Returns the single query that `run` executes, unless it requires an idle page. The preceding step can prefetch it.
   */
  getPageQuery?(argument: z.output<Argument>, options: ParsedOptions<Options>): PageQuery | undefined;
  run(context: StepContext, argument: z.output<Argument>, options: ParsedOptions<Options>): Promise<Result>;
}

/** Defines a step type, custom or built-in. Returns `definition` unchanged, with its types inferred. */
export function defineStep<
  const Verb extends string,
  Argument extends z.ZodType = z.ZodUndefined,
  Options extends z.ZodRawShape = Record<never, never>,
  Result = void,
>(definition: StepDefinition<Verb, Argument, Options, Result>): StepDefinition<Verb, Argument, Options, Result> {
  return definition;
}

export type StepRegistry = Map<string, StepDefinition>;

/** A custom step replaces the built-in one with its keyword, so that a new built-in step cannot break a project. */
export function createStepRegistry(
  builtInSteps: readonly StepDefinition[],
  customSteps: readonly StepDefinition[] = [],
): StepRegistry {
  const registry: StepRegistry = new Map(builtInSteps.map((definition) => [definition.verb, definition]));
  for (const [verb, [definition, duplicate]] of Map.groupBy(customSteps, (customStep) => customStep.verb)) {
    if (duplicate) throw new UsageError({ message: `Duplicate step definition for the verb ${quoteText(verb)}` });
    registry.set(verb, definition as StepDefinition);
  }
  return registry;
}
