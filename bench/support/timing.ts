export interface Statistics {
  median: number;
  min: number;
  max: number;
}

export function summarizeValues(values: number[]): Statistics {
  const sortedValues = values.toSorted((left, right) => left - right);
  const getValue = (index: number): number => sortedValues.at(index) ?? Number.NaN;
  const middleIndex = (sortedValues.length - 1) / 2;
  const median = (getValue(Math.floor(middleIndex)) + getValue(Math.ceil(middleIndex))) / 2;
  return { median, min: getValue(0), max: getValue(-1) };
}

export function summarizeDurations(runs: { durationMs: number }[]): Statistics {
  return summarizeValues(runs.map(({ durationMs }) => durationMs));
}

export function computeDurationRatio(runs: { durationMs: number }[], baselineRuns: { durationMs: number }[]): number {
  return summarizeDurations(runs).median / summarizeDurations(baselineRuns).median;
}

export async function measureDurationMs(runTask: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await runTask();
  return performance.now() - startMs;
}

export function createRange(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/**
 * Calls each of `tasks` `runCount` times. The order is reversed on odd runs, so that CPU speed variation does not bias
 * the results.
 */
export async function runTasksAlternately<Name extends string, Result>(
  tasks: Record<Name, () => Promise<Result>>,
  runCount: number,
): Promise<Record<Name, Result[]>> {
  const names = Object.keys(tasks) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as Result[]])) as Record<Name, Result[]>;
  for (const runIndex of createRange(runCount)) {
    for (const name of runIndex % 2 ? names.toReversed() : names) results[name].push(await tasks[name]());
  }
  return results;
}
