import { join } from 'node:path';
import type { Project } from '../../config/project.ts';
import { getPlanFilePath } from '../../scenario/files.ts';
import type { ScenarioLoader } from '../../scenario/scenario-loader.ts';
import { isWithinPath, type PathFilter } from '../../scenario/select.ts';

/**
 * Returns the files that a run of `scenarioFile` depends on: itself, its flows and data files, and their plan files.
 */
export function listInputFiles(scenarioFile: string, loader: ScenarioLoader): string[] {
  return addPlanFiles(loader.loadFile(scenarioFile).files);
}

function addPlanFiles(files: string[]): string[] {
  return files.flatMap((file) => [file, getPlanFilePath(file)]);
}

/** Returns the files that every test depends on: the configuration, `.env`, and the flows of the configured overlays. */
export function listGlobalInputFiles(project: Project, configFile?: string): string[] {
  const overlayFiles = project.loadOverlays().flatMap(({ files }) => files);
  return [...(configFile ? [configFile] : []), join(project.rootDir, '.env'), ...addPlanFiles(overlayFiles)];
}

/** Returns a filter for each item of `files` that `pathFilters` matches, with the matching filter's line number. */
export function applyPathFilters(files: string[], pathFilters: PathFilter[]): PathFilter[] {
  if (pathFilters.length === 0) return files.map((path) => ({ path }));
  return files.flatMap((file) =>
    pathFilters.filter(({ path }) => isWithinPath(file, path)).map(({ line }) => ({ path: file, line })),
  );
}
