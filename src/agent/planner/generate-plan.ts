import { formatDisplayPath } from '../../results/display-path.ts';
import { sanitizeLine } from '../../results/terminal-text.ts';
import type { Step } from '../../runner/step-definition.ts';
import type { Provider } from '../../shared/language-model.ts';
import { evaluateGoal, type GoalRun } from './goal-progress.ts';
import { loadKnownModules } from './known-modules.ts';
import { mergeFillSteps, splitFillSteps } from './plan-steps.ts';
import { Planner } from './planner.ts';
import { diffPlanSteps, savePlan } from './save-plan.ts';

/**
 * Runs a goal under `--plan`: replays the existing `steps` until one fails, lets the model plan the remainder and saves
 * the result.
 */
export async function generatePlan(
  goalRun: GoalRun,
  { from, steps = [] }: { from: string; steps?: Step[] },
): Promise<void> {
  const { goal, planFile, progress, verifyGoal, addNote } = goalRun;
  const { driver } = progress;
  const failure =
    steps.length > 0
      ? ((await progress.executeSteps(splitFillSteps(steps))) ?? (await evaluateGoal(driver, verifyGoal)))
      : undefined;
  if (steps.length > 0 && !failure) return addNote('The saved steps passed, so no model was called');
  const provider = (await driver.services.loadProvider?.()) as Provider;
  await new Planner({
    goal,
    progress,
    provider,
    verifyGoal,
    addNote,
    manifest: loadKnownModules(driver),
  }).runPlanningLoop(failure);
  if (!planFile) return;
  await savePlan(planFile, { goal, from, steps: mergeFillSteps(progress.steps) });
  const title = `${steps.length > 0 ? 'Repaired' : 'Wrote'} the plan in ${formatDisplayPath(planFile, process.cwd())}: ${goal}`;
  const lines = driver.secrets.redactData([title, ...diffPlanSteps(steps, progress.steps)]);
  for (const line of lines) addNote(line);
  console.log(lines.map((line) => `  ${sanitizeLine(line)}`).join('\n'));
}
