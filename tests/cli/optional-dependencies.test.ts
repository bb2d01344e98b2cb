import { cpSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import packageManifest from '../../package.json' with { type: 'json' };
import { createClickStep, createPlan, serveMockModel } from '../support/mock-model.ts';
import { createProject, REPOSITORY_ROOT, type TestProject } from '../support/project.ts';
import { serveShop } from '../support/shop-app.ts';

const REQUIRED_PACKAGE_NAMES = [...Object.keys(packageManifest.dependencies), '@playwright/test'];

function linkPackage(project: TestProject, packageName: string): void {
  const linkPath = project.getPath(`node_modules/${packageName}`);
  mkdirSync(dirname(linkPath), { recursive: true });
  symlinkSync(join(REPOSITORY_ROOT, 'node_modules', packageName), linkPath, 'junction');
}

test('dist/ imports only the required packages', () => {
  const importPattern = /(?:^(?:import|export) (?:.* from )?|\b(?:import|__require)\()"((?:@[\w-]+\/)?[\w-]+)["/]/gm;
  const importedNames = globSync(join(REPOSITORY_ROOT, 'dist/*.js')).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(importPattern)].map(([, packageName]) => packageName),
  );
  expect(importedNames).toContain('zod');
  expect([...new Set(importedNames).difference(new Set([...REQUIRED_PACKAGE_NAMES, 'cortex-test']))]).toEqual([]);
});

describe('an installation without the provider SDKs', async () => {
  const shop = await serveShop();
  const model = await serveMockModel({ Ping: [createPlan(createClickStep('Ping'))] });
  const scenario = 'name: ping\nsteps:\n  - open: /\n  - goal: Ping\n    success: [toast.contains: Pinged]\n';
  const project = createProject({ 'specs/ping.yaml': scenario });
  for (const entry of ['dist', 'package.json'])
    cpSync(join(REPOSITORY_ROOT, entry), project.getPath(`node_modules/cortex-test/${entry}`), { recursive: true });
  for (const packageName of REQUIRED_PACKAGE_NAMES) linkPackage(project, packageName);
  const options = {
    script: project.getPath('node_modules/cortex-test/dist/cli.js'),
    env: {
      NODE_PATH: undefined,
      OPENAI_API_KEY: 'test-key',
      OPENAI_BASE_URL: `${model.url}/v1`,
      ANTHROPIC_API_KEY: 'test-key',
      ANTHROPIC_BASE_URL: model.url,
    },
  };

  test.each([
    [['--plan', '--planner', 'openai:m'], 'openai'],
    [['plan', 'Ping once', '--planner', 'anthropic:m'], '@anthropic-ai/sdk'],
  ])('%j exits with code 3 and the install command, before it opens a page', async (args, packageName) => {
    const result = await project.runCli([...args, '--base-url', shop.url], options);
    expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining(`npm install --save-dev ${packageName}`) });
    expect(result.output).not.toMatch(/^\s+at |Require stack|Running/m);
    expect(project.hasFile('cortex-report/results.json')).toBe(false);
  });

  test('cortex-test/agent creates a provider, whose request rejects with the install command', async () => {
    project.writeFiles({
      'request.mjs': `import { createOpenAICompatibleProvider } from 'cortex-test/agent';
        const provider = createOpenAICompatibleProvider({ model: 'm', endpoint: '${model.url}' });
        await provider.complete({ system: '', messages: [], schema: {} }).catch((error) => console.log(String(error)));`,
    });
    const result = await project.runCli([], { ...options, script: 'request.mjs' });
    expect(result.output).toMatch(/^EnvironmentError: .* npm install --save-dev openai\n$/);
  });

  test('a copy outside the project loads the SDK from the working directory', async () => {
    const otherProject = createProject();
    linkPackage(otherProject, 'openai');
    const args = ['plan', 'Ping', '--planner', 'openai:m', '--base-url', shop.url];
    const result = await otherProject.runCli(args, options);
    expect(result.code, result.output).toBe(0);
  });

  test('plans with the HTTP provider, and replays the plan although a provider that needs an SDK is configured', async () => {
    const planRun = await project.runScenarios(shop.url, ['--plan', '--planner', model.url], options);
    expect(planRun.code, planRun.output).toBe(0);
    project.writeFiles({
      'playwright.config.mjs': `import { defineConfig } from 'cortex-test';
        import { createAnthropicProvider } from 'cortex-test/agent';
        const provider = createAnthropicProvider({ model: 'm', apiKey: 'test-key', baseURL: '${model.url}' });
        export default defineConfig({ use: { cortexOptions: { planner: { provider } } } });`,
    });
    const replayRun = await project.runScenarios(shop.url, [], options);
    expect(replayRun.code, replayRun.output).toBe(0);
    expect(await project.runScenarios(shop.url, ['--plan'], options)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('npm install --save-dev @anthropic-ai/sdk'),
    });
  });
});
