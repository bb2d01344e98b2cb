import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import fastGlob from 'fast-glob';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, REPOSITORY_ROOT } from '../support/project.ts';

const require = createRequire(import.meta.url);
const readRepositoryFile = (file: string) => readFileSync(join(REPOSITORY_ROOT, file), 'utf8').replaceAll('\r\n', '\n');

const ajv = new Ajv({ strict: false, validateFormats: false });
const isScenario = ajv.compile(require('../../dist/scenario.schema.json'));
const isFlow = ajv.compile(require('../../dist/flow.schema.json'));

/** The YAML code blocks that contain steps, scenarios or flows. Contracts and CI workflows are excluded. */
const samples = fastGlob.sync(['README.md', 'docs/**/*.md'], { cwd: REPOSITORY_ROOT }).flatMap((markdownPath) =>
  [...readRepositoryFile(markdownPath).matchAll(/^```ya?ml\n(.*?)^```/gms)].flatMap(({ 1: block, index }) => {
    const text = /^(#.*\n)*- /.test(block) && !/^- (uses|run|name):/m.test(block) ? `steps:\n${block}` : block;
    if (!/^(steps|scenarios):/m.test(text) || /^(jobs|version):/m.test(text)) return [];
    const line = readRepositoryFile(markdownPath).slice(0, index).split('\n').length;
    const file =
      /^# (specs\/\S+\.flow\.yaml)/.exec(text)?.[1] ??
      `specs/${markdownPath.replace(/\W/g, '-')}-${line}${/^params:/m.test(text) ? '.flow' : ''}.yaml`;
    return [{ file, text }];
  }),
);

test('docs/reference.md is up to date (regenerate it with `npm run reference`)', () => {
  expect(readRepositoryFile('docs/reference.md')).toBe(require('../../dist/tooling.js').generateReferencePage());
});

test('every YAML sample in the documentation passes the check command', async () => {
  const run = await createProject(Object.fromEntries(samples.map(({ file, text }) => [file, text]))).runCli(['check']);
  expect(run.stderr).toBe('');
  expect(run.stdout).toContain(`${new Set(samples.map(({ file }) => file)).size} files`);
  expect(samples.length).toBeGreaterThan(5);
});

test('the JSON Schemas accept the documentation samples and the example scenarios', () => {
  const examples = fastGlob
    .sync('specs/**/*.yaml', { cwd: REPOSITORY_ROOT, ignore: ['**/*.plan.yaml'] })
    .map((file) => ({ file, text: readRepositoryFile(file) }))
    // The published schemas contain only the built-in step keywords.
    .filter(({ text }) => !text.includes('givenCustomer'));
  const rejectedSamples = [...samples, ...examples].filter(
    ({ file, text }) => !(file.endsWith('.flow.yaml') ? isFlow : isScenario)(parse(text)),
  );
  expect(rejectedSamples.map(({ file }) => file)).toEqual([]);
});

test.each([
  'steps: [opn: /]',
  'steps: []',
  'steps: [{ executeAction: Save, outcome: sucess }]',
  'steps: [{ repeat: 2, steps: [relod] }]',
  'steps: [assertSuccess: [toast.contain: saved]]',
  'scenarios: [{ nme: a, steps: [reload] }]',
])('the JSON Schema rejects %s', (text) => {
  expect(isScenario(parse(text))).toBe(false);
});
