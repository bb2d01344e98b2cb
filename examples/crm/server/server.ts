import type { RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { match } from 'path-to-regexp';
import { accountRoutes, isSignedIn, SIGN_IN, USER } from './account';
import { customerRoutes } from './customers';
import { HttpError } from './http';
import { Workspaces } from './workspaces';

export type Options = {
  /** The app's page, and its other files by path. */
  page: string;
  assets: Record<string, { type: string; body: string }>;
  seed: number;
  /** The least and the most milliseconds that an API call takes. */
  latency: [number, number];
  /** Routes that answer 500. */
  broken: string[];
};

const ROUTES = Object.entries({ ...accountRoutes, ...customerRoutes }).map(([name, handle]) => {
  const [method, path = ''] = name.split(' ');
  return { name, method, matches: match<Record<string, string>>(path), handle };
});

function findRoute(method: string | undefined, path: string) {
  for (const route of ROUTES) {
    const found = route.method === method && route.matches(path);
    if (found) return { ...route, params: found.params };
  }
  throw new HttpError(404, 'There is no such route');
}

function send(response: ServerResponse, body: unknown): void {
  if (typeof body === 'string') response.end(body);
  else response.setHeader('content-type', 'application/json').end(JSON.stringify(body ?? {}));
}

export function createApp({ page, assets, seed, latency: [least, most], broken }: Options): RequestListener {
  const workspaces = new Workspaces(seed);
  const profile = { ...USER };

  async function callApi(response: ServerResponse, url: URL): Promise<unknown> {
    const { name, method, params, handle } = findRoute(response.req.method, url.pathname);
    const body = JSON.parse((await text(response.req)) || '{}');
    if (most > 0) await sleep(least + Math.random() * (most - least));
    if (name !== SIGN_IN && !isSignedIn(response)) throw new HttpError(401, 'Sign in first');
    if (broken.includes(name)) throw new HttpError(500, 'Something went wrong on our side');
    const workspace = method === 'GET' || name === SIGN_IN ? workspaces.read(response) : workspaces.claim(response);
    return handle({ params, query: url.searchParams, body, response, profile, workspace });
  }

  return async (request, response) => {
    try {
      const url = new URL(request.url ?? '/', 'http://localhost');
      const asset = assets[url.pathname];
      if (url.pathname.startsWith('/api/')) send(response, await callApi(response, url));
      else if (asset)
        response
          .writeHead(200, { 'content-type': asset.type, 'cache-control': 'max-age=31536000, immutable' })
          .end(asset.body);
      else {
        if (isSignedIn(response)) workspaces.claim(response);
        response.setHeader('content-type', 'text/html').end(page);
      }
    } catch (error) {
      const { status = 500, message, fields } = error as HttpError;
      response.statusCode = status;
      send(response, { message, fields });
    }
  };
}
