import type { ChalkInstance } from 'chalk';
import type { ScenarioResult } from '../../src/model/run-results.ts';
import { sanitizeLine } from '../../src/results/terminal-text.ts';

export const STATUS_STYLES = {
  failed: { symbol: '✘', color: 'red' },
  flaky: { symbol: '±', color: 'yellow' },
  passed: { symbol: '✓', color: 'green' },
  skipped: { symbol: '-', color: 'dim' },
  retried: { symbol: '↻', color: 'dim' },
  interrupted: { symbol: '-', color: 'dim' },
} as const;

export function formatScenarioHeading(
  { status, name, project, file, line }: ScenarioResult,
  chalk: ChalkInstance,
): string {
  const { symbol, color } = STATUS_STYLES[status];
  const location = `${file}:${line}${project ? ` [${project}]` : ''}`;
  return `${chalk[color](symbol)} ${sanitizeLine(name)}  ${chalk.dim(sanitizeLine(location))}`;
}
