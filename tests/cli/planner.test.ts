import { beforeAll, describe, expect, test } from 'vitest';
import {
  createClickStep,
  createFillStep,
  createPartialPlan,
  createPlan,
  sendJson,
  serveMockModel,
} from '../support/mock-model.ts';
import { type CliResult, createProject } from '../support/project.ts';
import { NEW_ORDER_PAGE, serveShop } from '../support/shop-app.ts';

const createGoalScenario = (name: string, goal: string, signal: string, { from = '/', extra = '' } = {}) => `
  - name: ${name}
    steps:
      - open: ${from}
      - goal: ${goal}
        success: [${signal}]
        ${extra}`;

describe('a goal step', async () => {
  const shop = await serveShop();
  const orderSteps = [
    createFillStep('Item', 'Teapot'),
    createFillStep('Size', 'Large'),
    createFillStep('PIN', '${secret.PIN}'),
    createClickStep('Place order'),
  ];
  const model = await serveMockModel({
    'Order a': [createPartialPlan(createClickStep('New order')), createPlan(...orderSteps)],
  });
  const env = { PIN: 'tulip-9137' };
  const project = createProject({
    'specs/order.yaml': `name: order
vars: { item: Teapot }
steps:
  - open: /
  - goal: Order a large \${item} with the PIN \${secret.PIN}
    success:
      - route.changed: /new
      - toast.contains: Ordered \${item}
  - assertSuccess: [route.changed: /new]
`,
  });
  const runScenariosWithPlanner = (...args: string[]) =>
    project.runScenarios(shop.url, ['--planner', model.url, ...args], { env });

  test('fails without a saved plan, and does not call the model', async () => {
    const result = await runScenariosWithPlanner();
    expect(result.getScenario('order').failure).toMatchObject({ kind: 'plan-missing', line: 5 });
    expect(model.calls).toEqual([]);
  });

  test('is planned under --plan, and saved with its variables', async () => {
    const result = await runScenariosWithPlanner('--plan');
    expect(result.code, result.output).toBe(0);
    expect(project.readFile('specs/order.plan.yaml')).toContain(`version: 1
plans:
  - goal: Order a large \${item} with the PIN \${secret.PIN}
    from: /
    steps:
      - executeAction: New order
      - fillForm:
          Item: \${item}
          Size: Large
          PIN: \${secret.PIN}
      - executeAction: Place order
`);
    expect(JSON.stringify(model.calls) + result.output + JSON.stringify(result.results)).not.toContain(env.PIN);
    expect(result.getScenario('order').steps[1]?.notes?.join('\n')).toMatch(
      /Model: On it.*1 attempt, 2 calls, about \d+ tokens/s,
    );
  });

  test('replays with different variables, without loading the planner or provider modules', async () => {
    model.calls.length = 0;
    shop.drainMutatingRequests();
    project.writeFiles({
      'loaded.cjs': `const { appendFileSync } = require('node:fs');
      require('node:module').registerHooks({
        resolve(specifier, context, nextResolve) {
          appendFileSync('loaded.txt', specifier.split('/').at(-1) + '\\n');
          return nextResolve(specifier, context);
        },
      });`,
    });
    const result = await project.runScenarios(shop.url, ['--var', 'item=Kettle'], {
      env: { ...env, NODE_OPTIONS: '--require ./loaded.cjs' },
    });
    expect(result.code, result.output).toBe(0);
    expect(shop.drainMutatingRequests()).toEqual(['orders/Kettle']);
    expect(project.readFile('loaded.txt')).toContain('chunk-run-goal');
    expect(project.readFile('loaded.txt')).not.toMatch(
      /anthropic|openai|chunk-(providers|generate-plan|planner|server)/,
    );
  });

  test('reports the stale step, preserves the plan if planning fails, and prints a diff when --plan repairs it', async () => {
    shop.pages['/new'] = NEW_ORDER_PAGE.replace('Place order', 'Place your order');
    const savedPlan = project.readFile('specs/order.plan.yaml');
    expect((await runScenariosWithPlanner()).getScenario('order').failure).toMatchObject({
      kind: 'plan-stale',
      line: 5,
      message: expect.stringMatching(/order\.plan\.yaml:12.*"Place order"/),
    });
    model.responsesByKey['Order a'] = [(response) => sendJson(response, { error: 'overloaded' }, 503)];
    const providerErrorRun = await runScenariosWithPlanner('--plan');
    expect(providerErrorRun.code).toBe(3);
    expect(providerErrorRun.output).toContain('returned a server error (503): overloaded');
    expect(project.readFile('specs/order.plan.yaml')).toBe(savedPlan);
    model.responsesByKey['Order a'] = [createPlan(createClickStep('Place your order'))];
    const repairRun = await runScenariosWithPlanner('--plan');
    expect(repairRun.output).toMatch(/- executeAction: Place order\n +\+ executeAction: Place your order/);
    expect(project.readFile('specs/order.plan.yaml')).toBe(savedPlan.replace('Place order', 'Place your order'));
  });
});

