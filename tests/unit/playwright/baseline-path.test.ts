import { dirname, resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveBaselinePath } from '../../../src/playwright/screenshots/baseline-path.ts';

const rootDir = resolve('/app');
const scenarioFile = resolve(rootDir, 'specs/shop/cart.yaml');
const resolvePath = (config: object, leafProject = {}, name = 'Empty cart') =>
  resolveBaselinePath({ config, rootDir }, leafProject, {
    scenarioFile,
    name,
    testName: 'Buys one',
    extension: '.png',
    snapshotSuffix: 'linux',
  });

test.each([
  [{}, {}, 'specs/shop/cart.yaml-snapshots/Empty-cart-linux.png'],
  [{ testDir: 'tests' }, { name: 'mobile' }, 'specs/shop/cart.yaml-snapshots/Empty-cart-mobile-linux.png'],
  [{ testDir: 'specs', snapshotDir: 'images' }, {}, 'images/shop/cart.yaml-snapshots/Empty-cart-linux.png'],
  [
    { testDir: 'tests', snapshotPathTemplate: 'images{/projectName}/{testFilePath}/{arg}{ext}' },
    {},
    'images/specs/shop/cart.yaml/Empty-cart.png',
  ],
  [
    { snapshotPathTemplate: 'unused', expect: { toHaveScreenshot: { pathTemplate: '{testName}/{arg}{ext}' } } },
    {},
    'Buys-one/Empty-cart.png',
  ],
])('the configuration %j with the project %j gives %s', (config, leafProject, expectedPath) => {
  expect(resolvePath(config, leafProject)).toBe(resolve(rootDir, expectedPath));
});

test('no name leaves the baseline directory', async () => {
  const nameArbitrary = fc.string({
    unit: fc.constantFrom('..', '/', '\\', 'a', '{testDir}', '$&', ':'),
    minLength: 1,
  });
  await fc.assert(
    fc.property(nameArbitrary, (name) => dirname(resolvePath({}, {}, name)) === `${scenarioFile}-snapshots`),
    { seed: 1 },
  );
});
