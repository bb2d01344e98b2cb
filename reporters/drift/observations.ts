import { resolve } from 'node:path';
import type { TestCase } from '@playwright/test/reporter';
import type { TestIdentity } from '../../src/contracts/contracts.ts';
import { OBSERVATION_ATTACHMENT, type Observation, type ObservationPayload } from '../../src/contracts/observation.ts';
import type { ScenarioResult } from '../../src/model/run-results.ts';
import { formatDisplayPath } from '../../src/results/display-path.ts';
import { readAttachment } from '../attempt.ts';
import { createTestPathResolver } from '../merge/paths.ts';
import type { ReporterRun } from '../types.ts';

export function getTestIdentity({ project, file, name }: ScenarioResult, { options }: ReporterRun): TestIdentity {
  return { project, file: formatDisplayPath(resolve(options.cwd, file), options.rootDir), title: name };
}

/**
 * Returns the observation of the last attempt of `test`, with source paths relative to `cwd`. Empty if the test was
 * skipped or has no observation attachment.
 */
export function readObservations(scenario: ScenarioResult, test: TestCase, run: ReporterRun): Observation[] {
  const result = test.results.at(-1);
  const json = result && readAttachment(result, OBSERVATION_ATTACHMENT);
  if (!json || scenario.status === 'skipped') return [];
  const { cwd } = run.options;
  const { resolveLocalPath } = createTestPathResolver(test, run.config, cwd);
  const observation: ObservationPayload = JSON.parse(json.toString());
  for (const { source } of observation.stepSummaries)
    if (source) source.file = formatDisplayPath(resolveLocalPath(source.file), cwd);
  return [{ ...observation, ...getTestIdentity(scenario, run), passed: result.status === 'passed' }];
}