describe('a model that returns unsafe plans', async () => {
  const shop = await serveShop();
  const pingedSignal = 'toast.contains: Pinged';
  const model = await serveMockModel({
    'Self-approve': [createPlan(createClickStep('Wipe', { approve: true }))],
    Approved: [createPlan(createClickStep('Wipe'))],
    'By link': [createPlan(createClickStep('Partner'))],
    'By script': [createPartialPlan(createClickStep('Sponsor')), createPlan(createClickStep('Win'))],
    Upload: [createPlan(createFillStep('Photo', 'goals.yaml'))],
    Broken: [createPlan(createClickStep('Sync')), createPlan(createClickStep('Ping'))],
    Repeat: [createPlan(createClickStep('Pong')), createPlan(createClickStep('Pong'), createClickStep('Ping'))],
    Reordered: [
      createPlan(createClickStep('Ship', { row: 'Lamp' })),
      createPlan({ type: 'wait', ms: 1 }, createClickStep('Ship', { row: 'Lamp' })),
    ],
    Walk: [createPlan(createClickStep('Orders'))],
  });
  const project = createProject({
    'specs/goals.yaml': `scenarios:${[
      createGoalScenario('self-approve', 'Self-approve', 'toast.contains: Wiped'),
      createGoalScenario('approved', 'Approved', 'toast.contains: Wiped', { extra: 'approve: true' }),
      createGoalScenario('link', 'By link', 'route.changed: /link'),
      createGoalScenario('script', 'By script', 'route.changed: /script'),
      createGoalScenario('upload', 'Upload', pingedSignal, { from: '/new' }),
      createGoalScenario('broken', 'Broken', pingedSignal),
      createGoalScenario('repeat', 'Repeat', pingedSignal),
      createGoalScenario('reordered', 'Reordered', pingedSignal, { from: '/orders' }),
      createGoalScenario('walk', 'Walk', 'entity.added: row'),
    ].join('')}`,
  });
  let run: CliResult;
  let mutatingRequests: string[];
  const getFailureKind = (name: string) => run.getScenario(name).failure?.kind;
  beforeAll(async () => {
    run = await project.runScenarios(shop.url, ['--plan', '--planner', model.url, '--workers', '2']);
    mutatingRequests = shop.drainMutatingRequests().sort();
  }, 180_000);

  test('cannot repeat a mutating request', () => {
    expect(mutatingRequests).toEqual(['broken', 'ping', 'pong', 'ship/lamp', 'wipe']);
    expect(run.getScenario('repeat').status).toBe('passed');
    expect(model.getLastMessages('Reordered')[2]).toContain('would repeat a mutation');
  });

  test('cannot approve an action, leave the origin, upload an arbitrary file or bypass a failure', () => {
    expect(['self-approve', 'approved', 'link', 'script', 'upload', 'broken', 'walk'].map(getFailureKind)).toEqual([
      'confirmation-required',
      undefined,
      'policy-denied',
      'policy-denied',
      'policy-denied',
      'action-failed',
      'plan-failed',
    ]);
    expect(shop.externalSite.requests).toEqual([]);
  });

  test('receives the page as delimited data, with sensitive values masked', () => {
    const [firstPrompt = ''] = model.getLastMessages('Reordered');
    expect(firstPrompt).toContain('Lamp');
    expect(firstPrompt).not.toContain('4111');
    expect(model.getLastMessages('Reordered')[1]).toContain('Shipped to •••');
    expect(firstPrompt.match(/<\/data>/g)).toHaveLength(1);
  });

  test('plans are saved only for successful goals, from both workers', () => {
    expect(project.readFile('specs/goals.plan.yaml').match(/goal: .*/g)).toEqual(['goal: Approved', 'goal: Repeat']);
  });
});

