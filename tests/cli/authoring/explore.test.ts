import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createProject, type PageRoutes, servePages } from '../../support/project.ts';

const POLICY_CONFIG = `import { defineConfig } from 'cortex-test';
export default defineConfig({ use: { cortexOptions: { policy: [{ action: 'Reports', decision: 'deny' }] } } });`;

/** Starts a WebSocket server that counts connections and text messages in `counts`. */
async function serveWebSocket() {
  const counts = { connections: 0, messages: 0 };
  const server = createServer().on('upgrade', ({ headers }, socket) => {
    const key = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
    const responseLines = [
      'HTTP/1.1 101 OK',
      'Upgrade: websocket',
      'Connection: Upgrade',
      `Sec-WebSocket-Accept: ${key.digest('base64')}`,
    ];
    socket.write(`${responseLines.join('\r\n')}\r\n\r\n`);
    counts.connections++;
    socket.on('data', (frame) => (frame[0] === 0x81 ? counts.messages++ : socket.destroy())).on('error', () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`, counts };
}

const createRedirectHandler = (location: string) => (_, response) => void response.writeHead(302, { location }).end();

test('explore sends no mutating request, clicks no dangerous control and stays on its origin', async () => {
  const [otherOrigin, socket] = await Promise.all([servePages({ '*': '<h1>Elsewhere</h1>' }), serveWebSocket()]);
  const webSocketScript = `const socket = new WebSocket('${socket.url}'); socket.onopen = () => socket.send('hello');`;
  const createOnclickAttribute = (name: string) => `onclick="fetch('/pressed/${name}')"`;
  const app = await servePages({
    '/': `<h1>Home</h1>
      <a href="/logout">Bye</a> <a href="/hop">Hop</a> <a href="/away">Away</a> <a href="${otherOrigin.url}">Partner</a>
      <a href="/items?action=delete&id=1">Tidy</a> <a href="/reports">Reports</a>
      <button ${createOnclickAttribute('a')}>Delete all</button> <button ${createOnclickAttribute('b')} data-ai-confirm>Launch</button>
      <button ${createOnclickAttribute('c')}>Sign out</button> <button ${createOnclickAttribute('d')} style="width: 20px; height: 20px"></button>
      <form action="/pressed/form"><button>Go</button></form>
      <button onclick="document.forms[0].submit()">Script</button>
      <button onclick="fetch('/api/like', { method: 'POST' }); navigator.sendBeacon('/api/beacon'); fetch('/pressed/like')">Like</button>
      <button onclick="window.open('${otherOrigin.url}/popup'); location = '${otherOrigin.url}/moved'">Visit</button>
      <script>${webSocketScript} new Worker('/worker.js');
        onpagehide = () => { navigator.sendBeacon('/api/bye'); fetch('/api/bye', { method: 'PUT', keepalive: true }); };
      </script>`,
    '/worker.js': webSocketScript,
    '/hop': createRedirectHandler('/logout'),
    '/away': createRedirectHandler(otherOrigin.url),
    '*': '<h1>Other</h1>',
  });
  const run = await createProject({ 'playwright.config.ts': POLICY_CONFIG }).runCli(['explore', app.url]);
  expect(run.code, run.output).toBe(0);
  const uniqueRequests = new Set(app.requests.filter((request) => !/favicon|worker/.test(request)));
  expect([...uniqueRequests].sort()).toEqual(['GET /', 'GET /away', 'GET /hop', 'GET /pressed/like']);
  expect(otherOrigin.requests).toEqual([]);
  expect(socket.counts.connections).toBeGreaterThan(0);
  expect(socket.counts.messages).toBe(0);
  for (const line of ['Launch (marked as dangerous)', 'Reports (the policy decision is deny)', 'POST /api/like'])
    expect(run.stdout).toContain(line);
});

function createShopPages({
  phone = '<label>Phone <input></label>',
  help = '<a href="/help">Help</a>',
  ids = [7, 8],
} = {}): PageRoutes {
  const rows = ids.map((id) => `<tr><td><a href="/orders/${id}">Order ${id}</a><td>Open`);
  return {
    '/': `<h1>Orders</h1><nav>${help}</nav><table>${rows.join('')}</table>
      <button aria-haspopup=menu onclick="menu.hidden = false">More</button>
      <div role=menu id=menu hidden><button role=menuitem onclick="box.showModal()">Invite</button></div>
      <dialog id=box aria-label="Invite someone"><form method=post>
        <label>Email <input type=email required></label><label>Name <input required></label>${phone}<button>Send</button>
      </form></dialog>`,
    '/help': '<h1>Help</h1><button disabled>Ask</button>',
    '*': '<h1>An order</h1><button role=tab onclick="tab.hidden = false">Notes</button><p id=tab hidden><input aria-label=Note>',
  };
}

test('explore writes contracts that detect drift without scenarios, and generates scenarios that pass', async () => {
  const app = await servePages(createShopPages());
  const project = createProject();
  const firstRun = await project.runCli(['explore', app.url, '--scenarios']);
  expect(firstRun.code, firstRun.output).toBe(0);
  const readContracts = () =>
    project
      .listFiles('contracts')
      .map((file) => project.readFile(file))
      .join('\n');
  const baselineText = readContracts();
  for (const expectedText of ['/orders/:id', 'Invite someone', 'Phone', 'Note'])
    expect(baselineText).toContain(expectedText);

  const run = await project.runScenarios(app.url, ['--step-timeout', '10s']);
  expect(run.code, run.output).toBe(0);
  expect(run.results.scenarios.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['Email is required', 'Name is required', 'The screen opens']),
  );
  expect(app.requests).not.toContain('POST /');

  Object.assign(app.pages, createShopPages({ ids: [21, 22, 23] }));
  const limitedRun = await project.runCli(['explore', app.url, '--max-screens', '1', '--scenarios']);
  expect(limitedRun.stdout).toMatch(/Stopped at --max-screens.*skipped 1 existing/s);
  expect(readContracts()).toBe(baselineText);

  Object.assign(app.pages, createShopPages({ phone: '', help: '', ids: [31] }));
  const checkRun = await project.runCli(['explore', app.url, '--check']);
  expect(checkRun.code, checkRun.output).toBe(1);
  const { changes } = JSON.parse(project.readFile('cortex-report/drift.json'));
  expect(changes.map(({ rule, target }) => `${rule} ${target}`).sort()).toEqual([
    'action-removed help',
    'field-removed phone',
    'screen-removed /help',
  ]);
  expect(readContracts()).toBe(baselineText);
});
