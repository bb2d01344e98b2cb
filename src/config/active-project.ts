// Each process loads the configuration itself, because its settings include functions, which cannot be serialized in a
// RunConfig.
import type { Project } from './project.ts';

let activeProject: Project | undefined;

export function setActiveProject(project: Project): void {
  activeProject = project;
}

/** Returns the project of this process's latest `defineConfig` call, or undefined if there was none. */
export function findActiveProject(): Project | undefined {
  return activeProject;
}

/** Like `findActiveProject`, for code that runs only after `defineConfig`. */
export function getActiveProject(): Project {
  if (!activeProject) throw new Error('The configuration does not use defineConfig from cortex-test');
  return activeProject;
}
