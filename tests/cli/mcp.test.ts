import { Client, type ClientOptions, type ElicitResult } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_PATH, createProject, type TestProject } from '../support/project.ts';
import { serveShop } from '../support/shop-app.ts';

const MODERN_CLIENT_OPTIONS = { versionNegotiation: { mode: { pin: '2026-07-28' } } } as const;
const WIPE_PROMPT = '"Wipe" on / is marked as dangerous. Run it?';

/** Connects to a new server. The user declines every prompt after `userResponses` is exhausted. */
async function connectClient(project: TestProject, baseUrl: string, options: ClientOptions) {
  const clientOptions = { capabilities: { elicitation: {} }, ...options };
  const client = new Client({ name: 'test', version: '1' }, clientOptions);
  const elicitationMessages: string[] = [];
  const userResponses: ElicitResult[] = [];
  if (clientOptions.capabilities.elicitation)
    client.setRequestHandler('elicitation/create', ({ params }) => {
      elicitationMessages.push(params.message);
      return userResponses.shift() ?? { action: 'decline' };
    });
  const env = { ...process.env, PIN: 'hunter22', CI: '' } as Record<string, string>;
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI_PATH, 'mcp', '--base-url', baseUrl],
      cwd: project.directory,
      env,
    }),
  );
  onTestFinished(() => client.close());
  const callTool = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: 120_000 });
    return `${isError ? 'ERROR ' : ''}${content[0].text}`;
  };
  const executeStep = (step: object, successSignals?: object[]) => callTool('act', { step, success: successSignals });
  return { client, callTool, executeStep, elicitationMessages, userResponses };
}

test.each([
  ['2025-06-18', { supportedProtocolVersions: ['2025-06-18'] }],
  ['2026-07-28', MODERN_CLIENT_OPTIONS],
])('on protocol %s, a dangerous action runs once, and only if the user confirms it', async (version, options) => {
  const shop = await serveShop();
  const connection = await connectClient(createProject(), shop.url, options);
  const { client, callTool, executeStep, elicitationMessages, userResponses } = connection;
  expect(client.getNegotiatedProtocolVersion()).toBe(version);
  await callTool('open', { path: '/' });
  userResponses.push(
    { action: 'decline' },
    { action: 'accept', content: { yes: false } },
    { action: 'accept', content: { yes: true } },
  );
  expect(await executeStep({ executeAction: 'Wipe' })).toContain('user-cancelled');
  expect(await executeStep({ executeAction: 'Wipe' })).toContain('user-cancelled');
  expect(shop.drainMutatingRequests()).toEqual([]);
  expect(await executeStep({ executeAction: 'Wipe' })).toMatch(/^done/);
  expect(shop.drainMutatingRequests()).toEqual(['wipe']);
  expect(elicitationMessages).toEqual([WIPE_PROMPT, WIPE_PROMPT, WIPE_PROMPT]);
});

test('a client on protocol 2024-11-05, without elicitation, authors a scenario under the agent restrictions', async () => {
  const shop = await serveShop();
  const project = createProject({ 'specs/in.flow.yaml': 'steps: [open: /, executeAction: Ping]' });
  const { client, callTool, executeStep } = await connectClient(project, shop.url, {
    supportedProtocolVersions: ['2024-11-05'],
    capabilities: {},
  });

  expect((await client.listTools()).tools).toHaveLength(6);
  expect(await callTool('read_contract')).toMatch(/^ERROR .*No page is open/);
  expect(await callTool('open', { path: '/', session: 'specs/in.flow.yaml' })).toContain('button "Wipe" dangerous');
  expect(await executeStep({ executeAction: 'Wipe', approve: true })).toMatch(/^ERROR .*cannot set "approve"/);
  expect(await executeStep({ executeAction: 'Wipe' })).toContain('confirmation-required');
  expect(await executeStep({ request: 'POST /api/wipe' })).toMatch(/^ERROR/);
  for (const step of [{ open: shop.externalSite.url }, { executeAction: 'Partner' }, { executeAction: 'Sponsor' }])
    expect(await executeStep(step)).toContain('policy-denied');
  expect(await executeStep({ executeAction: 'New ordr', timeout: 200 })).toMatch(/locate-failed.*Did you mean/);
  expect(await executeStep({ executeAction: 'New order' })).toContain('"signals":[{"route.changed":"/new"}]');
  expect(await executeStep({ fillForm: { Item: '${env.PIN}' } })).toMatch(/^ERROR.*not defined/s);
  const fillResult = await executeStep({ fillForm: { Item: 'Vase', PIN: 'hunter22' } });
  expect(fillResult).toMatch(/Changes to the page:\nform "Order": text "Item" required ="Vase"\n/);
  expect(await executeStep({ executeAction: 'Place order' }, [{ 'toast.contains': 'Ordered' }])).toMatch(/^done/);
  expect(await callTool('read_contract', { format: 'graph' })).not.toContain('hunter22');
  expect([shop.drainMutatingRequests(), shop.externalSite.requests]).toEqual([['ping', 'orders/Vase'], []]);

  const saveScenario = (file: string) => callTool('save_scenario', { file, name: 'Order a vase' });
  expect(await saveScenario('specs/vase.yaml')).toMatch(/^Wrote/);
  expect(project.readFile('specs/vase.yaml')).toMatch(
    /session: in.flow.yaml\n.*New order.*PIN: \$\{secret.PIN\}.*toast.contains: Ordered/s,
  );
  expect(await saveScenario('specs/vase.yaml')).toContain('already exists');
  expect(await saveScenario('../outside.yaml')).toContain('outside the project');
  expect(await callTool('check_scenarios')).toMatch(/no errors.*exit code 0/s);
  expect(await callTool('run_scenarios', { paths: ['specs/vase.yaml'] })).toMatch(/1 passed.*exit code 0/s);

  await callTool('open', {
    path: '/new',
    actors: [{ name: 'buyer', session: 'specs/in.flow.yaml' }, { name: 'guest' }],
  });
  expect(await executeStep({ switchActor: 'gest' })).toMatch(/^ERROR.*Unknown actor.*Did you mean/s);
  expect(await executeStep({ switchActor: 'guest' })).toMatch(/^done/);
  expect(await executeStep({ open: shop.externalSite.url })).toContain('policy-denied');
  expect(await executeStep({ open: '/' })).toContain('button "Wipe"');
  expect(await saveScenario('specs/actors.yaml')).toContain(
    'actors: { buyer: { session: in.flow.yaml }, guest: {} }\nsteps:\n  - open: /new\n  - switchActor: guest\n',
  );
});
