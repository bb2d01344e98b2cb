// Sends generated secrets through every channel that reaches an output, and searches all outputs for them.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractTexts } from '../../support/extract-texts.ts';
import { createProject, PLAYWRIGHT_CLI_PATH, servePages } from '../../support/project.ts';
import { ENCODINGS, findLeaks, secretArbitrary } from '../../support/secret-encodings.ts';

// Seed of the secret generator. The environment variable SECRET_SEED overrides it.
const seed = Number(process.env.SECRET_SEED ?? 20270107);
const secrets = await fc.sample(fc.noBias(secretArbitrary), { seed, numRuns: 4 });
const [SESSION_ID, VARIABLE_VALUE, URL_PASSWORD] = ['c0Ok1eV4lu3x9', 'v4R1aBl3x9Q7z', 'uR1p4sSx9Q7z2'];
const REPORTERS = 'list,json,junit,html,blob';

const encodedValues = secrets.flatMap((secret) => Object.values(ENCODINGS).map((encodeSecret) => encodeSecret(secret)));
const secretReferences = secrets.map((_secret, index) => `\${secret.KEY_${index}}`);

// Each padding length positions the secret across a different truncation offset.
const PAGE = `<meta charset="utf-8"><body><button id="show">Show</button><button onclick="prompt('Key')">Prompt</button><script>
  const appendElement = (tag, textContent, properties) => document.body.append(Object.assign(document.createElement(tag), { textContent, ...properties }));
  const values = ${JSON.stringify(encodedValues).replaceAll('<', '\\u003c')};
  for (const [index, value] of values.entries()) appendElement('p', '_'.repeat(index) + value);
  show.onclick = () => {
    for (const [index, value] of values.entries()) {
      appendElement('button', '_'.repeat(index % 30) + value);
      appendElement('div', '_'.repeat(index * 2) + value, { role: 'status' });
      console.error('_'.repeat(930 + index) + value);
    }
  };</script>`;

const SCENARIOS = {
  text: `{ open: / }, { executeAction: Show }, { expectText: "${'_'.repeat(170)}${secretReferences.join(' ')}", timeout: 1ms }`,
  signal: '{ open: / }, { executeAction: Show }, { assertSuccess: [toast.contains: Never], timeout: 1ms }',
  navigation: `{ open: / }, { executeAction: Prompt, dialog: { answer: "${secretReferences[0]}" } }, { open: "/drop/${secretReferences[1]}" }`,
  timeout: `{ open: / }, { request: "GET /hang/${secretReferences[2]}", headers: { x-user: "\${user}" }, timeout: 100ms }`,
  response: `{ request: POST /echo, body: "${secretReferences[3]}" }`,
  custom: `{ open: / }, { clickText: "${secretReferences[0]}" }`,
};

