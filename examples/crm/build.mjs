import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'rolldown';

/** A source file of the app with those of `patches` (`{ file, find, replace }`) applied that name it. */
export function readSource(file, patches) {
  let source = readFileSync(join(import.meta.dirname, file), 'utf8').replaceAll('\r\n', '\n');
  for (const { find, replace } of patches.filter((patch) => patch.file === file)) {
    const parts = source.split(find);
    if (parts.length !== 2) throw new Error(`${file} must hold this once, not ${parts.length - 1} times:\n${find}`);
    source = parts.join(replace);
  }
  return source;
}

async function bundle(entry, platform, patches) {
  function load(id) {
    const file = relative(import.meta.dirname, id).replaceAll(sep, '/');
    return patches.some((patch) => patch.file === file) ? readSource(file, patches) : null;
  }
  const { output } = await build({
    input: join(import.meta.dirname, entry),
    platform,
    write: false,
    plugins: [{ name: 'patches', load }],
    transform: { define: { 'process.env.NODE_ENV': '"production"' } },
    output: { minify: platform === 'browser', format: platform === 'node' ? 'cjs' : 'esm' },
  });
  return output[0].code;
}

/** Bundles the app in memory. Gives the server's code, and the page and assets that it serves. */
export async function buildCrm(patches) {
  const [server, script] = await Promise.all([
    bundle('server/server.ts', 'node', patches),
    bundle('client/main.tsx', 'browser', patches),
  ]);
  const styles = readSource('client/styles.css', patches);
  const folder = `/assets/${createHash('sha256').update(script).update(styles).digest('hex').slice(0, 8)}`;
  return {
    server,
    page: readSource('client/index.html', patches).replaceAll('/assets', folder),
    assets: {
      [`${folder}/app.js`]: { type: 'text/javascript', body: script },
      [`${folder}/styles.css`]: { type: 'text/css', body: styles },
    },
  };
}
