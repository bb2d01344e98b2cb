import type * as z from 'zod';
import type { PageDriver } from '../driver/page-driver.ts';
import type { PageEvent } from '../model/page-events.ts';
import type { StepReference } from '../model/step-reference.ts';
import type { TimelineEvent } from '../model/timeline.ts';
import { isSameName } from '../shared/text.ts';
import { matchesText, type TextMatch } from '../shared/text-match.ts';

export type TimelineEventOfType<Type extends PageEvent['type']> = TimelineEvent & { type: Type };

export interface SignalContext {
  session: PageDriver;
  variables: Map<string, unknown>;
}

export interface SignalDefinition<
  Kind extends string = string,
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Type extends PageEvent['type'] = PageEvent['type'],
> {
  kind: Kind;
  /** One sentence, shown in editors and in the reference manual. */
  description: string;
  /** The argument schemas. The first key is the primary argument, which the short form sets. */
  argumentShape: Shape;
  /** The type of event that can satisfy the signal. */
  eventType: Type;
  /** If true, a match is verified again when the page is idle, because an intermediate state could match. */
  requiresIdlePage?: boolean;
  /** If true, events of `eventType` are detected on demand, so the page's watchers are flushed before matching. */
  requiresFlush?: boolean;
  /** If true, the primary argument is the name of an action or a field, which `check --fix` can rename. */
  namesControl?: boolean;
  /** Returns the screens and elements that `args` names, for `check`, drift analysis and coverage. */
  getReferences?(args: z.output<z.ZodObject<Shape>>): StepReference[];
  /**
   * Returns the event that satisfies the signal. `events` contains those of `eventType` since the last action began.
   */
  findEvent(
    events: TimelineEventOfType<Type>[],
    args: z.output<z.ZodObject<Shape>>,
    context: SignalContext,
  ): TimelineEvent | undefined | Promise<TimelineEvent | undefined>;
  /** After a failure, describes how the closest of `events` differs from `args`, where the event does not show that. */
  listMismatches?(
    events: TimelineEventOfType<Type>[],
    args: z.output<z.ZodObject<Shape>>,
    context: SignalContext,
  ): Promise<string[]>;
}

export function defineSignal<const Kind extends string, Shape extends z.ZodRawShape, Type extends PageEvent['type']>(
  definition: SignalDefinition<Kind, Shape, Type>,
): SignalDefinition<Kind, Shape, Type> {
  return definition;
}

/** True if `expected` is undefined, or matches one of `names`. */
export function matchesOptionalName(names: string[], expected: string | undefined): boolean {
  return expected === undefined || names.some((name) => name === expected || isSameName(name, expected));
}

export function matchesOptionalText(text: string | undefined, expected: TextMatch | undefined): boolean {
  return expected === undefined || matchesText(text ?? '', expected);
}
