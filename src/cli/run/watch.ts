import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { watch as watchFiles } from 'chokidar';
import { Project } from '../../config/project.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import { sanitizeLine } from '../../results/terminal-text.ts';
import { isWithinPath, type PathFilter } from '../../scenario/select.ts';
import { EXIT_CODES } from '../../shared/diagnostics.ts';
import { printError } from '../print-error.ts';
import { applyPathFilters, listGlobalInputFiles, listInputFiles } from './affected-files.ts';
import { STOP_SIGNALS } from './process-messages.ts';

const TEST_FILE_PATTERN = /\.(spec|test)\.[cm]?[jt]sx?$/;
const IGNORED_NAME_PATTERN = /^(node_modules|test-results|playwright-report|blob-report|\.(?!env$).*)$/;
/** Debounces file events, since an editor saves with several writes and a checkout changes many files. */
const DEBOUNCE_MS = 80;

/** Each function starts a run and resolves to its exit code. */
interface WatchedRuns {
  runSelection(): Promise<number>;
  runChangedPaths(paths: PathFilter[]): Promise<number>;
}

class ChangeTracker {
  private readonly inputsByScenarioFile = new Map<string, string[]>();
  private readonly pendingFiles = new Set<string>();
  private onFileChanged?: () => void;

  constructor(
    private project: Project,
    private readonly paths: PathFilter[],
    private readonly configFile?: string,
  ) {}

  recordChange(file: string): void {
    this.pendingFiles.add(file);
    this.onFileChanged?.();
  }

  /** Indexes the input files of each scenario file in `files`, and returns the source files that they load. */
  indexInputFiles(files = this.project.listScenarioFiles(this.paths)): string[] {
    for (const file of files) this.inputsByScenarioFile.set(file, listInputFiles(file, this.project.loader));
    return files.flatMap((file) => this.project.loader.loadFile(file).files);
  }

  /** Waits for a file change that affects at least one test. `scenarioFiles` is omitted if it affects all tests. */
  async waitForChange(): Promise<{ changedFiles: string[]; paths: PathFilter[]; scenarioFiles?: string[] }> {
    for (;;) {
      if (this.pendingFiles.size === 0)
        await new Promise<void>((resolve) => {
          this.onFileChanged = resolve;
        });
      await sleep(DEBOUNCE_MS);
      const changedFiles = new Set(this.pendingFiles);
      this.pendingFiles.clear();
      this.project = new Project(this.project.config, this.project.runConfig);
      if (listGlobalInputFiles(this.project, this.configFile).some((file) => changedFiles.has(file))) {
        return { changedFiles: [...changedFiles], paths: this.paths };
      }
      const scenarioFiles = this.project
        .listScenarioFiles(this.paths)
        .filter((file) =>
          (this.inputsByScenarioFile.get(file) ?? [file]).some((inputFile) => changedFiles.has(inputFile)),
        );
      const testFiles = [...changedFiles].filter((file) => TEST_FILE_PATTERN.test(file));
      const paths = applyPathFilters([...scenarioFiles, ...testFiles], this.paths).filter(({ path }) =>
        existsSync(path),
      );
      if (paths.length > 0) return { changedFiles: [...changedFiles], paths, scenarioFiles };
    }
  }
}

/** Runs the tests, then reruns those affected by each file change until the process is interrupted. */
export async function watchAndRunTests(
  project: Project,
  paths: PathFilter[],
  configFile: string | undefined,
  { runSelection, runChangedPaths }: WatchedRuns,
): Promise<never> {
  const { rootDir, settings } = project;
  const changeTracker = new ChangeTracker(project, paths, configFile);
  let runPromise: Promise<number> | undefined;
  for (const signal of STOP_SIGNALS) {
    // An active run also receives the signal, so the process exits after that run's teardown.
    process.on(signal, () => void Promise.resolve(runPromise).then(() => process.exit(EXIT_CODES.interrupted)));
  }
  const isIgnoredPath = (path: string): boolean =>
    path === settings.reportDir || (path !== rootDir && IGNORED_NAME_PATTERN.test(basename(path)));
  const filterExternalFiles = (files: string[]): string[] => files.filter((file) => !isWithinPath(file, rootDir));
  const watcher = watchFiles([rootDir, ...filterExternalFiles(changeTracker.indexInputFiles())], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: isIgnoredPath,
  });
  await once(watcher, 'ready');
  watcher.on('all', (_event, file) => changeTracker.recordChange(file));
  runPromise = runSelection().catch(printError);
  for (;;) {
    await runPromise;
    // Lets a pending signal handler exit before the message is printed.
    await setImmediate();
    console.log('\nWatching for changes. Press Ctrl-C to stop.');
    const change = await changeTracker.waitForChange();
    const savedPaths = change.changedFiles.slice(0, 3).map((file) => formatDisplayPath(file, process.cwd()));
    console.log(`\nSaved: ${sanitizeLine(savedPaths.join(', '))}\n`);
    runPromise = runChangedPaths(change.paths).catch(printError);
    watcher.add(filterExternalFiles(changeTracker.indexInputFiles(change.scenarioFiles)));
  }
}
