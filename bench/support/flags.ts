import { parseArgs } from 'node:util';

export interface BenchmarkFlags {
  isQuick: boolean;
  runCount: number;
  suite?: string[];
  only?: string;
  snapshots?: string;
  scenarios?: string;
}

/** Parses the flags of all benchmarks, because one command line may run several. `--quick` implies one run. */
export function parseBenchmarkFlags(defaultRunCount = 3): BenchmarkFlags {
  const { values } = parseArgs({
    options: {
      quick: { type: 'boolean', default: false },
      runs: { type: 'string' },
      suite: { type: 'string', multiple: true },
      only: { type: 'string' },
      snapshots: { type: 'string' },
      scenarios: { type: 'string' },
    },
  });
  const runCount = Number(values.runs ?? (values.quick ? 1 : defaultRunCount));
  if (!Number.isInteger(runCount) || runCount < 1) {
    throw new Error(`--runs must be a positive integer, not "${values.runs}".`);
  }
  return { ...values, isQuick: values.quick, runCount };
}
