import type { Frame, Page, Request } from '@playwright/test';
import { createActionRecord } from '../../driver/action-record.ts';
import { Deadline } from '../../driver/deadline.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { waitForPendingWork } from '../../driver/page-waits.ts';
import {
  isClickOrKeyInput,
  REF_GLOBAL,
  type RecordedInput,
  type RecordedTarget,
} from '../../injected/authoring/protocol.ts';
import type { AuthoringTaskArguments } from '../../injected/authoring/tasks.ts';
import type { TargetQuery } from '../../model/target-query.ts';
import type { TimelineEvent } from '../../model/timeline.ts';
import { retryOnPageError, runAuthoringQuery } from '../page-operations.ts';

const INPUT_RELEASE_TIMEOUT_MS = 60_000;

/** One click or key press, with the inputs and events that follow it until the next one. */
export interface RecordedInteraction {
  page: Page;
  url: string;
  inputs: RecordedInput[];
  events: TimelineEvent[];
  /** Number of `events` recorded before the page became idle. Later events may be caused by a timer or another user. */
  eventCountAtIdle?: number;
  /** True if the page was not yet idle after the previous click or key press. */
  overlapsPrevious: boolean;
}

/** Records user input and groups the page's events by the click or key press that caused them. */
export class Recorder {
  readonly interactions: RecordedInteraction[] = [];
  /** Application errors that would fail a replay. */
  readonly pageErrors = new Set<string>();
  private readonly pendingTasks = new Set<Promise<unknown>>();
  /** Pages whose current document has initiated a navigation. */
  private readonly navigatingPages = new Set<Page>();
  private readonly requestedUrlByPage = new Map<Page, string>();
  private latestFrame?: Frame;
  private isRecording = false;
  private isWaitingForIdle = false;

  constructor(private readonly driver: PageDriver) {
    const { page } = driver;
    driver.onUserInput = (input, frame) => this.handleInput(input as RecordedInput, frame);
    page.context().on('request', (request) => {
      if (request.resourceType() === 'document' && !request.redirectedFrom()) this.trackDocumentRequest(request);
    });
    // Playwright auto-dismisses native dialogs unless a listener exists, so a no-op listener lets the user respond.
    const disableDialogAutoDismiss = (targetPage: Page): unknown => targetPage.on('dialog', () => {});
    disableDialogAutoDismiss(page);
    page.context().on('page', disableDialogAutoDismiss);
  }

  startRecording(): void {
    this.isRecording = true;
  }

  /** Waits up to `stepTimeout` for pending events and tasks of the open pages, then stops recording. */
  async stopRecording(): Promise<void> {
    const flushPromise = waitForPendingWork(this.driver, 'idle').catch(() => {});
    await new Deadline(this.driver.settings.stepTimeout).racePromise(Promise.all([flushPromise, ...this.pendingTasks]));
    this.isRecording = false;
  }

  private trackDocumentRequest(request: Request): void {
    try {
      if (!request.frame().parentFrame()) this.requestedUrlByPage.set(request.frame().page(), request.url());
    } catch {
      // `request.frame()` throws for the first request of a new tab, which precedes its frame.
    }
  }

  private handleInput(input: RecordedInput, frame: Frame): void {
    if (!this.isRecording) return;
    const targetPage = frame.page();
    if (input.type === 'page-navigation-start') this.navigatingPages.add(targetPage);
    else if (input.type === 'action-start') this.handleInteractionStart(frame, input);
    else if (input.type === 'navigation' && input.isNewDocument) this.handleNavigation(input, targetPage);
    else {
      if (this.interactions.length === 0) this.beginInteraction(Date.now(), targetPage, targetPage.url());
      this.interactions.at(-1)?.inputs.push(input);
      for (const target of Object.values(input))
        if (target?.query) this.trackTask(qualifyQueryAcrossFrames(target, frame, this.driver));
    }
  }

  private handleInteractionStart(
    frame: Frame,
    { actionId, url, isIdle }: RecordedInput & { type: 'action-start' },
  ): void {
    const targetPage = frame.page();
    const previousInteraction = this.interactions.at(-1);
    // The page reports its idle state with the input, possibly before `waitForPageIdle` detects it.
    if (previousInteraction && isIdle && frame === this.latestFrame)
      previousInteraction.eventCountAtIdle ??= previousInteraction.events.length;
    this.latestFrame = frame;
    this.beginInteraction(actionId, targetPage, frame.parentFrame() ? targetPage.url() : url);
  }

