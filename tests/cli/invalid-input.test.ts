import { beforeAll, describe, expect, test } from 'vitest';
import { type CliResult, createProject, servePages } from '../support/project.ts';

/** Pairs of an invalid step and the message expected at its line. */
const INVALID_STEPS: [string, string][] = [
  ['opn: /', 'Did you mean "open"?'],
  ['click: Save', 'Did you mean "executeAction"?'],
  ['{ executeAction: Save, timout: 5s }', 'Did you mean "timeout"?'],
  ['{ executeAction: Save, outcome: sucess }', 'Did you mean "success"?'],
  ['{ executeAction: Save, in: { txt: Acme } }', 'Did you mean "text"?'],
  ['assertSuccess: [toast.contain: saved]', 'Did you mean "toast.contains"?'],
  ['assertSuccess: []', 'at least one signal'],
  ['', 'Expected a step'],
  ['open', 'open requires an argument'],
  ['timeout: 5s', 'has no verb'],
  ['{ open: /, expectText: Hi }', 'A step must have exactly one verb'],
  ['wait: soon', 'Expected a duration'],
  ['expectText: ${compny}', 'Did you mean "company"?'],
  ['expectText: ${company', 'closing }'],
  ['expectText: ${route.id}', 'No preceding route pattern has :id'],
  ['expectText: ${secret.NO_SUCH_SECRET}', 'is not set'],
  ['expectText: Order #12', 'Write "Order #12" in quotes'],
  ['open: #/home', 'Write "#/home" in quotes'],
  ['fillForm: { Amount: 1,000 }', 'text with a comma needs quotes'],
  ['fillForm: { Name: a, Name: b }', 'is a duplicate key'],
  ['{ if: { executeAction: Save }, then: [reload] }', 'Expected a check'],
  ['if: { expectText: Hi }', 'requires "then" or "else"'],
  ['{ repeat: 2, steps: [relod] }', 'Did you mean "reload"?'],
  ['runFlow: gone.flow.yaml', 'does not exist'],
  ['runFlow: login.flow.yaml', 'required flow parameter "email"'],
  ['{ runFlow: login.flow.yaml, with: { emial: a } }', 'Did you mean "email"?'],
];

const EXPONENTIAL_ALIAS_LINES = Array.from(
  { length: 12 },
  (_, index) => `k${index}: &k${index} [${Array(9).fill(index ? `*k${index - 1}` : 'x')}]`,
);
const EXPONENTIAL_FLOW_FILES = Array.from({ length: 20 }, (_, index) => [
  `specs/bomb/${index}.flow.yaml`,
  `steps: [${Array(9).fill(index < 19 ? `runFlow: ${index + 1}.flow.yaml` : 'reload')}]`,
]);

/** Maps a file name to its content, the expected error position and the expected message. */
const INVALID_FILES: Record<string, [string | Uint8Array, string, string]> = {
  'quotes.yaml': [
    'steps:\n  - fillForm: { a: ${x} }\n  - reload\n  - fillForm: { b: ${y} }',
    'quotes.yaml:4',
    'Write "${y}"',
  ],
  'colon.yaml': ['steps:\n  - expectText: Total: 12', 'colon.yaml:2', 'needs quotes'],
  'tabs.yaml': ['steps:\r\n\t- reload', 'tabs.yaml:2', 'Indent with spaces'],
  'empty.yaml': ['', 'empty.yaml:1', 'The scenario is empty'],
  'no-steps.yaml': ['name: x\nsteps: []', 'no-steps.yaml:2', 'The list is empty'],
  'duplicate-names.yaml': [
    'scenarios:\n  - { name: a, steps: [reload] }\n  - { name: a, steps: [reload] }',
    'duplicate-names.yaml:3',
    'Duplicate scenario name "a"',
  ],
  'aliases.yaml': [EXPONENTIAL_ALIAS_LINES.join('\n'), 'aliases.yaml:6', 'Aliases expand'],
  'deep.yaml': [`steps: ${'['.repeat(200)}${']'.repeat(200)}`, 'deep.yaml:1', 'levels deep'],
  'huge.yaml': [`# ${'x'.repeat(6 * 2 ** 20)}`, 'huge.yaml', 'larger than 5 MB'],
  'latin.yaml': [Buffer.from('steps: [expectText: Café]', 'latin1'), 'latin.yaml', 'not UTF-8'],
  'rows.yaml': ['each: ragged.csv\nsteps: [reload]', 'ragged.csv:4', 'the header has 2'],
  'titled.yaml': ['each: titled.csv\nsteps: [reload]', 'titled.csv:1', 'parsed as the header'],
  'cycle.yaml': ['steps: [runFlow: a.flow.yaml]', 'b.flow.yaml:1', 'a.flow.yaml → b.flow.yaml → a.flow.yaml'],
  'flows.yaml': ['steps: [runFlow: bomb/0.flow.yaml]', 'bomb/', 'more than 10000 steps'],
};