test.for([
  ['cortex-test', undefined],
  ['playwright test', PLAYWRIGHT_CLI_PATH],
])('no output of %s --reporter contains 8 consecutive characters of a secret', async ([, script]) => {
  const app = await servePages({
    '/': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': `id=${SESSION_ID}; HttpOnly` }).end(PAGE),
    '/echo': (_request, response) => response.writeHead(400).end(encodedValues.toReversed().join(' ')),
    '*': (request) => request.url.startsWith('/drop') && request.socket.destroy(),
  });
  const files = {
    'playwright.config.ts': `import { defineConfig, defineStep, z } from 'cortex-test';
      const clickText = defineStep({ verb: 'clickText', description: 'Clicks a text.', argument: z.string(),
        run: ({ session }, text) => session.page.getByTitle(text).click({ timeout: 1 }) });
      const cortexOptions = { steps: [clickText], vars: { user: process.env.TEST_USER } };
      export default defineConfig({ testDir: 'specs', workers: 1, use: { baseURL: '${app.url}', screenshot: 'on', trace: 'on-first-retry', cortexOptions } });`,
    'specs/a.yaml': `scenarios:\n${Object.entries(SCENARIOS)
      .map(([name, steps]) => `  - { name: ${name}, steps: [{ repeat: 1, steps: [${steps}] }] }\n`)
      .join('')}`,
  };
  const project = createProject(files);
  const env = {
    ...Object.fromEntries(secrets.map((secret, index) => [`KEY_${index}`, secret])),
    TEST_USER: VARIABLE_VALUE,
    PLAYWRIGHT_JSON_OUTPUT_FILE: 'out.json',
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: 'out.xml',
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  const cortexFlags = [
    '--var',
    `user=${VARIABLE_VALUE}`,
    '--base-url',
    app.url.replace('//', `//ada:${URL_PASSWORD}@`),
  ];
  const run = await project.runCli([...(script ? ['test'] : cortexFlags), `--reporter=${REPORTERS}`], { env, script });

  expect(JSON.parse(project.readFile('out.json')).stats, run.output).toMatchObject({ expected: 0, unexpected: 6 });
  const expectedMessages = [
    'expectation-failed',
    'signal-missing',
    'navigation-failed',
    'received no response',
    'it was 400',
    'getByTitle',
  ];
  for (const message of expectedMessages) expect(run.output).toContain(message);
  const outputs = [
    ['terminal', run.output],
    ...project
      .listFiles()
      .filter((file) => !(file in files))
      .flatMap((file) => extractTexts(file, readFileSync(project.getPath(file)))),
  ];
  const [, blobEvents] = outputs.find(([name]) => name.endsWith('report.jsonl'));
  expect(blobEvents).toContain('"title":"executeAction Show"');
  const leaks = outputs.flatMap(([name, text]) =>
    [...secrets, SESSION_ID, VARIABLE_VALUE, URL_PASSWORD].flatMap((secret) =>
      findLeaks(text, secret).map((leak) => `${name}: ${leak}`),
    ),
  );
  expect(leaks).toEqual([]);
});

test('a screenshot does not depend on a secret that spans elements or overflows its box', async () => {
  const layouts = {
    inline: '<code><b>${key.slice(0, 4)}</b>${key.slice(4)}</code>',
    characters: "${[...key].map((character) => `<input size=1 value=${character}>`).join(' ')}",
    overflow: '<div style="width: 20px">${key}</div>',
    select: '<select><option selected hidden>${key}</option></select>',
    generated: '<style>i::after { content: attr(title) }</style><i title=${key}></i>',
    image: '<img src="data:," alt=${key}>',
    shadow: '<div><template shadowrootmode=open>${key.slice(0, 5)}<slot></slot></template>${key.slice(5)}</div>',
  };
  const { url } = await servePages({
    '/': `<style>* { font-family: monospace }</style><body><script>const key = location.hash.slice(1);
      document.write(\`${Object.values(layouts).join('<hr>')}\`)</script>`,
  });
  const values = { first: '${secret.FIRST}', second: '${secret.SECOND}', plain: 'notasecret12' };
  const project = createProject({
    'specs/a.yaml': `scenarios:\n${Object.entries(values)
      .map(([name, value]) => `  - { name: ${name}, steps: [{ open: "/#${value}" }, { screenshot: ${name} }] }\n`)
      .join('')}`,
  });
  const run = await project.runScenarios(url, ['--step-timeout', '10s'], {
    env: { FIRST: 'Hh5Jj6Kk7Ll8', SECOND: 'n0Pp1Qq2Rr3S' },
  });
  expect(run.code, run.output).toBe(0);
  const [firstScreenshot, secondScreenshot, plainScreenshot] = Object.keys(values).map((name) =>
    readFileSync(project.getPath(project.listFiles('test-results').find((file) => file.endsWith(`${name}.png`)))),
  );
  expect([firstScreenshot.equals(secondScreenshot), firstScreenshot.equals(plainScreenshot)]).toEqual([true, false]);
});

test('explore masks the secrets that any scenario references', async () => {
  const { url } = await servePages({ '/': '<button>Copy Hh5Jj6Kk7Ll8</button>' });
  const project = createProject({ 'specs/a.yaml': 'steps: [{ open: / }, { expectText: "${secret.KEY}" }]' });
  const { output } = await project.runCli(['explore', url], { env: { KEY: 'Hh5Jj6Kk7Ll8' } });
  expect(project.readFile('contracts/_.yaml')).toContain('Copy *');
  expect(findLeaks(output + project.readFile('contracts/seen.json'), 'Hh5Jj6Kk7Ll8')).toEqual([]);
});
