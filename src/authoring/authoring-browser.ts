import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, Page } from '@playwright/test';
import { addConfiguredOverlays } from '../config/configured-overlays.ts';
import { getBrowserName, launchBrowser } from '../config/find-browser.ts';
import type { Project } from '../config/project.ts';
import { installInjectedScript } from '../driver/install-script.ts';
import type * as AuthoringScript from '../injected/authoring/main.ts';
import script from '../injected/authoring/main.ts?script';
import type { ActorProvider } from '../runner/actors.ts';
import { createRunner, type Runner } from '../runner/runner.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { getRoute } from '../shared/route.ts';
import { Secrets } from '../shared/secrets.ts';
import { loadLoginFlow, runLoginFlow } from './login.ts';

export interface AuthoringBrowserOptions {
  /** A URL, or a path under the project's base URL. */
  url: string;
  /** The path of a login flow. */
  session?: string;
  headed?: boolean;
  /** If true, Playwright's signal handlers are disabled and the caller closes the browser. */
  hasCustomSignalHandlers?: boolean;
}

type InitFunctionName = Exclude<keyof typeof AuthoringScript, 'setTestIdAttribute'>;

function resolveUrl(urlOrPath: string, baseURL?: string): URL {
  if (URL.canParse(urlOrPath, baseURL)) return new URL(urlOrPath, baseURL);
  const hint = 'Pass an absolute URL, or set use.baseURL in playwright.config.ts.';
  throw new UsageError({ message: `${urlOrPath} is a relative URL, and no base URL is configured`, hint });
}

/** A browser launched with the project's options, and authenticated if a login flow is specified. */
export class AuthoringBrowser {
  readonly secrets = new Secrets();
  /** The project's base URL if `url` has the same origin, otherwise the origin of `url`. */
  readonly baseURL?: string;
  /** True if `url` has the same origin as the project's base URL. */
  readonly isProjectOrigin: boolean;
  private storageState: BrowserContextOptions['storageState'];

  private constructor(
    readonly project: Project,
    readonly url: URL,
    readonly browser: Browser,
  ) {
    const { baseURL, storageState } = project.defaultUseOptions;
    for (const name of project.listSecretNames()) this.secrets.addSecret(project.environment[name] ?? '');
    this.isProjectOrigin = URL.canParse(baseURL ?? '') && new URL(baseURL ?? '').origin === url.origin;
    this.baseURL = this.isProjectOrigin ? baseURL : url.origin === 'null' ? undefined : url.origin;
    this.storageState = typeof storageState === 'string' ? resolve(project.rootDir, storageState) : storageState;
  }

  /** The caller must dispose of the returned instance, for example with `await using`. */
  static async launchBrowser(project: Project, options: AuthoringBrowserOptions): Promise<AuthoringBrowser> {
    const url = resolveUrl(options.url, project.defaultUseOptions.baseURL);
    const loginFlow = options.session === undefined ? undefined : loadLoginFlow(project, options.session);
    // The authoring commands always run Chromium, to which another browser's launch options do not apply.
    const { channel, launchOptions } =
      getBrowserName(project.defaultUseOptions) === 'chromium' ? project.defaultUseOptions : {};
    const signalOptions = options.hasCustomSignalHandlers && {
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    };
    const browser = await launchBrowser({ channel, ...launchOptions, ...signalOptions, headless: !options.headed });
    await using cleanupStack = new AsyncDisposableStack();
    cleanupStack.use(browser);
    const authoringBrowser = new AuthoringBrowser(project, url, browser);
    if (loginFlow) authoringBrowser.storageState = await runLoginFlow(loginFlow, await authoringBrowser.createRunner());
    cleanupStack.move();
    return authoringBrowser;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.browser.close();
  }

  /**
   * Creates a runner for a page in a new browser context. `initFunctionName` is an export of the injected script that
   * runs before the application's scripts.
   */
  async createRunner(
    initFunctionName?: InitFunctionName,
    optionOverrides?: BrowserContextOptions,
    actorProvider?: ActorProvider,
  ): Promise<Runner> {
    const { project, baseURL, secrets } = this;
    const {
      registry,
      defaultUseOptions: { testIdAttribute },
    } = project;
    // A person who records a scenario sees the page in real time.
    const settings = { ...project.settings, ...(initFunctionName === 'startRecording' && { fastForward: false }) };
    const page = await this.openPage(initFunctionName, optionOverrides);
    const runner = await createRunner({ page, baseURL, settings, secrets, registry, testIdAttribute, actorProvider });
    // The recorder would record an overlay's steps as the user's.
    if (initFunctionName !== 'startRecording') addConfiguredOverlays(runner, project);
    return runner;
  }

  /** Creates a runner for the actors in `loginFlowsByActor`, after running the login flow of each that has one. */
  async createActorRunner(loginFlowsByActor: Map<string, string | undefined>): Promise<Runner> {
    const optionsByActor = new Map<string, BrowserContextOptions>();
    for (const [name, path] of loginFlowsByActor) {
      const storageState = path && (await runLoginFlow(loadLoginFlow(this.project, path), await this.createRunner()));
      optionsByActor.set(name, storageState ? { storageState } : {});
    }
    return this.createRunner(undefined, optionsByActor.values().next().value, {
      names: [...optionsByActor.keys()],
      openPage: async (name) => ({
        page: await this.openPage(undefined, optionsByActor.get(name)),
        baseURL: this.baseURL,
      }),
    });
  }

  private async openPage(initFunctionName?: InitFunctionName, optionOverrides?: BrowserContextOptions): Promise<Page> {
    const { project } = this;
    const context = await this.createContext(optionOverrides);
    const { testIdAttribute } = project.defaultUseOptions;
    // The recorder names targets before any task has run in their document.
    const statements = [
      script,
      `exported.setTestIdAttribute(${JSON.stringify(testIdAttribute)})`,
      initFunctionName ? `exported.${initFunctionName}()` : '',
    ];
    await installInjectedScript(context, () => 0, `(() => {${statements.join('\n')}})()`);
    return context.newPage();
  }

  /**
   * Returns the `open` step argument for `url`: without credentials, and relative if it has the application's origin.
   */
  formatOpenArgument(url: string): string {
    const sanitizedUrl = Object.assign(new URL(url), { username: '', password: '' });
    return sanitizedUrl.origin === this.url.origin && this.baseURL ? getRoute(sanitizedUrl.href) : sanitizedUrl.href;
  }

  private async createContext(optionOverrides?: BrowserContextOptions): Promise<BrowserContext> {
    const { baseURL, storageState } = this;
    const { contextOptions, ...useOptions } = this.project.defaultUseOptions;
    if (typeof storageState === 'string' && !existsSync(storageState)) {
      const hint = 'Run the tests that create the storage state file, or authenticate with --session FLOW.';
      throw new UsageError({ message: `The storage state file ${storageState} does not exist`, hint });
    }
    // Playwright ignores the keys of `useOptions` that are not browser context options.
    return this.browser.newContext({
      ...contextOptions,
      ...(useOptions as BrowserContextOptions),
      baseURL,
      storageState,
      ...optionOverrides,
    });
  }
}