describe('with no model', async () => {
  const shop = await serveShop();
  const createPlanFile = (steps: string) => `version: 1\nplans:\n  - goal: Wipe it all\n    steps: ${steps}\n`;
  const createWipeScenarioFile = (name: string) =>
    `scenarios:${createGoalScenario(name, 'Wipe it all', 'toast.contains: Wiped')}`;

  test('the agent restrictions apply to a saved plan, and a recorded screen is reached by its recorded transitions', async () => {
    const project = createProject({
      'specs/tour.yaml': 'steps: [open: /, executeAction: Orders, executeAction: Archive, expectScreen: Archive]',
    });
    expect((await project.runScenarios(shop.url, ['snapshot'])).code).toBe(0);
    project.writeFiles({
      'specs/path.yaml': `scenarios:${createGoalScenario('path', 'Go to the archive page', 'route.changed: /archive')}`,
      'specs/plain.yaml': createWipeScenarioFile('plain'),
      'specs/plain.plan.yaml': `\ufeff${createPlanFile('[executeAction: Wipe]').replaceAll('\n', '\r\n')}`,
      'specs/leaving.yaml': createWipeScenarioFile('leaving'),
      'specs/leaving.plan.yaml': createPlanFile(`[open: "${shop.externalSite.url}"]`),
      'specs/reworded.yaml': createWipeScenarioFile('reworded').replace('it all', 'it out'),
      'specs/reworded.plan.yaml': createPlanFile('[executeAction: Wipe]'),
    });
    const run = await project.runScenarios(shop.url, ['--fail-on', 'never']);
    expect(
      run
        .getScenario('path')
        .steps.map(({ title }) => title)
        .slice(2),
      run.output,
    ).toEqual(['executeAction orders', 'executeAction archive']);
    expect(run.getScenario('path').status).toBe('passed');
    expect(['plain', 'leaving', 'reworded'].map((name) => run.getScenario(name).failure?.kind)).toEqual([
      'confirmation-required',
      'policy-denied',
      'plan-stale',
    ]);
    expect([...shop.drainMutatingRequests(), ...shop.externalSite.requests]).toEqual([]);

    const { modules } = JSON.parse((await project.runCli(['manifest'])).stdout);
    expect(modules['/']).toMatchObject({
      route: '/',
      actions: expect.arrayContaining([{ id: 'wipe', label: 'Wipe', confirm: true }]),
    });
  });
});

test('an invalid plan file, or --plan without a model, is rejected before a browser starts', async () => {
  const project = createProject({
    'specs/a.yaml': `scenarios:${createGoalScenario('a', 'Wipe', 'toast.contains: Wiped')}`,
  });
  const createPlanFile = (step: string, version = 1) =>
    `version: ${version}\nplans:\n  - goal: Wipe\n    steps:\n      - ${step}\n`;
  for (const [text, message] of [
    [createPlanFile('{ executeAction: Wipe, approve: true }'), /a\.plan\.yaml:5.*A plan cannot set "approve"/],
    [createPlanFile('mock: POST /api/wipe'), /a\.plan\.yaml:5.*Unknown verb "mock"/],
    [createPlanFile('reload', 2), /later release/],
  ] as const) {
    project.writeFiles({ 'specs/a.plan.yaml': text });
    expect(await project.runCli(['check'])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  }
  project.writeFiles({ 'specs/a.plan.yaml': createPlanFile('executeAction: Wipe') });
  expect(await project.runCli(['--plan'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No planner model is configured'),
  });
});

test('the plan command writes a passing scenario, and does not overwrite an existing file', async () => {
  const shop = await serveShop();
  const model = await serveMockModel({
    Order: [
      createPlan(createFillStep('Item', 'Vase'), createFillStep('PIN', 'hunter22'), createClickStep('Place order')),
    ],
  });
  const project = createProject();
  const args = [
    'plan',
    'Order a ${item}',
    '--var',
    'item=Vase',
    '--from',
    '/new',
    '--base-url',
    shop.url,
    '--planner',
    model.url,
  ];
  const planRun = await project.runCli(args);
  expect(planRun.code, planRun.output).toBe(0);
  expect(project.readFile('specs/order-a-item.yaml')).toMatch(
    /Item: \$\{item\}\n.*PIN: \$\{secret.PIN\}.*assertSuccess:\n +- toast.contains: Ordered\n/s,
  );
  const run = await project.runScenarios(shop.url, [], { env: { PIN: 'hunter22' } });
  expect(run.code, run.output).toBe(0);
  expect(await project.runCli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('already exists') });
});
