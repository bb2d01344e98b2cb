import { join } from 'node:path';
import sirv from 'sirv';
import { bundleApp } from '../browser/gallery/server.mjs';
import { definePageTests, type PageTestCase } from '../support/page-tests.ts';
import { handleApiRequest } from '../support/pages.ts';

const serveLibraryFile = sirv(import.meta.dirname, { dev: true });
const bundles = new Map<string, Promise<string>>();

/**
 * Like `definePageTests`. A page can also load any file below `/node_modules/`, and `/apps/NAME.jsx`, which is bundled
 * with its imports.
 */
export function defineLibraryTests(cases: Record<string, PageTestCase>) {
  definePageTests(cases, async (request, response) => {
    const path = request.url ?? '';
    if (path.startsWith('/node_modules/')) return serveLibraryFile(request, response);
    if (!path.startsWith('/apps/')) return handleApiRequest(request, response);
    const script = await bundles.getOrInsertComputed(path, () => bundleApp(join(import.meta.dirname, path)));
    response.setHeader('content-type', 'text/javascript').end(script);
  });
}
