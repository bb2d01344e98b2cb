import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { buildCrm } from './build.mjs';

/** Two of the app's ten writes. Always the same ones, so that every run fails the same tests. */
const BROKEN_ROUTES = ['POST /api/customers/:id/invoices', 'PUT /api/customers/:id'];

/**
 * Builds and serves the app, and returns `{ url, close }`. README.md explains the options.
 * @param {{ port?: number, latency?: number[], seed?: number, failing?: boolean, patches?: object[] }} [options]
 */
export async function startCrm({ port = 0, latency = [0, 0], seed = 1, failing = false, patches = [] } = {}) {
  const { server: code, page, assets } = await buildCrm(patches);
  const backEnd = {};
  compileFunction(code, ['exports', 'require'], { filename: 'crm-server.js' })(backEnd, createRequire(import.meta.url));
  const server = createServer(backEnd.createApp({ page, assets, seed, latency, broken: failing ? BROKEN_ROUTES : [] }));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
