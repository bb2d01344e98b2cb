import type { StepTraits } from '../model/step-traits.ts';
import { assertSuccessStep } from './assert-success.ts';
import { advanceClockStep, setClockStep } from './clock.ts';
import { dragStep } from './drag.ts';
import { executeActionStep } from './execute-action.ts';
import { expectAccessibleStep } from './expect-accessible.ts';
import { expectActionStep } from './expect-action.ts';
import { expectClipboardStep } from './expect-clipboard.ts';
import { expectEntityStep } from './expect-entity.ts';
import { expectFieldStep } from './expect-field.ts';
import { expectScreenStep } from './expect-screen.ts';
import { expectScreenshotStep } from './expect-screenshot.ts';
import { expectTableStep } from './expect-table.ts';
import { expectNoTextStep, expectTextStep } from './expect-text.ts';
import { expectValueStep } from './expect-value.ts';
import { extractStep } from './extract.ts';
import { fillFormStep } from './fill-form.ts';
import { backStep, forwardStep, reloadStep } from './history.ts';
import { hoverStep } from './hover.ts';
import { ifStep } from './if.ts';
import { mockStep } from './mock.ts';
import { openStep } from './open.ts';
import { pressStep } from './press.ts';
import { readStep } from './read.ts';
import { repeatStep } from './repeat.ts';
import { requestStep } from './request.ts';
import { retryStep } from './retry.ts';
import { runFlowStep } from './run-flow.ts';
import { screenshotStep } from './screenshot.ts';
import { scrollStep } from './scroll.ts';
import { switchActorStep } from './switch-actor.ts';
import { switchTabStep } from './switch-tab.ts';
import { waitStep } from './wait.ts';

/** Step definitions that are also methods of the `cortex` fixture. */
export const PAGE_STEPS = [
  openStep,
  executeActionStep,
  fillFormStep,
  pressStep,
  hoverStep,
  dragStep,
  scrollStep,
  backStep,
  forwardStep,
  reloadStep,
  switchTabStep,
  switchActorStep,
  expectScreenStep,
  assertSuccessStep,
  expectActionStep,
  expectFieldStep,
  expectClipboardStep,
  expectEntityStep,
  expectTableStep,
  expectTextStep,
  expectNoTextStep,
  expectScreenshotStep,
  expectAccessibleStep,
  expectValueStep,
  readStep,
  extractStep,
  retryStep,
  requestStep,
  mockStep,
  setClockStep,
  advanceClockStep,
  waitStep,
  screenshotStep,
] as const;

/** Control-flow step definitions. They are available only in scenarios, because TypeScript has native equivalents. */
export const CONTROL_STEPS = [runFlowStep, ifStep, repeatStep] as const;

const TRAITS_BY_KEYWORD = new Map<unknown, StepTraits | undefined>(
  [...PAGE_STEPS, ...CONTROL_STEPS].map(({ verb, traits }) => [verb, traits]),
);

/** Returns the traits of the built-in step `keyword`, for code that has no registry. Any other value has no traits. */
export function getBuiltInTraits(keyword: unknown): StepTraits {
  return TRAITS_BY_KEYWORD.get(keyword) ?? {};
}
