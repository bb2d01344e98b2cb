import type {
  FullConfig,
  FullResult,
  Reporter,
  Suite,
  TestCase,
  TestError,
  TestResult,
} from '@playwright/test/reporter';
import { getRunConfig } from '../src/config/run-config.ts';
import { TEARDOWN_DRIFT_ERROR } from '../src/model/drift-report.ts';
import { listMergedShardMetadata } from '../src/results/shard-metadata.ts';
import { sanitizeLines } from '../src/results/terminal-text.ts';
import { UsageError } from '../src/shared/diagnostics.ts';
import type { RunOptions } from '../src/shared/run-options.ts';
import { hasAttemptFailed } from './attempt.ts';
import { removeDuplicateCodeFrames, setYamlSuiteTitles } from './built-in-reporters.ts';
import { formatRunError } from './format-error.ts';
import { addShardMetadata, assertBlobFormat, hasBlobReporter, validateShards } from './merge/shards.ts';
import { resolveRunOptions } from './options.ts';
import { createScenarioResult } from './scenario-result.ts';
import { TerminalOutput } from './terminal/terminal-output.ts';
import type { ReporterRun } from './types.ts';

interface ReporterOptions {
  /** Set by `cortex-test report`. These CLI options override the options recorded in the blob reports. */
  merge?: Partial<RunOptions>;
}

/** The Playwright reporter that produces the terminal output, the report directory and the exit code. */
export default class CortexReporter implements Reporter {
  private readonly isListMode = getRunConfig().isListing;
  private readonly errors: string[] = [];
  private readonly mergeOptions: ReporterOptions['merge'];
  private run?: ReporterRun;
  /** True if a merged blob report failed on drift. The merge evaluates drift again with its own options. */
  private hasTeardownDrift = false;

  constructor({ merge: mergeOptions }: ReporterOptions = {}) {
    this.mergeOptions = mergeOptions;
  }

  /** False under `--list`: Playwright prints the test list only if no reporter writes to stdio. */
  printsToStdio(): boolean {
    return !this.isListMode;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    setYamlSuiteTitles(suite, config);
    if (this.isListMode) return;
    const options = resolveRunOptions(config, this.mergeOptions);
    const shardMetadata = listMergedShardMetadata(config.metadata);
    assertBlobFormat(shardMetadata);
    const isMerge = shardMetadata.length > 0 || this.mergeOptions !== undefined;
    this.errors.push(...validateShards(shardMetadata));
    const terminal = new TerminalOutput(config, suite.allTests().length, isMerge);
    this.run = { config, suite, options, terminal, isMerge, errors: this.errors };
    if (hasBlobReporter(config) && !isMerge) addShardMetadata(config, suite, options.cwd);
  }

  onStdOut(chunk: string | Buffer): void {
    this.run?.terminal.forwardOutput(chunk);
  }

  onStdErr(chunk: string | Buffer): void {
    this.run?.terminal.forwardOutput(chunk, process.stderr);
  }

  onError(error: TestError): void {
    const text = formatRunError(error);
    if (this.isListMode) process.stderr.write(`${sanitizeLines(text)}\n`);
    if (text.startsWith(TEARDOWN_DRIFT_ERROR)) this.hasTeardownDrift = true;
    else this.errors.push(text);
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    removeDuplicateCodeFrames(result);
    if (!this.run || (hasAttemptFailed(test, result) && result.retry < test.retries)) return;
    this.run.terminal.printScenarioResult(createScenarioResult(test, this.run));
  }

  async onEnd(fullResult: FullResult): Promise<{ status: FullResult['status'] } | undefined> {
    if (!this.run) return undefined;
    const { finishRun } = await import('./finish-run.ts');
    try {
      // A blob does not record `failOnFlakyTests`, so a flaky test may be a second cause of its failure.
      const isDriftOnlyCause =
        this.hasTeardownDrift && this.run.suite.allTests().every((test) => test.outcome() !== 'flaky');
      const status = isDriftOnlyCause && fullResult.status === 'failed' ? 'passed' : fullResult.status;
      const { exitCode } = await finishRun(this.run, { ...fullResult, status });
      return exitCode !== 0 && fullResult.status === 'passed' ? { status: 'failed' } : undefined;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const { formatDiagnostics } = await import('../src/results/format-errors.ts');
      this.run.terminal.printSummary(
        formatDiagnostics(error.diagnostics, { color: this.run.terminal.chalk.level > 0 }),
      );
      return { status: 'failed' };
    }
  }
}
