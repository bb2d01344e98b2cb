import type { TestCase } from '@playwright/test/reporter';
import { compareRunWithContracts } from '../../src/contracts/compare/compare-run.ts';
import { diffContracts } from '../../src/contracts/compare/diff-contracts.ts';
import { computeCoverage } from '../../src/contracts/coverage.ts';
import { readContracts } from '../../src/contracts/store/contract-directory.ts';
import type { DirectoryUpdate } from '../../src/contracts/store/directory-update.ts';
import type { DriftChange, DriftReport } from '../../src/model/drift-report.ts';
import type { RunResults, ScenarioResult } from '../../src/model/run-results.ts';
import { EXIT_CODES } from '../../src/shared/diagnostics.ts';
import type { ReporterRun, RunReport } from '../types.ts';
import { readObservations } from './observations.ts';
import { takeSnapshot } from './snapshot.ts';

/**
 * Sets `failure.hint` of each scenario that failed at a step affected by one of `changes`, and sets `failed` on that
 * entry of `change.affects`.
 */
function attributeFailuresToDrift(changes: DriftChange[], scenarios: ScenarioResult[]): void {
  const changesByPosition = Map.groupBy(
    changes.flatMap((change) => change.affects.map((affectedStep) => ({ change, affectedStep }))),
    ({ affectedStep }) => `${affectedStep.file}:${affectedStep.line}`,
  );
  for (const { failure } of scenarios) {
    const causes = failure && changesByPosition.get(`${failure.file}:${failure.line}`);
    if (!causes) continue;
    for (const { affectedStep } of causes) affectedStep.failed = true;
    const reasons = causes.map(
      ({ change }) => `This failed because of contract drift (${change.rule}): ${change.message}.`,
    );
    // Overwrites any closest-match suggestion, which may contradict the known cause.
    failure.hint = reasons.join('\n');
  }
}

export interface ContractEvaluation extends Pick<RunReport, 'drift' | 'coverage'> {
  /** The staged files of a snapshot. The caller commits or discards them. */
  update?: DirectoryUpdate;
}

/**
 * Compares a finished run with the contracts, or stages new contracts for `snapshot`. Updates `results.exitCode` and
 * the failure hints.
 */
export function evaluateContracts(
  tests: Map<ScenarioResult, TestCase>,
  results: RunResults,
  run: ReporterRun,
): ContractEvaluation {
  const { command, contracts: contractsDirectory, drift: overrides = [], failOn, filtered: isFiltered } = run.options;
  const baseline = readContracts(contractsDirectory);
  if (command !== 'snapshot' && baseline.screens.length === 0) return {};
  const observations = [...tests].flatMap(([scenario, test]) => readObservations(scenario, test, run));
  const stepSummaries = observations.map(({ stepSummaries }) => stepSummaries);
  const comparisonContext = { contracts: baseline, getTestSteps: () => stepSummaries, overrides };
  const snapshot = command === 'snapshot' ? takeSnapshot(baseline, observations, results, run) : undefined;
  const drift: DriftReport = snapshot
    ? {
        version: 1,
        changes: diffContracts(snapshot.contracts, comparisonContext),
        compared: snapshot.update !== undefined,
        failed: false,
        snapshot: true,
        notes: snapshot.notes,
      }
    : compareRunWithContracts(observations, comparisonContext, {
        failOn,
        isWholeSuite: !isFiltered && !run.config.shard,
      });
  attributeFailuresToDrift(drift.changes, results.scenarios);
  if (drift.failed && results.exitCode === EXIT_CODES.passed) results.exitCode = EXIT_CODES.failed;

  const visitedScreenIds = new Set(observations.flatMap(({ views }) => Object.values(views).map(({ id }) => id)));
  const currentContracts = snapshot?.contracts ?? baseline;
  const coverage =
    currentContracts.screens.length > 0
      ? computeCoverage(currentContracts, stepSummaries, visitedScreenIds)
      : undefined;
  return { drift, coverage, update: snapshot?.update };
}
