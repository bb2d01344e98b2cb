import type { RequestListener } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';

/**
 * Returns an HTML document with `body`. Its scripts can use `$`, `sleep`, `appendText`, `showToast`, `callApi`,
 * `emitEvent` and `otherOrigin`.
 */
export const createPageWithHelpers = (body: string) => `<!doctype html><meta charset="utf-8"><script>
const $ = (selector) => document.querySelector(selector);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const appendText = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text }));
const showToast = (text) => document.body.appendChild(Object.assign(document.createElement('div'), { role: 'status', textContent: text }));
const callApi = (method, query = '', path = 'things') => fetch('/api/' + path + '?' + query, { method });
const emitEvent = (type, payload) => dispatchEvent(new CustomEvent('cortexui:event', { detail: { type, payload } }));
const otherOrigin = 'http://localhost:' + location.port;
</script><body>${body}`;

/**
 * Responds according to the query parameters `status`, `delay`, `body`, `type`, `location`, `cookie`, `cache`, `file`,
 * `chunks` (sent 50 ms apart), `drop` and `hang`.
 */
export const handleApiRequest: RequestListener = (request, response) => {
  const query = Object.fromEntries(new URL(request.url ?? '', 'http://localhost').searchParams);
  if ('hang' in query) return;
  if ('drop' in query) return void request.socket.destroy();
  setTimeout(
    async () => {
      response.writeHead(Number(query.status ?? 200), {
        'content-type': query.type ?? 'text/html',
        'access-control-allow-origin': '*',
        'cache-control': query.cache ? `max-age=${query.cache}` : 'no-store',
        ...(query.location && { location: query.location }),
        ...(query.cookie && { 'set-cookie': query.cookie }),
        ...(query.file && { 'content-disposition': `attachment; filename="${query.file}"` }),
      });
      for (let index = 0; index < Number(query.chunks ?? 0); index++) {
        response.write('data: chunk\n\n');
        await delay(50);
      }
      response.end(query.body ?? String(Math.random()));
    },
    Number(query.delay ?? 0),
  );
};
