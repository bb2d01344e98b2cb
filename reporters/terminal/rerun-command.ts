import type { ScenarioResult } from '../../src/model/run-results.ts';

const MAX_LOCATION_COUNT = 8;

function quoteShellArgument(argument: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(argument)) return argument;
  return process.platform === 'win32'
    ? `"${argument.replaceAll('"', '""')}"`
    : `'${argument.replaceAll("'", "'\\''")}'`;
}

const removeDuplicates = (values: string[]): string[] => [...new Set(values)];

/**
 * Returns the command that reruns the failed `scenarios`. `--last-failed` is not used if `isMerge`, because it reads
 * state from the machine that ran the tests.
 */
export function formatRerunCommand(scenarios: ScenarioResult[], flags: string[], isMerge: boolean): string | undefined {
  const failedScenarios = scenarios.filter(({ status }) => status === 'failed');
  if (failedScenarios.length === 0) return undefined;
  const locations = removeDuplicates(failedScenarios.map(({ file, line }) => `${file}:${line}`));
  const projects = removeDuplicates(failedScenarios.map(({ project }) => project));
  const shouldFilterProjects = scenarios.some(({ project }) => !projects.includes(project)) && !projects.includes('');
  const selection = locations.length > MAX_LOCATION_COUNT && !isMerge ? ['--last-failed'] : locations;
  const commandArguments = [
    ...selection,
    ...(shouldFilterProjects ? projects.map((name) => `--project=${name}`) : []),
    ...flags,
  ];
  return `npx cortex-test ${commandArguments.map(quoteShellArgument).join(' ')}`;
}
