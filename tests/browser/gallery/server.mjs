// Serves a gallery app. Manual usage: node tests/browser/gallery/server.mjs mui [PORT]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'rolldown';

export const LIBRARIES = ['mui', 'antd', 'radix', 'react-select'];
export const GALLERY_SPECS = join(import.meta.dirname, 'specs');

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Team</title><link rel="icon" href="data:,">
<body style="font-family: sans-serif; margin: 0 24px"><div id="root"></div><script type="module" src="/app.js"></script>`;

/** Bundles the React entry file `input` and returns the minified production script. */
export async function bundleApp(input) {
  const { output } = await build({
    input,
    platform: 'browser',
    write: false,
    logLevel: 'silent',
    moduleTypes: { '.css': 'text' },
    transform: { define: { 'process.env.NODE_ENV': '"production"' } },
    output: { minify: true, codeSplitting: false },
  });
  return output[0].code;
}

/** Serves `script` as a single-page app and echoes the body of each non-GET request. Returns `{ url, close }`. */
export async function serveApp(script, port = 0) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'GET') response.setHeader('content-type', 'application/json').end(await text(request));
    else if (request.url !== '/app.js') response.setHeader('content-type', 'text/html').end(PAGE);
    else response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' }).end(script);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export async function startGallery(library, port = 0) {
  return serveApp(await bundleApp(join(import.meta.dirname, 'apps', `${library}.tsx`)), port);
}

if (process.argv[1] === import.meta.filename) {
  const [library = LIBRARIES[0], port = 0] = process.argv.slice(2);
  console.log((await startGallery(library, Number(port))).url);
}
