import type { FullConfig } from '@playwright/test/reporter';
import type { ChalkInstance } from 'chalk';
import type { ScenarioResult } from '../../src/model/run-results.ts';
import { createChalk, indentLines, sanitizeLine, shouldUseColor } from '../../src/results/terminal-text.ts';
import { formatDuration } from '../../src/shared/duration.ts';
import { formatCount } from '../../src/shared/text.ts';
import { getOutputStream, hasProgressReporter } from '../built-in-reporters.ts';
import { formatScenarioHeading } from './scenario-heading.ts';

const ERASE_LINE_SEQUENCE = '\r\u001b[2K';

/** Prints one line per finished scenario, a progress counter below them on a TTY, and the summary. */
export class TerminalOutput {
  readonly chalk: ChalkInstance;
  private readonly stream: NodeJS.WriteStream;
  readonly shouldPrintProgress: boolean;
  private readonly totalCount: number;
  private readonly isQuiet: boolean;
  private isCounterEnabled: boolean;
  private isCounterVisible = false;
  private finishedCount = 0;
  private failedCount = 0;

  constructor(config: FullConfig, totalCount: number, isMerge: boolean) {
    this.stream = getOutputStream(config);
    this.chalk = createChalk(shouldUseColor(this.stream));
    this.shouldPrintProgress = !hasProgressReporter(config);
    this.isCounterEnabled = this.shouldPrintProgress && Boolean(this.stream.isTTY) && this.chalk.level > 0;
    this.isQuiet = config.quiet;
    this.totalCount = totalCount;
    if (this.shouldPrintProgress && totalCount > 0)
      this.printLine(`${isMerge ? 'Merging' : 'Running'} ${formatCount(totalCount, 'scenario')}\n`);
  }

  /** Writes `chunk`, the output of a test or a web server, to `stream`. */
  forwardOutput(chunk: string | Buffer, stream = this.stream): void {
    if (!this.shouldPrintProgress || this.isQuiet) return;
    this.eraseProgressCounter();
    stream.write(chunk);
  }

  printScenarioResult(scenario: ScenarioResult): void {
    this.finishedCount += 1;
    if (scenario.status === 'failed') this.failedCount += 1;
    if (!this.shouldPrintProgress || scenario.failure?.kind === 'environment') return;
    const detail = scenario.status === 'skipped' ? (scenario.skipReason ?? '') : formatDuration(scenario.durationMs);
    const warnings = scenario.warnings.map(
      (warning) => `\n    ${this.chalk.yellow('warning:')} ${sanitizeLine(warning)}`,
    );
    this.printLine(
      `  ${formatScenarioHeading(scenario, this.chalk)} ${this.chalk.dim(sanitizeLine(detail))}${warnings.join('')}`,
    );
  }

  printSummary(summary: string): void {
    this.isCounterEnabled = false;
    this.printLine(`\n${indentLines(summary)}`);
  }

  private printLine(text: string): void {
    const counterText = `  ${this.finishedCount}/${this.totalCount}${this.failedCount > 0 ? this.chalk.red(`, ${this.failedCount} failed`) : ''}`;
    this.eraseProgressCounter();
    this.stream.write(`${text}\n${this.isCounterEnabled ? counterText : ''}`);
    this.isCounterVisible = this.isCounterEnabled;
  }

  private eraseProgressCounter(): void {
    if (this.isCounterVisible) this.stream.write(ERASE_LINE_SEQUENCE);
    this.isCounterVisible = false;
  }
}
