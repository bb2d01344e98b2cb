import { validatePlanFiles } from '../agent/planner/plan-file.ts';
import type { Project } from '../config/project.ts';
import { loadManifest } from '../driver/load-manifest.ts';
import type { Diagnostic } from '../shared/diagnostics.ts';

/** Returns the diagnostics of `scenarioFiles` and of their flow, data and plan files. Throws if the manifest is invalid. */
export function validateScenarioFiles(project: Project, scenarioFiles: string[]): Diagnostic[] {
  loadManifest(project);
  const loadedFiles = scenarioFiles.map((file) => project.loader.loadFile(file));
  return [
    ...project.loadOverlays().flatMap(({ diagnostics }) => diagnostics),
    ...loadedFiles.flatMap(({ diagnostics }) => diagnostics),
    ...validatePlanFiles(loadedFiles.flatMap(({ files }) => files)),
  ];
}
