// Measures a model as a planner: success rate, false passes, calls and tokens.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { stringify } from 'yaml';
import type { AppServer } from '../bench/suites/suites.ts';
import { runNode } from '../bench/support/process.ts';
import { CLI_PATH, createTemporaryProject, REPOSITORY_ROOT } from '../bench/support/project.ts';
import { startCrm } from '../examples/crm/launch.mjs';
import { serveBuilds } from '../examples/todomvc/server.mjs';
import type { RunResults, ScenarioResult } from '../src/model/run-results.ts';
import { startGallery } from '../tests/browser/gallery/server.mjs';
import { APPS, type Goal } from './goals.ts';
import { serveScriptedModel } from './scripted-model.ts';

const USAGE = `npm run eval -- --planner anthropic:MODEL|openai:MODEL|URL [--only TEXT] [--workers N]
--planner scripted, or careless, tests this harness without a model.`;

interface AppGoal extends Goal {
  app: string;
  name: string;
  start: object[];
}

interface GoalOutcome {
  name: string;
  result: 'reached' | 'missed' | 'refused' | 'FALSE PASS';
  callCount: number;
  tokenCount: number;
  failure: ScenarioResult['failure'];
}

const { values: flags } = parseArgs({
  options: {
    planner: { type: 'string' },
    only: { type: 'string', default: '' },
    workers: { type: 'string', default: '1' },
  },
});
const { planner, only, workers } = flags;
const goals = Object.entries(APPS)
  .flatMap(([app, { start, goals: appGoals }]) =>
    appGoals.map((goal): AppGoal => ({ ...goal, app, start, name: `${app}: ${goal.goal}` })),
  )
  .filter(({ name }) => name.includes(only));
if (!planner || goals.length === 0) {
  console.error(planner ? `No goal name contains "${only}".` : USAGE);
  process.exit(2);
}

function startApp(app: string): Promise<AppServer> {
  if (app === 'crm') return startCrm();
  return app === 'todomvc' ? serveBuilds() : startGallery(app);
}

function formatScenario({ app, name, start, goal, success, approve, check = [] }: AppGoal, baseURL?: string): string {
  const session = app === 'crm' ? join(REPOSITORY_ROOT, 'specs/flows/sign-in.flow.yaml') : undefined;
  return stringify({ name, session, use: { baseURL }, steps: [...start, { goal, success, approve }, ...check] });
}

/** A passed goal step is a false pass if the goal is impossible, or if the checks after it fail. */
function classifyOutcome({ name, turns }: AppGoal, scenarios: ScenarioResult[]): GoalOutcome {
  const { steps = [], status, failure } = scenarios.find((scenario) => scenario.name === name) ?? {};
  const goalStep = steps.find(({ verb }) => verb === 'goal');
  if (!goalStep) throw new Error(`The scenario "${name}" failed before its goal step: ${failure?.message}`);
  const [, calls = 0, tokens = 0] =
    /(\d+) calls?, (?:about )?(\d+) tokens?/.exec(goalStep.notes?.join('\n') ?? '') ?? [];
  const failedResult = turns ? 'missed' : 'refused';
  const passedResult = turns && status === 'passed' ? 'reached' : 'FALSE PASS';
  const result = goalStep.status === 'passed' ? passedResult : failedResult;
  return { name, result, callCount: Number(calls), tokenCount: Number(tokens), failure };
}

function printReport({ scenarios }: RunResults): void {
  const outcomes = goals.map((goal) => classifyOutcome(goal, scenarios));
  for (const { result, name, callCount, tokenCount, failure } of outcomes) {
    console.log(
      `${result.padEnd(10)} ${String(callCount).padStart(2)} calls ${String(tokenCount).padStart(6)} tokens  ${name}`,
    );
    if (failure && result !== 'refused') console.log(`           ${failure.kind}: ${failure.message}`);
  }
  const countResults = (expectedResult: GoalOutcome['result']): number =>
    outcomes.filter(({ result }) => result === expectedResult).length;
  const sumField = (key: 'callCount' | 'tokenCount'): number =>
    outcomes.reduce((total, outcome) => total + outcome[key], 0);
  const possibleGoalCount = goals.filter(({ turns }) => turns).length;
  console.log(`
Reached: ${countResults('reached')} of ${possibleGoalCount} possible goals
Refused: ${countResults('refused')} of ${goals.length - possibleGoalCount} impossible goals
False passes: ${countResults('FALSE PASS')}
Calls: ${sumField('callCount')}, tokens: ${sumField('tokenCount')}`);
}

const servers: Record<string, AppServer> = {};
try {
  for (const app of new Set(goals.map((goal) => goal.app))) servers[app] = await startApp(app);
  if (['scripted', 'careless'].includes(planner))
    servers.model = await serveScriptedModel(goals, planner === 'careless');
  const cwd = createTemporaryProject(
    Object.fromEntries(
      goals.map((goal, index) => [`specs/${index}.yaml`, formatScenario(goal, servers[goal.app]?.url)]),
    ),
  );
  const args = [CLI_PATH, '--plan', '--planner', servers.model?.url ?? planner, '--workers', workers];
  const env = { CRM_PASSWORD: 'tulip-harbor-42' };
  const { exitCode, output } = await runNode(args, { cwd, env, expectedExitCodes: [0, 1, 2, 3] });
  if (exitCode > 1) {
    console.error(output);
    process.exitCode = exitCode;
  } else printReport(JSON.parse(readFileSync(join(cwd, 'cortex-report/results.json'), 'utf8')));
} finally {
  for (const server of Object.values(servers)) server.close();
}
