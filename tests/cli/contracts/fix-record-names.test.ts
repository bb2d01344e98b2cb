import { expect, test } from 'vitest';
import { createProject, servePages } from '../../support/project.ts';

test('check --fix applies a rename, and rewrites a record name only with --accept', async () => {
  const createPage = (command, customer) =>
    `<button>${command}</button><div><a href="/customers/1">${customer}</a></div>`;
  const createScenario = (command, customer) =>
    `steps:\n  - open: /\n  - expectAction: ${command}\n  - expectAction: ${customer}\n`;
  const app = await servePages({ '/': createPage('Send', 'Acme') });
  const project = createProject({ 'specs/a.yaml': createScenario('Send', 'Acme') });
  await project.runScenarios(app.url, ['snapshot', '--step-timeout', '10s']);
  app.pages['/'] = createPage('Submit', 'Globex');
  await project.runScenarios(app.url);

  const fixRun = await project.runCli(['check', '--fix']);
  expect(project.readFile('specs/a.yaml')).toBe(createScenario('Submit', 'Acme'));
  expect(fixRun).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.yaml:4.*different records.*--accept "Acme"/s),
  });
  expect((await project.runCli(['check', '--fix', '--accept', 'Acme'])).code).toBe(0);
  expect(project.readFile('specs/a.yaml')).toBe(createScenario('Submit', 'Globex'));
});
