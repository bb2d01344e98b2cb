import type { Command } from 'commander';
import { addExamples, addProjectFlags, PLANNER_FLAG } from '../flags.ts';
import type { PlanFlags } from '../plan-scenario.ts';

export function registerPlanCommand(program: Command): void {
  const command = program
    .command('plan')
    .description('generate the steps for a goal with a model, and save them as a new scenario')
    .argument('<goal>', 'the goal, in natural language')
    .option('--from <path>', 'the URL or path of the start page', '/')
    .option('--session <flow>', 'a login flow to run first')
    .option('-o, --out <file>', 'the new scenario (default: specs/, named after the goal)')
    .option(...PLANNER_FLAG)
    .option('--headed', 'run the browser in headed mode');
  addProjectFlags(command, ['config', 'baseUrl', 'var', 'stepTimeout', 'contracts']).action(
    async (goal: string, flags: PlanFlags) => {
      await (await import('../plan-scenario.ts')).planScenario(goal, flags);
    },
  );
  addExamples(command, ['plan "Create a customer named Acme" --from /customers --planner anthropic:MODEL']);
}
