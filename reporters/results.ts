import type { FullResult } from '@playwright/test/reporter';
import type { RunResults, ScenarioResult } from '../src/model/run-results.ts';
import { EXIT_CODES } from '../src/shared/diagnostics.ts';

// Reporters receive errors as text only, so errors are classified by message.
const ENVIRONMENT_ERROR_PATTERN = /^EnvironmentError: |\b(?:config|projects\[.*\])\.webServer\b/;
/** Matches a file system error, such as another reporter's failure to write its output file. */
export const FILE_SYSTEM_ERROR_PATTERN = /^E[A-Z]+: [^,]+, (?:open|mkdir|write|rename)\b/;
const ERROR_NAME_PREFIX_PATTERN = /^(Environment|Usage)Error: /;

const compareStrings = (left: string, right: string): number => Number(left > right) - Number(left < right);

/** Defines a sort order that is independent of worker and shard assignment. */
function compareScenarios(left: ScenarioResult, right: ScenarioResult): number {
  return (
    compareStrings(left.file, right.file) ||
    left.line - right.line ||
    compareStrings(left.project, right.project) ||
    compareStrings(left.name, right.name) ||
    compareStrings(left.id, right.id)
  );
}

export function createResults(scenarios: ScenarioResult[], fullResult: FullResult, errors: string[]): RunResults {
  const environmentErrors = scenarios.flatMap(({ failure }) =>
    failure?.kind === 'environment' ? [failure.message] : [],
  );
  const hasEnvironmentError =
    environmentErrors.length > 0 ||
    errors.some((error) => ENVIRONMENT_ERROR_PATTERN.test(error) || FILE_SYSTEM_ERROR_PATTERN.test(error));
  const hasFailure =
    fullResult.status !== 'passed' || errors.length > 0 || scenarios.some(({ status }) => status === 'failed');
  // An empty `scenarios` means that a test file failed to load or that the filters matched no test.
  const failureExitCode = scenarios.length === 0 ? EXIT_CODES.usage : EXIT_CODES.failed;
  return {
    version: 1,
    exitCode: hasEnvironmentError ? EXIT_CODES.environment : hasFailure ? failureExitCode : EXIT_CODES.passed,
    startedAt: fullResult.startTime.toISOString(),
    durationMs: Math.round(fullResult.duration),
    interrupted: fullResult.status === 'interrupted',
    errors: [
      ...new Set([
        ...environmentErrors.slice(0, 1),
        ...errors.map((error) => error.replace(ERROR_NAME_PREFIX_PATTERN, '')),
      ]),
    ],
    scenarios: scenarios.toSorted(compareScenarios),
  };
}
