// The part of Mailpit's API that the recipes use. Set MAILPIT_URL to run them against a real Mailpit instead.
import { json } from 'node:stream/consumers';
import { servePages } from './project.ts';

/** Returns the base URL of the API. */
export async function startMailServer(): Promise<string> {
  if (process.env.MAILPIT_URL) return process.env.MAILPIT_URL;
  const messages = [];
  const { url } = await servePages({
    'POST /api/v1/send': async (request, response) => {
      messages.push({ ID: `id${messages.length}`, ...((await json(request)) as object) });
      response.end('{}');
    },
    '/api/v1/search': (request, response) => {
      const address = new URL(request.url, url).searchParams.get('query').replace(/^to:/, '');
      const matches = messages.filter(({ To }) => To[0].Email === address).map(({ ID }) => ({ ID }));
      response.end(JSON.stringify({ total: messages.length, messages_count: matches.length, messages: matches }));
    },
    '*': (request, response) => response.end(JSON.stringify(messages.find(({ ID }) => request.url.endsWith(`/${ID}`)))),
  });
  return url;
}
