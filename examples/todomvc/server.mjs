// Serves each build of the todomvc package at /BUILD/. To run it: node examples/todomvc/server.mjs [PORT]
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';

const BUILDS = join(dirname(createRequire(import.meta.url).resolve('todomvc/package.json')), 'examples');
const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript', '.css': 'text/css' };
// Some builds load scripts or fonts from the internet, which the browser is told to refuse.
const POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

/** Gives `{ url, close }`. */
export async function serveBuilds(port = 0) {
  const server = createServer(async (request, response) => {
    // Parsing resolves every `..`, so the path stays inside the folder.
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = await readFile(join(BUILDS, path)).catch(() => undefined);
    // The montage build predates Array.prototype.keys, and throws during start-up if it exists.
    const prefix = path === '/montage/index.html' ? '<!doctype html><script>delete Array.prototype.keys</script>' : '';
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response
      .writeHead(body ? 200 : 404, { 'content-type': type, 'content-security-policy': POLICY })
      .end(prefix ? prefix + body : body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === import.meta.filename) console.log((await serveBuilds(Number(process.argv[2] ?? 4320))).url);