  private handleNavigation(input: RecordedInput & { type: 'navigation' }, targetPage: Page): void {
    if (this.navigatingPages.delete(targetPage) || input.hasReferrer || !this.requestedUrlByPage.has(targetPage))
      return;
    this.beginInteraction(Date.now(), targetPage, input.url).inputs.push({
      ...input,
      url: input.navigationKind === 'open' ? (this.requestedUrlByPage.get(targetPage) ?? input.url) : input.url,
    });
  }

  private beginInteraction(actionId: number, targetPage: Page, url: string): RecordedInteraction {
    const { driver } = this;
    const timelineStep = {
      index: actionId,
      verb: 'record',
      title: '',
      startMs: 0,
      durationMs: 0,
      status: 'passed',
    } as const;
    const actionRecord = createActionRecord(timelineStep, { outcome: 'error' });
    const previousInteraction = this.interactions.at(-1);
    const overlapsPrevious =
      previousInteraction !== undefined &&
      previousInteraction.eventCountAtIdle === undefined &&
      (previousInteraction.overlapsPrevious || previousInteraction.inputs.some(isClickOrKeyInput));
    const interaction: RecordedInteraction = {
      page: targetPage,
      url,
      inputs: [],
      events: actionRecord.events,
      overlapsPrevious,
    };
    this.interactions.push(interaction);
    this.navigatingPages.delete(targetPage);
    driver.beginAction(actionRecord);
    driver.switchToTab(targetPage);
    if (!this.isWaitingForIdle) this.trackTask(this.waitForPageIdle());
    return interaction;
  }

  private async waitForPageIdle(): Promise<void> {
    this.isWaitingForIdle = true;
    try {
      for (
        let interaction = this.interactions.at(-1);
        interaction && interaction.eventCountAtIdle === undefined;
        interaction = this.interactions.at(-1)
      ) {
        await retryOnPageError(this.pageErrors, () =>
          runAuthoringQuery(this.driver, 'waitForPointerRelease', undefined, INPUT_RELEASE_TIMEOUT_MS),
        );
        await retryOnPageError(this.pageErrors, () => this.driver.waitForPageIdle());
        if (interaction === this.interactions.at(-1)) interaction.eventCountAtIdle = interaction.events.length;
      }
    } finally {
      this.isWaitingForIdle = false;
    }
  }

  /**
   * Keeps `task` in `pendingTasks` until it settles. Rejections are ignored, because a task rejects when its tab
   * closes.
   */
  private trackTask(task: Promise<unknown>): void {
    const trackedTask = task.catch(() => {}).finally(() => this.pendingTasks.delete(trackedTask));
    this.pendingTasks.add(trackedTask);
  }
}

/**
 * Refines `target.query`, which was verified only in the document of `frame`, so that it is unique across all frames of
 * the page.
 */
async function qualifyQueryAcrossFrames(target: RecordedTarget, frame: Frame, driver: PageDriver): Promise<void> {
  const refineQuery = async <Name extends 'queryAcrossFrames' | 'queryThroughFrame'>(
    targetFrame: Frame,
    taskName: Name,
    args: AuthoringTaskArguments<Name>,
  ): Promise<void> => {
    const outcome = await driver.runFrameTask(targetFrame, taskName, args, new Deadline(driver.settings.stepTimeout));
    if ('result' in outcome) target.query = outcome.result as TargetQuery;
  };
  if (frame.childFrames().length > 0) await refineQuery(frame, 'queryAcrossFrames', target);
  for (
    let childFrame = frame, parentFrame = frame.parentFrame();
    parentFrame;
    childFrame = parentFrame, parentFrame = parentFrame.parentFrame()
  ) {
    const element = await childFrame.frameElement();
    const ref: number = await element.evaluate(
      (frameElement, globalName) => Reflect.get(window, globalName)(frameElement),
      REF_GLOBAL,
    );
    await refineQuery(parentFrame, 'queryThroughFrame', { frame: ref, query: target.query });
  }
}
