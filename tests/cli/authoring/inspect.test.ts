import { expect, test } from 'vitest';
import { serializeScenario } from '../../../src/scenario/serialize.ts';
import { createProject, servePages } from '../../support/project.ts';

const ROWS = ['Acme', 'Acme Labs', 'Globex'].map((name) => `<tr><td>${name}<td>Active<td><button>Edit</button>`);

/** Each button writes its index to the output element when clicked. */
const PAGE = `<!doctype html><title>Shop</title><h1>Orders</h1><output id=said></output>
<section><h2>Billing</h2><label>Street <input required></label><button>Save</button></section>
<section><h2>Shipping</h2><label>Street <input></label><button>Save</button></section>
<label>Size <select><option>S<option>M</select></label> <input type=password aria-label=Key value=hunter2222>
<button>More</button> <button>More</button> <button class=icon style="width: 20px; height: 20px"></button>
<button>Red &#27;[31m</button>
<table aria-label=Customers>${ROWS.join('')}</table>
<span style="cursor: pointer">Fake</span> <canvas width=10 height=10></canvas>
<button data-ai-id=go data-ai-role=acton data-ai-state="idle,busy">Go</button> <b data-ai-id=go data-ai-secton=x>!</b>
<iframe title=Card srcdoc="<button onclick=&quot;parent.said.value = 'Used frame.'&quot;>Save</button>"></iframe>
<script>
document.querySelectorAll('button').forEach((one, at) => (one.onclick = () => (said.value = 'Used ' + at + '.')));
throw new Error('A harmless slip');
</script>`;

const LOGIN_FLOW = `params: [user]
steps:
  - open: /login
  - fillForm: { User: "\${user}", Password: "\${secret.SHOP_PASSWORD}" }
  - executeAction: Sign in
`;

const app = servePages({
  '/': PAGE,
  '/quiet': PAGE.replace(/throw .*/, ''),
  '/login': `<label>User <input id=user></label><label>Password <input id=key type=password></label>
    <button onclick="localStorage.who = user.value + ' ' + key.value">Sign in</button>`,
  '/account': `<h1 id=who></h1><script>who.textContent = localStorage.who ?? 'Nobody'</script>`,
});

test('inspect prints targets, collapses repeated rows and lists markup issues', async () => {
  const run = await createProject().runCli(['inspect', (await app).url]);
  expect(run.code, run.output).toBe(0);
  expect(run.stderr).toContain('A harmless slip');
  const text = run.stdout.replace(/ +/g, ' ');
  for (const line of [
    'text Street in: Billing required',
    'select Size = S, [S | M]',
    'button More nth: 2',
    'button Edit in: { text: { exact: Acme } }',
    '… 2 more rows',
    'button Save in: Card',
    'button.icon has no label. Until then: { css: button.icon }',
    'shares its name with another action',
    'span "Fake" looks like a button',
    'has a canvas',
    'unknown data-ai-role "acton".\n Fix: Did you mean "action"?',
    'unknown data-ai-state "busy"',
    'has the unknown attribute data-ai-secton',
    'shares data-ai-id "go"',
  ]) {
    expect(text).toContain(line);
  }
  expect(run.stdout).not.toContain('\u001b');
  expect(run.stdout).not.toContain('hunter2222');
});

test('each target printed by --json resolves to the control that it describes', async () => {
  const { url } = await app;
  const project = createProject();
  const { nodes } = JSON.parse((await project.runCli(['inspect', `${url}/quiet`, '--json'])).stdout);
  const collectActions = (siblingNodes) =>
    siblingNodes.flatMap((node) => (node.kind === 'action' ? node : collectActions(node.children ?? [])));
  const actions = collectActions(nodes);
  expect(actions).toHaveLength(11);
  const steps = actions.flatMap(({ target, in: scopes, nth }, index) => [
    { verb: 'executeAction', argument: target, options: { in: scopes, nth } },
    { verb: 'expectText', argument: `Used ${index === 10 ? 'frame' : index}.` },
  ]);
  project.writeFiles({
    'specs/all.yaml': serializeScenario({ steps: [{ verb: 'open', argument: '/quiet' }, ...steps] }),
  });
  const run = await project.runScenarios(url, ['--step-timeout', '10s']);
  expect(run.code, run.output).toBe(0);
});

test('--session runs the login flow first and masks its secret', async () => {
  const args = ['inspect', `${(await app).url}/account`, '--session', 'login.flow.yaml', '--var', 'user=dana'];
  const project = createProject({ 'login.flow.yaml': LOGIN_FLOW });
  const run = await project.runCli(args, { env: { SHOP_PASSWORD: 'open-sesame' } });
  expect(run.output).toContain('heading "dana •••"');
  const missingVariableRun = await project.runCli(args.slice(0, -2));
  expect(missingVariableRun.code).toBe(2);
  expect(missingVariableRun.stderr).toMatch(/required flow parameter "user".*--var name=value.*SHOP_PASSWORD/s);
});

test('a path without a base URL exits with code 2, and an unreachable app with code 3', async () => {
  const project = createProject();
  expect(await project.runCli(['inspect', '/orders'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is a relative URL'),
  });
  const stoppedServer = await servePages({});
  stoppedServer.close();
  expect(await project.runCli(['inspect', stoppedServer.url])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Cannot reach'),
  });
});
