import { formatDiagnostics } from '../../results/format-errors.ts';
import { shouldUseColor } from '../../results/terminal-text.ts';
import { isFlowFile } from '../../scenario/files.ts';
import { sortDiagnostics } from '../../scenario/scenario-loader.ts';
import { isWithinPath } from '../../scenario/select.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import { formatCount } from '../../shared/text.ts';
import type { ProjectFlags } from '../flags.ts';
import { loadProject } from '../load-project.ts';
import { createNoScenariosError, resolvePathFilters } from '../path-filters.ts';
import { validateScenarioFiles } from '../project-diagnostics.ts';
import { checkAgainstContracts, type FixFlags } from './check-contracts.ts';

export async function checkProject(args: string[], flags: ProjectFlags & FixFlags): Promise<void> {
  const pathFilters = resolvePathFilters(args);
  const project = await loadProject(flags);
  const scenarioFiles = project.listScenarioFiles(pathFilters);
  const fileDiagnostics = validateScenarioFiles(project, scenarioFiles);
  const loadedFiles = scenarioFiles.map((file) => project.loader.loadFile(file));
  const flowFiles = [...new Set([...project.listYamlFiles(), ...pathFilters.map(({ path }) => path)])]
    .filter(isFlowFile)
    .filter((file) => pathFilters.length === 0 || pathFilters.some(({ path }) => isWithinPath(file, path)));
  if (loadedFiles.length + flowFiles.length === 0) throw createNoScenariosError(project, pathFilters);
  const scenarios = loadedFiles.flatMap((loadedFile) =>
    loadedFile.diagnostics.length > 0 ? [] : loadedFile.scenarios,
  );
  const diagnostics = sortDiagnostics([
    ...fileDiagnostics,
    ...flowFiles.flatMap((file) => project.loader.checkFlow(file)),
    ...checkAgainstContracts(project, scenarios, flags),
  ]);
  if (diagnostics.some(({ level }) => level !== 'warning')) throw new UsageError(...diagnostics);
  if (diagnostics.length > 0)
    console.log(`${formatDiagnostics(diagnostics, { color: shouldUseColor(process.stdout) })}\n`);
  const summary = diagnostics.length > 0 ? `no errors, ${formatCount(diagnostics.length, 'warning')}` : 'no errors';
  console.log(
    `${formatCount(scenarios.length, 'scenario')} in ${formatCount(loadedFiles.length + flowFiles.length, 'file')}: ${summary}`,
  );
}
