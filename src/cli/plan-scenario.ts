import { join, resolve } from 'node:path';
import { GoalProgress } from '../agent/planner/goal-progress.ts';
import { loadKnownModules } from '../agent/planner/known-modules.ts';
import { Planner } from '../agent/planner/planner.ts';
import { getGoalVariables } from '../agent/planner/run-goal.ts';
import { createProvider } from '../agent/providers/index.ts';
import { runWithRestrictions } from '../agent/restrictions.ts';
import { AuthoringBrowser } from '../authoring/authoring-browser.ts';
import { ScenarioDraft } from '../authoring/scenario-draft.ts';
import {
  createScenarioFileName,
  formatRelativePath,
  getSpecsDirectory,
  validateNewScenarioPath,
} from '../authoring/scenario-file.ts';
import { evaluateWithPageTime } from '../driver/page-time.ts';
import { formatTestError } from '../playwright/format-test-error.ts';
import { createRunServices } from '../playwright/run-services.ts';
import { indentLines, sanitizeLine, sanitizeLines } from '../results/terminal-text.ts';
import { EXIT_CODES, UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import type { Provider } from '../shared/language-model.ts';
import { normalizeWhitespace } from '../shared/text.ts';
import { expandReference, listVariableReferences } from '../shared/variables.ts';
import type { ProjectFlags } from './flags.ts';
import { loadProject } from './load-project.ts';

export interface PlanFlags extends ProjectFlags {
  from: string;
  session?: string;
  out?: string;
  planner?: string;
  headed?: boolean;
}

async function planGoalSteps(draft: ScenarioDraft, goal: string, startPath: string): Promise<void> {
  const { driver, runner } = draft;
  const variables = await evaluateWithPageTime(driver, (context) => getGoalVariables(goal, draft.variables, context));
  const openStep = { verb: 'open', argument: startPath, options: {} };
  await runner.runSteps([openStep], draft.variables);
  const provider = (await driver.services.loadProvider?.()) as Provider;
  const progress = new GoalProgress(driver, variables, (steps) => runner.runSteps(steps, variables));
  const printNote = (line: string): void => console.log(`  ${sanitizeLine(driver.secrets.redactText(line))}`);
  await runWithRestrictions({ session: driver }, { goal }, () =>
    new Planner({ goal, progress, provider, addNote: printNote, manifest: loadKnownModules(driver) }).runPlanningLoop(),
  );
  await driver.waitForPageIdle();
  draft.steps.push(openStep, ...progress.steps);
}

export async function planScenario(rawGoal: string, flags: PlanFlags): Promise<void> {
  const goal = normalizeWhitespace(rawGoal);
  if (!goal) throw new UsageError({ message: 'The goal is empty' });
  const project = await loadProject(flags);
  const { headed = false, planner, from, session: loginFlow } = flags;
  const runConfig = { ...project.runConfig, plan: true, planner, headed };
  const outputFile = resolve(
    flags.out ?? join(getSpecsDirectory(project), createScenarioFileName(goal.split(' ', 6).join(' '))),
  );
  // Validates the output file and the provider before launching a browser or calling the model.
  validateNewScenarioPath(outputFile);
  createProvider(project.settings, runConfig);
  await using authoringBrowser = await AuthoringBrowser.launchBrowser(project, {
    url: from,
    session: loginFlow,
    headed,
  });
  const draft = await ScenarioDraft.createDraft(authoringBrowser, {
    session: loginFlow,
    references: listVariableReferences(goal).flatMap(expandReference),
  });
  draft.driver.services = createRunServices(draft.driver, runConfig, 'plan');
  try {
    await planGoalSteps(draft, goal, from);
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    console.error((formatTestError(error, draft.driver) as Error).message);
    process.exitCode = EXIT_CODES.failed;
    return;
  }
  console.log(
    `\nWrote ${formatRelativePath(outputFile)}:\n\n${indentLines(sanitizeLines(draft.saveScenario(outputFile, goal)))}`,
  );
  console.log(
    draft.proposedSignals.length > 0
      ? 'The signals record the observed behavior, and do not prove that the goal was met. Review them and the steps.'
      : 'The last step caused no signal, so the scenario has no assertion yet. Add one that verifies the goal.',
  );
}
