import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import type { Browser } from '@playwright/test';
import { createPresenter } from '../agent/presenter.ts';
import { RedactedPageView } from '../agent/redacted-page-view.ts';
import { blockCrossOriginNavigation, getAllowedOrigins } from '../agent/restrictions.ts';
import { AuthoringBrowser } from '../authoring/authoring-browser.ts';
import { ScenarioDraft } from '../authoring/scenario-draft.ts';
import { getEntryPointPath } from '../config/entry-points.ts';
import type { Project } from '../config/project.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import type { RunServices } from '../driver/run-services.ts';
import { isWithinPath } from '../scenario/select.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import type { ToolResponse } from './tool-call-queue.ts';

const MAX_OUTPUT_LENGTH = 20_000;

export interface McpServerOptions {
  project: Project;
  headed: boolean;
  /** The server's CLI flags, forwarded to the commands that it spawns. */
  cliFlags: string[];
}

async function applyAgentRestrictions(driver: PageDriver): Promise<void> {
  driver.agentRestrictions = { origins: getAllowedOrigins(driver), approve: false, canUploadFile: () => false };
  await blockCrossOriginNavigation(driver);
}

/** The state shared by all tools: the project and the open page. */
export class McpServerState {
  /** The user prompts that the client supports. `startDraft` applies them to the new page. */
  userServices: RunServices = {};
  private browser?: Browser;
  private killChildProcess?: () => void;
  private currentPage?: { draft: ScenarioDraft; view: RedactedPageView };

  constructor(private readonly options: McpServerOptions) {}

  get activePage(): { draft: ScenarioDraft; view: RedactedPageView } {
    if (!this.currentPage) throw new UsageError({ message: 'No page is open', hint: 'Call "open" first.' });
    return this.currentPage;
  }

  redactData<Data>(data: Data): Data {
    return this.currentPage?.view.redactData(data) ?? data;
  }

  /** Resolves the agent's `inputPath` against `rootDir`. Throws if the result is outside the project. */
  resolveProjectPath(inputPath: string): string {
    const { rootDir } = this.options.project;
    const path = resolve(rootDir, inputPath);
    if (!isWithinPath(path, rootDir))
      throw new UsageError({ message: `${quoteText(inputPath)} is outside the project` });
    return path;
  }

  /** Starts a new draft in a new browser, and applies the agent restrictions after the login flow has run. */
  async startDraft(loginFlowPath?: string, actorList: { name: string; session?: string }[] = []): Promise<void> {
    const { project, headed: isHeaded } = this.options;
    if (!project.defaultUseOptions.baseURL)
      throw new UsageError({ message: 'No base URL is configured', hint: 'Start the server with --base-url.' });
    const loginFlowFile = loginFlowPath && this.resolveProjectPath(loginFlowPath);
    if (loginFlowPath && actorList.length > 0)
      throw new UsageError({ message: '"session" is ambiguous with "actors": give each actor its own' });
    const actors = new Map(actorList.map(({ name, session }) => [name, session && this.resolveProjectPath(session)]));
    await this.browser?.close();
    this.currentPage = undefined;
    const authoringBrowser = await AuthoringBrowser.launchBrowser(project, {
      url: '/',
      session: loginFlowFile,
      headed: isHeaded,
    });
    this.browser = authoringBrowser.browser;
    const references = project.listSecretNames().map((name) => `secret.${name}`);
    const draft = await ScenarioDraft.createDraft(authoringBrowser, {
      session: loginFlowFile,
      actors: actors.size > 0 ? actors : undefined,
      references,
    });
    const { driver, runner } = draft;
    driver.services = { ...this.userServices, presenter: isHeaded ? createPresenter() : null };
    runner.actors.prepareDriver = applyAgentRestrictions;
    await applyAgentRestrictions(driver);
    this.currentPage = { draft, view: new RedactedPageView(driver) };
  }

  /** Runs a CLI `command` in a child process, so that it loads the current version of the project's files. */
  runCli(command: string[], paths: string[] = []): Promise<ToolResponse> {
    const args = [
      getEntryPointPath('cli'),
      ...command,
      ...this.options.cliFlags,
      '--',
      ...paths.map((path) => this.resolveProjectPath(path)),
    ];
    const env = { ...process.env, NO_COLOR: '1' };
    return new Promise((resolveResponse) => {
      const childProcess = execFile(process.execPath, args, { env, maxBuffer: Infinity }, (error, stdout, stderr) =>
        resolveResponse({
          text: `${(stdout + stderr).slice(-MAX_OUTPUT_LENGTH)}\nexit code ${error?.code ?? 0}`,
          isError: Boolean(error),
        }),
      );
      this.killChildProcess = () => childProcess.kill();
    });
  }

  async releaseResources(): Promise<void> {
    this.killChildProcess?.();
    await this.browser?.close();
  }
}
