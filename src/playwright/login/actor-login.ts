import { join } from 'node:path';
import type { Browser, Page, TestInfo } from '@playwright/test';
import { getRunConfig } from '../../config/run-config.ts';
import { LongPolls } from '../../driver/long-polls.ts';
import { PAGE_LOAD_TIMEOUT_MS } from '../../shared/settings.ts';
import { quoteText } from '../../shared/text.ts';
import { createNewPageProvider, type PageProvider } from '../internals/reusable-page.ts';
import { createRunSecrets } from '../run-secrets.ts';
import type { ActorRun, ScenarioRun, ScenarioSetup } from '../scenarios/scenario-run.ts';
import { createLoginConfig, type LoginConfig } from './login-config.ts';
import { probeLogin } from './login-probe.ts';
import { type LoginRecord, LoginStore } from './login-store.ts';
import type { LogoutEvidence } from './logout-evidence.ts';
import { hasLogoutStep } from './logout-steps.ts';
import { type LoginResult, performLogin } from './run-login.ts';

const SHARED_LOGIN_HINT = 'Add `shared: false` to the `session` of each scenario that logs out.';

export interface LoginEnvironment {
  scenarioRun: ScenarioRun;
  scenarioSetup: ScenarioSetup;
  browser: Browser;
  testInfo: TestInfo;
}

/** The login of one actor in one attempt of a scenario: the run's shared login if it is valid, otherwise a new one. */
export class ActorLogin {
  /** Set by `acquireLogin`. */
  result!: LoginResult;
  readonly warnings: string[] = [];
  private readonly config: LoginConfig;
  private readonly setup: ScenarioSetup;
  private readonly store: LoginStore;
  /** The shared login that the scenario uses. Undefined if it has its own. */
  private record?: LoginRecord;

  constructor(
    readonly actor: ActorRun,
    private readonly environment: LoginEnvironment,
  ) {
    const { scenarioRun, scenarioSetup, testInfo } = environment;
    const { tempDir, isInteractive } = getRunConfig();
    this.config = createLoginConfig(actor, scenarioRun, testInfo);
    this.setup = { ...scenarioSetup, baseURL: this.config.contextOptions.baseURL ?? scenarioSetup.baseURL };
    // In UI mode the run never ends and each test run starts a new worker, so `workerIndex` is part of the key.
    this.store = new LoginStore(tempDir, [this.config.cacheKey, isInteractive && testInfo.workerIndex]);
  }

  get isShared(): boolean {
    return this.record !== undefined;
  }

  private get description(): string {
    return `shared login ${this.config.step.argument}`;
  }

  /** Sets `result`. `provideScenarioPage` is false if the login cannot run on the scenario's page. */
  async acquireLogin(provideScenarioPage: PageProvider | false): Promise<void> {
    const { browser, scenarioRun } = this.environment;
    const { contextOptions } = this.config;
    const providePage =
      (Object.keys(contextOptions).length === 0 && provideScenarioPage) ||
      createNewPageProvider(browser, contextOptions);
    const { login, name } = this.actor;
    const { scenario } = scenarioRun;
    if (login?.isShared && !hasLogoutStep(scenario, name, this.setup.getStepSummaries)) {
      this.record = await this.acquireSharedLogin(providePage);
      this.result = this.record.result;
      return;
    }
    if (login?.isShared)
      this.warnOnce(
        `The scenario ${quoteText(scenario.title)} logs out, which would invalidate the ${this.description}, so the runner logged in again for it.`,
      );
    await providePage((page) => this.runLoginFlow(page));
  }

  /** Stores the scenario's `evidence` of a logout for the next scenario that needs the shared login. */
  reportEvidence(evidence: LogoutEvidence[], hasPassed: boolean): void {
    const record = this.record ?? this.store.readRecord();
    // An app may allow one session for each user, or end them all in a logout.
    const sharedEvidence: LogoutEvidence[] = this.isShared ? evidence : [{ kind: 'own-login' }];
    const { title } = this.environment.scenarioRun.scenario;
    if (record)
      this.store.addReport(record, { title, hasPassed: hasPassed && this.isShared, evidence: sharedEvidence });
  }

  /** Evaluates the reported evidence. If the scenario's shared login is no longer valid, returns an explanation. */
  async findInvalidation(): Promise<string | undefined> {
    const { record } = this;
    if (!record) return undefined;
    const latestRecord = await this.runExclusively(() => this.evaluateReports());
    if (latestRecord?.generation === record.generation && !latestRecord.isInvalid) return undefined;
    const cause = this.describeLogout(record) ?? ': the app has ended the session, or a scenario has logged out';
    return `The ${this.description} is no longer valid${cause}. ${SHARED_LOGIN_HINT}`;
  }

  private async acquireSharedLogin(providePage: PageProvider): Promise<LoginRecord> {
    const { store } = this;
    const { retry } = this.environment.testInfo;
    // Repeating a wrong password for each scenario could lock the account, so only a retry repeats a failed login.
    const isUsable = (record?: LoginRecord): record is LoginRecord =>
      record !== undefined && !record.isInvalid && ('state' in record.result || record.retryIndex >= retry);
    let record = store.readRecord();
    if (record && store.listNewEvidence(record).length > 0)
      record = await this.runExclusively(() => this.evaluateReports());
    if (isUsable(record)) return record;
    await providePage((page) =>
      this.runExclusively(async () => {
        const previousRecord = store.readRecord();
        record = previousRecord;
        if (isUsable(record)) return true;
        if (previousRecord?.isInvalid)
          this.warnOnce(
            `The ${this.description} was no longer valid${this.describeLogout(previousRecord) ?? ''}, so the runner logged in again.`,
          );
        const isPageReusable = await this.runLoginFlow(page);
        record = store.storeResult(this.result, retry);
        return isPageReusable;
      }),
    );
    return record as unknown as LoginRecord;
  }

  /** Sets `result`, and resolves to true if `page` can be reset for the next scenario. */
  private async runLoginFlow(page: Page): Promise<boolean> {
    const testSetup = { ...this.setup, page, secrets: createRunSecrets() };
    const { result, isPageReusable } = await performLogin(this.config, testSetup, this.environment.testInfo);
    this.result = result;
    return isPageReusable;
  }

  private evaluateReports(): Promise<LoginRecord | undefined> {
    const { settings, registry, baseURL } = this.setup;
    const longPolls = new LongPolls(join(getRunConfig().tempDir, 'long-polls'));
    const probeSetup = {
      browser: this.environment.browser,
      contextOptions: this.config.contextOptions,
      runnerOptions: { settings, registry, baseURL, longPolls },
    };
    return this.store.evaluateReports(({ state, landingPage }) => probeLogin(state, landingPage, probeSetup));
  }

  /** The wait for another worker's login does not count against this test's timeout. */
  private runExclusively<Result>(runOperation: () => Promise<Result>): Promise<Result> {
    this.setup.extendTimeout?.(Infinity);
    return this.store.runExclusively(() => {
      this.setup.extendTimeout?.(PAGE_LOAD_TIMEOUT_MS);
      return runOperation();
    });
  }

  private describeLogout(record: LoginRecord): string | undefined {
    const title = this.store.findLogoutTitle(record);
    return title && ` after the scenario ${quoteText(title)} logged out`;
  }

  private warnOnce(message: string): void {
    if (this.store.claimWarning()) this.warnings.push(`${message} ${SHARED_LOGIN_HINT}`);
  }
}
