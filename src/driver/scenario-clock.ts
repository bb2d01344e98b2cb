import type { Frame, Page, Disposable as ScriptRegistration } from '@playwright/test';
import { CLOCK_OFFSET_GLOBAL } from '../injected/protocol.ts';
import { Deadline } from './deadline.ts';
import { listLoadedFrames } from './loaded-frames.ts';

/** The members of a PageDriver that the clock uses. */
interface ClockDriver {
  readonly page: Page;
  readonly tabs: Page[];
  readonly settings: { stepTimeout: number };
  hasPersistentState: boolean;
  runFrameTask(frame: Frame, task: string, args: unknown, deadline: Deadline): Promise<unknown>;
}

/** The offset from the real time that all documents of a scenario share, in every driver's browser context. */
export class ScenarioClock<Driver extends ClockDriver = ClockDriver> {
  private offsetMs?: number;
  private readonly initScriptsByDriver = new Map<Driver, ScriptRegistration | undefined>();

  get drivers(): Driver[] {
    return [...this.initScriptsByDriver.keys()];
  }

  async addDriver(driver: Driver): Promise<void> {
    this.initScriptsByDriver.set(driver, undefined);
    if (this.offsetMs !== undefined) await this.applyOffset(driver, this.offsetMs);
  }

  /** The context's later documents have the real time. */
  removeDriver(driver: Driver): void {
    this.initScriptsByDriver
      .get(driver)
      ?.dispose()
      .catch(() => {});
    this.initScriptsByDriver.delete(driver);
  }

  async setOffset(offsetMs: number): Promise<void> {
    this.offsetMs = offsetMs;
    await Promise.all(this.drivers.map((driver) => this.applyOffset(driver, offsetMs)));
  }

  private async applyOffset(driver: Driver, offsetMs: number): Promise<void> {
    // A tab with a changed clock is not reused.
    driver.hasPersistentState = true;
    const previousScript = this.initScriptsByDriver.get(driver);
    const source = `Object.defineProperty(window, '${CLOCK_OFFSET_GLOBAL}', { value: ${offsetMs}, configurable: true })`;
    this.initScriptsByDriver.set(driver, await driver.page.context().addInitScript(source));
    await previousScript?.dispose();
    const frames = driver.tabs.flatMap(listLoadedFrames);
    const deadline = new Deadline(driver.settings.stepTimeout);
    await Promise.all(frames.map((frame) => driver.runFrameTask(frame, 'setClockOffset', offsetMs, deadline)));
  }
}
