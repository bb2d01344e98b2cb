import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startMailServer } from '../support/mailpit.ts';
import { createProject, REPOSITORY_ROOT } from '../support/project.ts';
import { startRecipeApp } from '../support/recipe-app.ts';

const LOGIN_FLOW = `params: [email]
steps:
  - open: /login
  - { fillForm: { Email: "\${email}" }, submit: true }
  - expectScreen: /comments
`;

test('every scenario of docs/recipes.md passes as it is printed', async () => {
  const markdown = readFileSync(join(REPOSITORY_ROOT, 'docs/recipes.md'), 'utf8');
  const blocks = [...markdown.matchAll(/^```yaml\r?\n(.*?)^```/gms)].map(([, block]) => block);
  const files = blocks.map((block, index) => [/^# (\S+)/.exec(block)?.[1] ?? `specs/${index}.yaml`, block]);
  const project = createProject({ ...Object.fromEntries(files), 'specs/login.flow.yaml': LOGIN_FLOW });
  const mailUrl = await startMailServer();
  const run = await project.runCli(['--base-url', await startRecipeApp(mailUrl), '--var', `mail_url=${mailUrl}`]);
  expect(run.code, run.output).toBe(0);
  expect(run.results.scenarios.map(({ status }) => status)).toEqual(Array(blocks.length - 1).fill('passed'));
});
