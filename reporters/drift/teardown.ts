import type { FullConfig } from '@playwright/test/reporter';
import { compareRunWithContracts } from '../../src/contracts/compare/compare-run.ts';
import type { Observation } from '../../src/contracts/observation.ts';
import { readContracts } from '../../src/contracts/store/contract-directory.ts';
import { TEARDOWN_DRIFT_ERROR } from '../../src/model/drift-report.ts';
import { formatDisplayPath } from '../../src/results/display-path.ts';
import { createChalk } from '../../src/results/terminal-text.ts';
import type { RunOptions } from '../../src/shared/run-options.ts';
import { formatChangeCounts } from './format.ts';
import { formatDriftReport } from './terminal.ts';

/**
 * Prints the drift of a run that does not use the cortex-test reporter. Throws, failing the run, if a change has at
 * least the `failOn` severity.
 */
export function reportDriftAtTeardown(observations: Observation[], options: RunOptions, { shard }: FullConfig): void {
  const { cwd, drift: overrides = [], failOn, filtered: isFiltered } = options;
  const contracts = readContracts(options.contracts);
  if (contracts.screens.length === 0) return;
  const stepSummaries = observations.map(({ stepSummaries }) => stepSummaries);
  for (const { source } of stepSummaries.flat()) if (source) source.file = formatDisplayPath(source.file, cwd);
  const comparisonContext = { contracts, getTestSteps: () => stepSummaries, overrides };
  const drift = compareRunWithContracts(observations, comparisonContext, {
    failOn,
    isWholeSuite: !isFiltered && !shard,
  });
  // Uses stderr because another reporter may write JSON or JUnit output to stdout.
  process.stderr.write(`\n${formatDriftReport(drift, createChalk(false))}\n`);
  const message = `${TEARDOWN_DRIFT_ERROR}: ${formatChangeCounts(drift)}`;
  if (drift.failed) throw Object.assign(new Error(message), { stack: `Error: ${message}` });
}
