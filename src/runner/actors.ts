import type { Page } from '@playwright/test';
import { throwActionFailure } from '../driver/action-failures.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import type { Diagnostic } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { quoteText } from '../shared/text.ts';
import { suggestChoice } from '../shared/validate.ts';

/** Declares a runner's actors. The first one uses the runner's initial page. */
export interface ActorProvider {
  names: string[];
  /** Opens a page in a new browser context, which the provider closes. Called on the first switch to the actor. */
  openPage(name: string): Promise<{ page: Page; baseURL?: string }>;
}

export function describeUnknownActor(name: string, declaredNames: string[]): Diagnostic {
  return declaredNames.length > 0
    ? { message: `Unknown actor ${quoteText(name)}`, hint: suggestChoice(name, declaredNames) }
    : {
        message: `Cannot switch to ${quoteText(name)}, because no actors are declared`,
        hint: 'Declare them with `actors`, as in `actors: { author: {}, reader: {} }`.',
      };
}

/** A runner's drivers by actor name. A runner that declares no actors has one driver without a name. */
export class Actors {
  activeName?: string;
  /** Called with the driver of each actor but the first, before any step runs on it. */
  prepareDriver?: (driver: PageDriver) => Promise<void>;
  private readonly driversByName = new Map<string | undefined, PageDriver>();
  /** For each action step, an event `seq` that is above those of all earlier events. */
  private readonly startSequenceByStepIndex = new Map<number, number>();

  constructor(
    private readonly attachDriver: (page: Page, baseURL?: string) => Promise<PageDriver>,
    private readonly allocateSequenceNumber: () => number,
    private readonly provider?: ActorProvider,
  ) {
    this.activeName = provider?.names[0];
  }

  get activeDriver(): PageDriver {
    return this.driversByName.get(this.activeName) as PageDriver;
  }

  /** The drivers of the actors that have been active, starting with the current one. */
  get drivers(): PageDriver[] {
    return [this.activeDriver, ...this.inactiveDrivers];
  }

  private get inactiveDrivers(): PageDriver[] {
    return [...this.driversByName.values()].filter((driver) => driver !== this.activeDriver);
  }

  /** Returns undefined if the actor `name` has never been active. */
  findDriver(name: string | undefined): PageDriver | undefined {
    return this.driversByName.get(name);
  }

  async attachInitialPage(page: Page, baseURL?: string): Promise<void> {
    this.driversByName.set(this.activeName, await this.attachDriver(page, baseURL));
  }

  /** Activates the actor `name`, whose signals then match its own events since the latest action of any actor. */
  async switchActor(name: string): Promise<PageDriver> {
    const { provider } = this;
    if (!provider?.names.includes(name))
      throw new StepFailure({ kind: 'invalid-value', ...describeUnknownActor(name, provider?.names ?? []) });
    const driver = this.driversByName.get(name) ?? (await this.createDriver(name, provider));
    const timelineStep = this.activeDriver.events.signalWindow?.timelineStep;
    const startSequence = this.startSequenceByStepIndex.get(timelineStep?.index ?? -1);
    if (timelineStep && startSequence) driver.events.narrowSignalWindow(timelineStep, startSequence);
    this.activeName = name;
    return driver;
  }

  /** Before the action step `stepIndex`, collects the earlier events of the inactive actors and throws their failures. */
  async prepareAction(stepIndex: number): Promise<void> {
    if (!this.activeName) return;
    await Promise.all(
      this.inactiveDrivers
        .filter((driver) => driver.currentAction)
        .map((driver) => driver.tryTask('collectEvents', null)),
    );
    for (const driver of this.inactiveDrivers) await throwActionFailure(driver);
    this.startSequenceByStepIndex.set(stepIndex, this.allocateSequenceNumber());
  }

  private async createDriver(name: string, provider: ActorProvider): Promise<PageDriver> {
    const { page, baseURL } = await provider.openPage(name);
    const driver = await this.attachDriver(page, baseURL);
    this.driversByName.set(name, driver);
    await this.prepareDriver?.(driver);
    return driver;
  }
}