describe('a single run reports all validation errors of all files', () => {
  let run: CliResult;
  let requests: string[];
  const findErrorsAt = (position: string) =>
    run.stderr.split(/\n\n/).filter((error) => error.split('\n')[0].includes(position));

  beforeAll(async () => {
    const app = await servePages({ '*': 'Hello' });
    requests = app.requests;
    run = await createProject({
      'specs/good.yaml': 'steps: [open: /]',
      'specs/steps.yaml': `vars: { company: Acme }\nsteps:\n${INVALID_STEPS.map(([step]) => `  - ${step}\n`).join('')}`,
      'specs/login.flow.yaml': 'params: [email]\nsteps: [reload]',
      'specs/a.flow.yaml': 'steps: [runFlow: b.flow.yaml]',
      'specs/b.flow.yaml': 'steps: [runFlow: a.flow.yaml]',
      'specs/titled.csv': 'Customers;;\nid;name;city\n1;Ada;Oslo\n',
      'specs/ragged.csv': 'a,b\n"two\nlines",2\n3\n',
      ...Object.fromEntries(EXPONENTIAL_FLOW_FILES),
      ...Object.fromEntries(Object.entries(INVALID_FILES).map(([name, [content]]) => [`specs/${name}`, content])),
    }).runScenarios(app.url);
  });

  test('exits with code 2, sends no request and prints no stack trace', () => {
    expect(run.code).toBe(2);
    expect(requests).toEqual([]);
    expect(run.output).not.toMatch(/^\s+at /m);
  });

  test.each(INVALID_STEPS.map(([step, expectedMessage], index) => [step, expectedMessage, index + 3]))(
    '- %s',
    (_step, expectedMessage, line) => {
      expect(findErrorsAt(`specs/steps.yaml:${line}:`)).toEqual([expect.stringContaining(expectedMessage)]);
    },
  );

  test.each(
    Object.entries(INVALID_FILES).map(([name, [, position, expectedMessage]]) => [name, position, expectedMessage]),
  )('%s', (_name, position, expectedMessage) => {
    expect(findErrorsAt(position)).toEqual([expect.stringContaining(expectedMessage)]);
  });
});

const SCENARIO_FILES = { 'specs/a.yaml': 'steps: [open: /]' };
const createConfigFiles = (configSource: string) => ({
  ...SCENARIO_FILES,
  'playwright.config.ts': `import { defineConfig } from 'cortex-test';\nexport default defineConfig(${configSource});`,
});
const UNREACHABLE_BASE_URL_ARGS = ['--base-url', 'http://127.0.0.1:1'];

test.each<[string, Record<string, string>, string[], string]>([
  ['an unknown flag', SCENARIO_FILES, ['--base-ur', 'x'], 'Did you mean --base-url?'],
  ['a mistyped command', SCENARIO_FILES, ['chek'], 'Did you mean "check"?'],
  ['no scenario', {}, UNREACHABLE_BASE_URL_ARGS, 'No scenario found'],
  ['no base URL', SCENARIO_FILES, [], 'Pass --base-url'],
  ['an invalid Playwright flag', SCENARIO_FILES, [...UNREACHABLE_BASE_URL_ARGS, '--shard', '3/2'], '--shard "3/2"'],
  ['a filter that matches nothing', SCENARIO_FILES, [...UNREACHABLE_BASE_URL_ARGS, '--tag', 'nope'], 'No tests found'],
  [
    'an unknown setting',
    createConfigFiles('{ use: { cortexOptions: { stepTimout: 1 } } }'),
    [],
    'Did you mean "stepTimeout"?',
  ],
  [
    'an unknown project',
    createConfigFiles("{ projects: [{ name: 'web' }] }"),
    ['--project', 'wbe'],
    'Unknown project "wbe"',
  ],
  ['a plain configuration', { ...SCENARIO_FILES, 'playwright.config.js': '' }, [], 'does not use defineConfig'],
  ['a configuration that exits', createConfigFiles('process.exit(0)'), [], 'no scenario ran'],
  ['a configuration that throws', createConfigFiles('nope()'), [], 'playwright.config.ts:2'],
])('%s exits with code 2', async (_caseName, files, args, expectedMessage) => {
  const run = await createProject(files).runCli(args);
  expect(run.output).toContain(expectedMessage);
  expect(run.output).not.toMatch(/^\s+at /m);
  expect(run.code).toBe(2);
});
