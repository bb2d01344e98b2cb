import type { Contracts } from '../../src/contracts/contracts.ts';
import type { Observation } from '../../src/contracts/observation.ts';
import { applyObservations } from '../../src/contracts/snapshot.ts';
import { type ContractFileChanges, stageContracts } from '../../src/contracts/store/contract-directory.ts';
import type { DirectoryUpdate } from '../../src/contracts/store/directory-update.ts';
import { RECORD_FILE } from '../../src/contracts/store/record-file.ts';
import { countScenariosByStatus, type RunResults } from '../../src/model/run-results.ts';
import { formatDisplayPath } from '../../src/results/display-path.ts';
import { formatCount } from '../../src/shared/text.ts';
import { hasBlobReporter } from '../merge/shards.ts';
import { FILE_SYSTEM_ERROR_PATTERN } from '../results.ts';
import type { ReporterRun } from '../types.ts';
import { classifyMissingTests } from './deleted-tests.ts';

function formatFileChanges(fileChanges: ContractFileChanges, directory: string): string {
  const summaries = (['added', 'changed', 'deleted'] as const).flatMap((changeKind) => {
    const fileNames = fileChanges[changeKind].filter((fileName) => fileName !== RECORD_FILE);
    return fileNames.length > 0
      ? `${changeKind} ${fileNames.length > 6 ? formatCount(fileNames.length, 'file') : fileNames.join(', ')}`
      : [];
  });
  if (summaries.length > 0) return `In ${directory}: ${summaries.join('; ')}.`;
  return fileChanges.changed.length + fileChanges.added.length > 0
    ? `In ${directory}: only ${RECORD_FILE} changed.`
    : `${directory} is up to date.`;
}

/**
 * Stages the observations of the passed tests. The returned `contracts` reflect the state after `update` is committed.
 */
export function takeSnapshot(
  baseline: Contracts,
  observations: Observation[],
  results: RunResults,
  run: ReporterRun,
): { contracts: Contracts; notes: string[]; update?: DirectoryUpdate } {
  const { options, config } = run;
  const createSkippedResult = (reason: string): ReturnType<typeof takeSnapshot> => ({
    contracts: baseline,
    notes: [`No contract was written: ${reason}.`],
  });
  if (results.interrupted) return createSkippedResult('the run was interrupted');
  if (results.errors.some((error) => FILE_SYSTEM_ERROR_PATTERN.test(error)))
    return createSkippedResult('the run had a write error');
  if (config.shard && hasBlobReporter(config))
    return createSkippedResult('"cortex-test report" writes them when it merges the shards');
  if (!observations.some(({ passed, checkpoints }) => passed && checkpoints.length > 0)) {
    return createSkippedResult('no passed test observed a page');
  }
  const { deletedTests, excludedCount } = classifyMissingTests(baseline.tests, results, run);
  const contracts = applyObservations(baseline, observations, (test) => deletedTests.has(test));
  const update = stageContracts(options.contracts, contracts);
  const { failed: failedCount } = countScenariosByStatus(results.scenarios);
  const notes = [formatFileChanges(update.fileChanges, `${formatDisplayPath(options.contracts, options.cwd)}/`)];
  if (failedCount > 0)
    notes.push(
      `${formatCount(failedCount, 'scenario')} failed, so the contracts that only they observed are unchanged.`,
    );
  if (excludedCount > 0) {
    notes.push(
      `Kept the contracts of ${formatCount(excludedCount, 'recorded test')} that this configuration did not run. To remove them, delete the generated files and take a new snapshot.`,
    );
  }
  return { contracts, notes, update };
}
