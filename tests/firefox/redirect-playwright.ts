// Loaded with `--import`. Resolves every import of Playwright to this directory's version, so that a process has one copy.
import { registerHooks } from 'node:module';

const ROOT_PACKAGE_URL = new URL('../../node_modules/@playwright/test/', import.meta.url).href;
const LOCAL_PACKAGE_URL = new URL('node_modules/@playwright/test/', import.meta.url).href;

registerHooks({
  resolve(specifier, context, resolveNext) {
    const resolution = resolveNext(specifier, context);
    return { ...resolution, url: resolution.url.replace(ROOT_PACKAGE_URL, LOCAL_PACKAGE_URL) };
  },
});
