import { basename } from 'node:path';
import { createStepRegistry } from '../../../src/runner/step-definition.ts';
import { ScenarioLoader } from '../../../src/scenario/scenario-loader.ts';
import { ifStep } from '../../../src/steps/if.ts';
import { PAGE_STEPS } from '../../../src/steps/index.ts';
import { repeatStep } from '../../../src/steps/repeat.ts';
import { runFlowStep } from '../../../src/steps/run-flow.ts';
import { createProject } from '../../support/project.ts';

export const registry = createStepRegistry([...PAGE_STEPS, ifStep, repeatStep, runFlowStep]);

/** Writes `files`, loads `a.yaml` and returns each diagnostic as `file:line message hint`. */
export function listDiagnostics(files: Record<string, string>): string[] {
  const { diagnostics } = new ScenarioLoader(registry).loadFile(createProject(files).getPath('a.yaml'));
  return diagnostics.map(
    ({ position, message, hint }) =>
      `${basename(position.file)}:${position.line} ${message}${hint ? ` | ${hint}` : ''}`,
  );
}
