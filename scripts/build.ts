// Builds dist/: ES modules in lazily imported chunks, the app runtime, the JSON Schemas and the type declarations.
// `--no-types` skips the declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type Plugin } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { nativeBuiltinsPlugin } from './native-builtins-plugin.ts';

const ENTRY_POINTS = {
  index: 'src/index.ts',
  agent: 'src/agent.ts',
  cli: 'src/cli/main.ts',
  reporter: 'reporters/index.ts',
  'global-setup': 'src/global-setup.ts',
  'mask-steps': 'src/playwright/internals/mask-steps.ts',
  'preflight-reporter': 'src/cli/run/preflight-reporter.ts',
  tooling: 'src/tooling.ts',
};

// Node code imports dependencies and peers, and bundles devDependencies. A browser script bundles all that it imports.
const installedPackageNames = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
const bundledPackageNames = new Set<string>();

const bundledPackagesPlugin: Plugin = {
  name: 'bundled-packages',
  moduleParsed({ id, code }) {
    // The MCP server's bundle inlines other packages and lists their paths in `#region` comments.
    for (const path of [id, ...(code?.match(/^\/\/#region .*/gm) ?? [])]) {
      const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll('\\', '/'))?.[1];
      if (name) bundledPackageNames.add(name);
    }
  },
};

/** `import source from './main.ts?script'` yields that module as one minified browser script, with its exports on `exported`. */
const browserScriptsPlugin: Plugin = {
  name: 'browser-scripts',
  resolveId: (id, importer = '') => (id.endsWith('?script') ? resolve(dirname(importer), id) : null),
  async load(id) {
    if (!id.endsWith('?script')) return null;
    const { output } = await build({
      input: id.replace('?script', ''),
      platform: 'browser',
      write: false,
      plugins: [bundledPackagesPlugin, id.startsWith(resolve('src/injected')) && nativeBuiltinsPlugin],
      moduleTypes: { '.css': 'text' },
      output: { format: 'iife', name: 'exported', minify: true },
      onwarn: (warning, warn) => warning.code === 'MISSING_NAME_OPTION_FOR_IIFE_EXPORT' || warn(warning),
    });
    return { code: `export default ${JSON.stringify(output[0].code)};`, moduleType: 'js' };
  },
};

function formatLicenseNotice(packageName: string): string {
  const [licenseFile] = globSync(`node_modules/${packageName}/{LICENSE,license}*`);
  if (!licenseFile)
    throw new Error(`License file not found for bundled package ${packageName}. Add it to devDependencies.`);
  return `${packageName}\n\n${readFileSync(licenseFile, 'utf8')}`;
}

/**
 * Outside node_modules (a linked copy), Playwright's loader compiles every `require`d .js file to CommonJS, which would
 * load the package twice and break `import.meta`. It skips an unknown extension, and leaves that file's imports as ESM.
 */
async function writeRequireEntryPoint(entryName: string): Promise<void> {
  const exportNames = Object.keys(await import(pathToFileURL(`dist/${entryName}.js`).href));
  const assignments = exportNames.map((name) => `exports.${name} = esm.${name};\n`).join('');
  writeFileSync(`dist/${entryName}.esm`, `export * from './${entryName}.js';\n`);
  writeFileSync(`dist/${entryName}.cjs`, `const esm = require('./${entryName}.esm');\n${assignments}`);
}

rmSync('dist', { recursive: true, force: true });
// playwright-process loads before Playwright's loader, so it shares no chunk. In a linked copy, a chunk that the main
// process has not compiled is missing from Playwright's cache, and every worker would load Babel to compile it.
for (const input of [ENTRY_POINTS, 'src/cli/run/playwright-process.ts']) {
  await build({
    input,
    platform: 'node',
    external: installedPackageNames.map((name) => new RegExp(`^${RegExp.escape(name)}(/|$)`)),
    plugins: [browserScriptsPlugin, bundledPackagesPlugin],
    moduleTypes: { '.css': 'text' },
    output: { dir: 'dist', format: 'esm', chunkFileNames: 'chunk-[name].js' },
  });
}
await build({ input: 'src/runtime.ts', platform: 'browser', output: { file: 'dist/runtime.js', format: 'esm' } });
for (const entryName of ['index', 'agent']) await writeRequireEntryPoint(entryName);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', [...bundledPackageNames].sort().map(formatLicenseNotice).join('\n\n'));

const toolingModule: typeof import('../src/tooling.ts') = await import(pathToFileURL('dist/tooling.js').href);
for (const [name, schema] of Object.entries(toolingModule.generateJsonSchemas())) {
  writeFileSync(`dist/${name}.schema.json`, JSON.stringify(schema));
}

if (!process.argv.includes('--no-types')) {
  const compilerPath = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
  execFileSync(process.execPath, [compilerPath, '--emitDeclarationOnly'], { stdio: 'inherit' });
}
