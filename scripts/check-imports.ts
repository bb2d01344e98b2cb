// Checks that each import targets an earlier entry of LAYERS, and that the lower layers import neither Playwright nor
// Node. Biome's noImportCycles rule checks for cycles.
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const LAYERS = [
  'shared',
  'model',
  'injected',
  'results',
  'contracts',
  'external-formats',
  'driver',
  'signals',
  'runner',
  'steps',
  'scenario',
  'agent',
  'config',
  'reporters',
  'playwright',
  'authoring',
  'mcp',
  'cli',
];
const LAYERS_WITHOUT_PLAYWRIGHT = ['shared', 'model', 'injected', 'results', 'contracts', 'external-formats'];
const LAYERS_WITHOUT_NODE = ['model', 'injected', 'external-formats'];
const IMPORT_PATTERN = /(?:^(?:import|export)\b[^;'"`=]*?\bfrom |^import |\b(?:import|require)\()'([^']+)'/gm;

/** Returns undefined for a file directly in src/, which is an entry point. */
function getLayer(path: string): string | undefined {
  return /^(?:src\/([^/]+)|(reporters))\//.exec(path)?.slice(1).find(Boolean);
}

function findViolation(file: string, layer: string, specifier: string): string | undefined {
  if (specifier.startsWith('node:') && LAYERS_WITHOUT_NODE.includes(layer)) return `${layer} must not import Node`;
  if (specifier.startsWith('@playwright/') && LAYERS_WITHOUT_PLAYWRIGHT.includes(layer)) {
    return `${layer} must not import Playwright`;
  }
  const importedLayer = specifier.startsWith('.') && getLayer(posix.join(posix.dirname(file), specifier));
  if (importedLayer && LAYERS.indexOf(importedLayer) > LAYERS.indexOf(layer)) {
    return `${layer} must not import ${importedLayer}`;
  }
  return undefined;
}

function checkFile(file: string): string[] {
  const layer = getLayer(file) ?? '';
  if (!LAYERS.includes(layer)) return [`${file}: add its directory to LAYERS in scripts/check-imports.ts`];
  const source = readFileSync(file, 'utf8');
  return [...source.matchAll(IMPORT_PATTERN)].flatMap(({ 1: specifier = '', index }) => {
    const violation = findViolation(file, layer, specifier);
    return violation ? `${file}:${source.slice(0, index).split('\n').length}: ${violation} ('${specifier}')` : [];
  });
}

const violations = globSync(['src/*/**/*.ts', 'reporters/**/*.ts']).flatMap((file) =>
  checkFile(file.replaceAll('\\', '/')),
);
for (const violation of violations) console.error(violation);
process.exitCode = violations.length > 0 ? 1 : 0;
