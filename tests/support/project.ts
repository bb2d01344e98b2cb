// Temporary projects, loopback servers and CLI processes for end-to-end tests. Requires a build in dist/.
import { type ChildProcess, spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { afterAll } from 'vitest';
import type { RunResults, ScenarioResult } from '../../src/model/run-results.ts';

export const REPOSITORY_ROOT = resolve(import.meta.dirname, '..', '..');
export const CLI_PATH = join(REPOSITORY_ROOT, 'dist', 'cli.js');
export const PLAYWRIGHT_CLI_PATH = createRequire(import.meta.url).resolve('@playwright/test/cli');

const cleanupCallbacks: (() => void)[] = [];
afterAll(() => {
  for (const runCleanup of cleanupCallbacks.splice(0)) runCleanup();
});

const CONTENT_TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
};

/** Maps a path, or a method and path such as `POST /path`, to a response body or a handler. `*` is the fallback. */
export type PageRoutes = Record<string, string | RequestListener>;

/**
 * Serves `pages` on loopback until the test file ends. Mutations of `pages` apply to later requests. `requests` logs
 * each request as `GET /path`.
 */
export async function servePages(pages: PageRoutes) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    requests.push(`${request.method} ${pathname}`);
    const page = pages[`${request.method} ${pathname}`] ?? pages[pathname] ?? pages['*'];
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page === undefined ? 404 : 200, {
      'content-type': `${CONTENT_TYPES[extname(pathname)] ?? 'text/html'}; charset=utf-8`,
    });
    response.end(page ?? 'Not found');
  });
  await new Promise<void>((resolvePromise) => server.listen(0, '127.0.0.1', resolvePromise));
  const closeServer = () => void server.close().closeAllConnections();
  cleanupCallbacks.push(closeServer);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, pages, requests, close: closeServer };
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Interleaved stdout and stderr. */
  output: string;
  /**
   * Parsed cortex-report/results.json. The getter throws an error that includes `output` if the file does not exist.
   */
  readonly results: RunResults;
  /** Returns the result of the scenario `name`. Throws unless exactly one scenario has that name. */
  getScenario(name: string): ScenarioResult;
}

export interface CliOptions {
  env?: Record<string, string | undefined>;
  /** Path of the script to run instead of `CLI_PATH`, such as `PLAYWRIGHT_CLI_PATH`. */
  script?: string;
}

type FileContents = Record<string, string | Uint8Array>;

export class TestProject {
  readonly directory = realpathSync(mkdtempSync(join(tmpdir(), 'cortex-project-')));

  getPath(relativePath: string) {
    return join(this.directory, relativePath);
  }

  writeFiles(files: FileContents) {
    for (const [relativePath, content] of Object.entries(files)) {
      mkdirSync(dirname(this.getPath(relativePath)), { recursive: true });
      writeFileSync(this.getPath(relativePath), content);
    }
  }

  readFile(relativePath: string) {
    return readFileSync(this.getPath(relativePath), 'utf8');
  }

  hasFile(relativePath: string) {
    return existsSync(this.getPath(relativePath));
  }

  /** Lists the files under `directory` recursively, relative to the project root. Skips symbolic links. */
  listFiles(directory = '.'): string[] {
    return readdirSync(this.getPath(directory), { withFileTypes: true }).flatMap((entry) => {
      const relativePath = relative(this.directory, join(this.getPath(directory), entry.name)).replaceAll('\\', '/');
      return entry.isDirectory() ? this.listFiles(relativePath) : entry.isFile() ? [relativePath] : [];
    });
  }

  /**
   * Starts the CLI with `args` and does not wait for it. `getOutput()` returns the output so far, and `resultPromise`
   * resolves on exit.
   */
  startCli(args: string[], { env, script = CLI_PATH }: CliOptions = {}) {
    const child: ChildProcess = spawn(process.execPath, [script, ...args], {
      cwd: this.directory,
      env: {
        ...process.env,
        CI: undefined,
        GITHUB_ACTIONS: undefined,
        FORCE_COLOR: undefined,
        NO_COLOR: undefined,
        ...env,
      },
    });
    cleanupCallbacks.unshift(() => child.kill());
    const capturedOutput = { stdout: '', stderr: '', output: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        capturedOutput[stream] += text;
        capturedOutput.output += text;
      });
    }
    const resultPromise = new Promise<CliResult>((resolvePromise) =>
      child.on('close', (code) => resolvePromise(this.createCliResult(code, capturedOutput))),
    );
    return { child, resultPromise, getOutput: () => capturedOutput.output };
  }

  /** Runs the CLI with `args` and waits for it to exit. */
  runCli(args: string[], options?: CliOptions) {
    return this.startCli(args, options).resultPromise;
  }

  /** Runs the scenarios against `baseUrl`, with one worker and a 2 s step timeout unless `args` overrides them. */
  runScenarios(baseUrl: string, args: string[] = [], options?: CliOptions) {
    const command = args[0] === 'snapshot' ? args.slice(0, 1) : [];
    const defaultFlags = ['--base-url', baseUrl, '--workers', '1', '--step-timeout', '2s'];
    return this.runCli([...command, ...defaultFlags, ...args.slice(command.length)], options);
  }

  private createCliResult(
    code: number | null,
    capturedOutput: Pick<CliResult, 'stdout' | 'stderr' | 'output'>,
  ): CliResult {
    const resultsJson = this.hasFile('cortex-report/results.json')
      ? this.readFile('cortex-report/results.json')
      : undefined;
    const parseResults = (): RunResults => {
      if (resultsJson === undefined)
        throw new Error(`The CLI exited with code ${code} and did not write results.json:\n${capturedOutput.output}`);
      return JSON.parse(resultsJson);
    };
    const getScenario = (name: string) => {
      const matches = parseResults().scenarios.filter((scenario) => scenario.name === name);
      if (matches.length !== 1)
        throw new Error(`Expected 1 scenario named "${name}", found ${matches.length}:\n${capturedOutput.output}`);
      return matches[0] as ScenarioResult;
    };
    return Object.defineProperty({ code, ...capturedOutput, getScenario }, 'results', {
      get: parseResults,
    }) as CliResult;
  }
}

/**
 * Creates a project with `files` in a temporary directory that is deleted when the test file ends. If `installed` is
 * true, links cortex-test and Playwright into its node_modules, which a configuration file requires.
 */
export function createProject(
  files: FileContents = {},
  { installed = Object.keys(files).some((relativePath) => relativePath.includes('playwright.config.')) } = {},
) {
  const project = new TestProject();
  cleanupCallbacks.push(() => rmSync(project.directory, { recursive: true, force: true, maxRetries: 3 }));
  project.writeFiles(files);
  if (installed) {
    mkdirSync(project.getPath('node_modules/@playwright'), { recursive: true });
    symlinkSync(REPOSITORY_ROOT, project.getPath('node_modules/cortex-test'), 'junction');
    symlinkSync(
      join(REPOSITORY_ROOT, 'node_modules/@playwright/test'),
      project.getPath('node_modules/@playwright/test'),
      'junction',
    );
  }
  return project;
}
