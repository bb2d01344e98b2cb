import chalk from 'chalk';
import { type Statistics, summarizeValues } from './timing.ts';

interface FigureOptions {
  formatValue?: (value: number) => string;
  max?: number;
  min?: number;
}

const formatMs = (durationMs: number): string =>
  Math.abs(durationMs) >= 1000
    ? `${(durationMs / 1000).toFixed(2)} s`
    : `${durationMs.toFixed(Math.abs(durationMs) < 10 ? 1 : 0)} ms`;
export const formatMb = (sizeMb: number): string => `${Math.round(sizeMb)} MB`;
export const formatRatio = (ratio: number): string => `${ratio.toFixed(2)}x`;

/** Prints `metric` and its `max` or `min` target. A missed target does not fail the benchmark. */
export function printMetric(
  label: string,
  metric: number | Statistics,
  { formatValue = formatMs, max, min }: FigureOptions = {},
): void {
  const statistics = typeof metric === 'number' ? summarizeValues([metric]) : metric;
  const range =
    statistics.min === statistics.max ? '' : ` (${formatValue(statistics.min)} to ${formatValue(statistics.max)})`;
  const line = `  ${label.padEnd(52)} ${formatValue(statistics.median)}${range}`;
  const targetValue = max ?? min;
  if (targetValue === undefined) {
    console.log(line);
    return;
  }
  const isMet = max === undefined ? statistics.median >= targetValue : statistics.median <= targetValue;
  const target = `${max === undefined ? 'at least' : 'at most'} ${formatValue(targetValue)}`;
  console.log(`${line.padEnd(86)} target ${target}: ${isMet ? chalk.green('met') : chalk.red('MISSED')}`);
}
