import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { mergeSettings, Project } from '../../../src/config/project.ts';
import { createRunConfig } from '../../../src/config/run-config-writer.ts';

const rootDir = resolve('/app');

test('a later layer overrides a value, unless it is undefined', () => {
  const layers = [{ stepTimeout: '1s', failOn: 'any' }, undefined, { stepTimeout: '2s', failOn: undefined }] as const;
  expect(mergeSettings([...layers], rootDir)).toMatchObject({ stepTimeout: 2000, failOn: 'any' });
});

test('rule lists are concatenated with the later layer first, and `specs` is replaced', () => {
  const settings = mergeSettings(
    [
      { specs: ['a/*.yaml'], policy: [{ decision: 'deny' }], ignore: { errors: ['a'], requests: ['/a'] } },
      { specs: [], policy: [{ decision: 'allow' }], ignore: { errors: ['b'] } },
    ],
    rootDir,
  );
  expect(settings.specs).toEqual([]);
  expect(settings.policy).toEqual([{ decision: 'allow' }, { decision: 'deny' }]);
  expect(settings.ignore).toEqual({ errors: ['b', 'a'], requests: ['/a'] });
});

test('paths are resolved against rootDir', () => {
  expect(mergeSettings([{ manifest: 'manifest.json', reportDir: resolve('/out') }], rootDir)).toMatchObject({
    contracts: resolve('/app/contracts'),
    manifest: resolve('/app/manifest.json'),
    reportDir: resolve('/out'),
  });
});

test('an invalid value is rejected even if a later layer overrides it', () => {
  expect(() => mergeSettings([{ stepTimeout: 'soon' }, { stepTimeout: '1s' }], rootDir)).toThrow(/cortexOptions/);
});

test('the command line overrides a project, which overrides the top level', () => {
  const webProject = { use: { baseURL: 'http://web.test', cortexOptions: { vars: { b: 'project', c: 'project' } } } };
  const config = { use: { cortexOptions: { vars: { a: 'top', b: 'top', c: 'top' } } }, projects: [webProject] };
  const project = new Project(config, createRunConfig({ rootDir, vars: { c: 'flag' }, baseURL: 'http://flag.test' }));
  expect(project.getSettings(webProject).vars).toEqual({ a: 'top', b: 'project', c: 'flag' });
  expect(project.getUseOptions(webProject).baseURL).toBe('http://flag.test');
});

test('the options that a blob report records contain no variable and no base URL', () => {
  const runConfig = createRunConfig({ rootDir, vars: { pin: 'hunter22' }, baseURL: 'http://kim:hunter22@app.test' });
  expect(JSON.stringify(new Project({}, runConfig).runOptions)).not.toContain('hunter22');
});
