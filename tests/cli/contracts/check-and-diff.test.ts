import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { writeContracts } from '../../../src/contracts/store/contract-directory.ts';
import { createProject } from '../../support/project.ts';
import {
  createAction,
  createContainer,
  createContracts,
  createField,
  createPage,
} from '../../unit/contracts/page-builders.ts';

const createShopContracts = ({ send: actionId = 'send-order', city: fieldName = 'City' } = {}) =>
  createContracts(
    createPage(
      [
        createContainer('form', 'Order', [
          createField(fieldName, { required: true }),
          createField('Seats', { type: 'number' }),
          createField('Plan', { type: 'select', options: ['Free', 'Team'] }),
          createAction('Send', { declaredId: actionId, submits: true }),
        ]),
      ],
      'checkout',
      '/checkout',
    ),
  );

function createProjectWithContracts(files = {}) {
  const project = createProject(files);
  writeContracts(project.getPath('contracts'), createShopContracts());
  return project;
}

test('check reports steps that contradict the contracts, with a suggestion', async () => {
  const expectedMessageByStep = {
    'expectScreen: chekout': 'Did you mean "checkout"?',
    'executeAction: send-ordr': 'Did you mean "send-order"?',
    'fillForm: { Sity: Oslo }': 'Did you mean "City"?',
    'fillForm: { Plan: "${plan}" }': 'has no option "Teams"',
    'fillForm: { Seats: many }': 'expects a number',
    '{ fillForm: { Seats: 2 }, submit: true }': 'without the required field "City"',
  };
  const files = Object.keys(expectedMessageByStep).map((step, index) => [
    `specs/${index}.yaml`,
    `vars: { plan: Teams }\nsteps:\n  - open: /checkout\n  - ${step}\n  - expectText: ok\n`,
  ]);
  const { code, output } = await createProjectWithContracts(Object.fromEntries(files)).runCli(['check']);
  expect(code).toBe(2);
  const diagnostics = output.split(/^(?=specs\/)/m);
  expect(diagnostics.map((text) => text.split(':', 2).join(':'))).toEqual(files.map(([file]) => `${file}:4`));
  for (const [index, expectedMessage] of Object.values(expectedMessageByStep).entries())
    expect(diagnostics[index]).toContain(expectedMessage);
});

test('check reports no error for targets outside the contracts, and warns about missing assertions and CSS targets', async () => {
  const { code, output } = await createProjectWithContracts({
    'specs/unseen.yaml': 'steps:\n  - open: /elsewhere\n  - executeAction: Launch\n  - expectScreen: orbit\n',
    'specs/beyond.yaml':
      'steps:\n  - open: /checkout\n  - fillForm: { city: Oslo }\n  - executeAction: Send\n  - executeAction: Track it\n  - expectText: ok\n',
    'specs/weak.yaml': 'name: Weak\nsteps:\n  - open: /checkout\n  - executeAction: { css: .x }\n',
  }).runCli(['check']);
  expect(code, output).toBe(0);
  expect(output).toMatch(
    /weak.yaml:1:1 warning: "Weak" has no assertion.*weak.yaml:4:5 warning: A css target.*2 warnings/s,
  );
});

test('diff --against reports renames with their lines, and check --fix rewrites only the renamed targets', async () => {
  const createScenario = (actionId, fieldName) =>
    `\ufeff# send-order, in City\r\nsteps:\r\n  - open: /checkout\r\n  - fillForm: {  ${fieldName}: City }  # keep\r\n  - executeAction: '${actionId}'\r\n    label: send-order\r\n  - assertSuccess:\r\n      - action.completed: ${actionId}\r\n      - toast.contains: send-order\r\n`;
  const project = createProjectWithContracts({ 'specs/a.yaml': createScenario('send-order', 'City') });
  const runGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: project.directory });
  runGit('init', '-q');
  runGit('add', '.');
  runGit('commit', '-qm', 'Start', '--no-gpg-sign');
  writeContracts(project.getPath('contracts'), createShopContracts({ send: 'place-order', city: 'Town, or village' }));

  const diffRun = await project.runCli(['diff', '--against', 'HEAD']);
  expect(diffRun.code, diffRun.output).toBe(1);
  expect(diffRun.output).toMatch(/field-renamed.*a.yaml:4.*action-renamed.*a.yaml:5.*a.yaml:7/s);
  const fixRun = await project.runCli(['check', '--fix']);
  expect(fixRun.code, fixRun.output).toBe(0);
  expect(project.readFile('specs/a.yaml')).toBe(createScenario('place-order', '"Town, or village"'));
  expect((await project.runCli(['diff', '--against', 'nowhere'])).code).toBe(2);
});

test('an invalid contract is rejected with its file and line', async () => {
  const project = createProjectWithContracts();
  const validContract = project.readFile('contracts/checkout.yaml');
  project.writeFiles({
    'bad/conflict.yaml': validContract.replace('parts:', '<<<<<<< HEAD\nparts:'),
    'bad/newer.yaml': validContract.replace('version: 1', 'version: 2'),
    'bad/typo.yaml': validContract.replace('submits', 'submitz'),
    'bad/cut.yaml': validContract.slice(0, validContract.indexOf('submits')),
    'bad/empty.yaml': '',
    'bad/seen.json': '{\n  "version": 1,\n  "tests": [}\n',
    'saved/checkout.yaml': `\ufeff${validContract.replaceAll('\n', '\r\n')}`,
  });
  const { code, output } = await project.runCli(['diff', 'contracts', 'bad']);
  expect(code).toBe(2);
  for (const expectedPattern of [
    /conflict.yaml:6:.*conflict/,
    /newer.yaml:2:.*newer/,
    /typo.yaml:10:.*submitz/,
    /cut.yaml:10:/,
    /empty.yaml:1:/,
    /seen.json:3:/,
  ]) {
    expect(output).toMatch(expectedPattern);
  }
  expect(await project.runCli(['diff', 'contracts', 'saved'])).toMatchObject({
    code: 0,
    stdout: 'Contract drift: none\n',
  });
});
