import { deactivateInputGuard, waitForGuardedClick } from '../input/guard.ts';
import { listClosestTargets } from '../locate/closest-targets.ts';
import { revealScope, revealTarget } from '../locate/reveal.ts';
import { countFrameMatches } from '../locate/search.ts';
import { drainResponses } from '../pending-work/response-bodies.ts';
import type { TaskFunction } from '../task.ts';
import { performGestureTask, pressKeyTask, waitForLastActionProgress } from './actions.ts';
import { clickAtPoint } from './click-at-point.ts';
import { getClockOffset, replayTimers, setClockOffset } from './clock.ts';
import { countContent, countUnrenderedContent, expectContent, revealContent } from './expect-content.ts';
import { countUnrenderedTargets, expectAbsent, expectTargetTask, readTargetTask } from './expect-target.ts';
import { fillFieldTask, fillForm } from './fill.ts';
import { invokeHiddenAction } from './invoke-hidden-action.ts';
import { readLoginState } from './login-state.ts';
import { isOverlayPresent, mayRenderTextInFrames, resumeStep, suspendStep } from './overlays.ts';
import { findReplacedContent, listErrorTexts } from './page-health.ts';
import { collectSensitiveTexts, expectScreen, getCurrentScreen, getPageTime, readPage } from './read-page.ts';
import { countTables, readTable } from './read-table.ts';
import { clearMaskAttributes, listTexts, setMaskAttributes } from './screenshot-mask.ts';
import { scrollIntoViewTask, scrollToEdgeTask } from './scroll.ts';
import { submitFormTask } from './submit.ts';
import { translateFramePoint } from './translate-point.ts';
import {
  locateScopeTask,
  maskMatches,
  maskMatchesInFrames,
  takeLocatedScope,
  waitForAnimations,
} from './visual-checks.ts';
import {
  collectEvents,
  finishPendingWork,
  getBusyReasonInFrames,
  waitForEvents,
  waitForPageIdle,
  waitForPageLoad,
  waitForPendingWork,
} from './wait.ts';

/** The tasks that the driver or a parent frame can run in a document, by name. */
export const tasks = {
  performGesture: performGestureTask,
  waitForLastActionProgress,
  pressKey: pressKeyTask,
  scrollIntoView: scrollIntoViewTask,
  scrollToEdge: scrollToEdgeTask,
  fillForm,
  fillField: fillFieldTask,
  expectTarget: expectTargetTask,
  expectAbsent,
  expectContent,
  expectScreen,
  readTarget: readTargetTask,
  readPage,
  getCurrentScreen,
  getPageTime,
  waitForPageLoad,
  waitForPageIdle,
  getBusyReasonInFrames,
  collectEvents,
  waitForEvents,
  drainResponses: async (_task, url: string) => drainResponses(url),
  waitForPendingWork,
  finishPendingWork,
  getClockOffset,
  setClockOffset,
  replayTimers,
  readLoginState,
  isOverlayPresent,
  mayRenderTextInFrames,
  suspendStep,
  resumeStep,
  findReplacedContent,
  listErrorTexts,
  countFrameMatches,
  countContent,
  countTables,
  readTable,
  countUnrenderedContent,
  countUnrenderedTargets,
  revealContent,
  revealScope,
  revealTarget,
  listClosestTargets,
  translateFramePoint,
  submitForm: submitFormTask,
  invokeHiddenAction,
  clickAtPoint,
  deactivateInputGuard,
  waitForGuardedClick,
  collectSensitiveTexts,
  listTexts,
  setMaskAttributes,
  clearMaskAttributes,
  maskMatches,
  maskMatchesInFrames,
  locateScope: locateScopeTask,
  takeLocatedScope,
  waitForAnimations,
} satisfies Record<string, TaskFunction>;

export function getTaskName(taskFunction: TaskFunction): string {
  const entry = Object.entries(tasks).find(([, registeredFunction]) => registeredFunction === taskFunction);
  if (!entry) throw new Error(`The task function ${taskFunction.name} is not registered`);
  return entry[0];
}

export type TaskName = keyof typeof tasks;
export type TaskArguments<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

/** A read-only task and its arguments. */
export type PageQuery = { [Name in TaskName]: { task: Name; args: TaskArguments<Name> } }[
  | 'expectScreen'
  | 'expectTarget'
  | 'expectAbsent'
  | 'expectContent'
  | 'readPage'];
