import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { readContractFiles, readContracts, writeContracts } from '../../../src/contracts/store/contract-directory.ts';
import { createProject, type TestProject } from '../../support/project.ts';
import { createAction, createContracts, createPage } from './page-builders.ts';

const PREVIOUS_CONTRACTS = createContracts(
  createPage([createAction('Save')], 'changed'),
  createPage([], 'deleted'),
  createPage([], 'unchanged'),
);
const NEXT_CONTRACTS = createContracts(
  createPage([createAction('Send')], 'changed'),
  createPage([], 'added'),
  createPage([], 'unchanged'),
);

const readAllFiles = (project: TestProject) =>
  Object.fromEntries(project.listFiles().map((file) => [file, project.readFile(file)]));

function createStore(contracts = PREVIOUS_CONTRACTS) {
  const project = createProject({ 'openapi.yaml': 'openapi: 3.1.0\n' });
  writeContracts(project.directory, contracts);
  return project;
}

function restoreFileSystem() {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
}
afterEach(restoreFileSystem);

/**
 * Calls `writeFiles` while `fs[method]` throws EIO for each call index that satisfies `isFailing`. Returns false if
 * `writeFiles` threw.
 */
function writeFilesWithInjectedErrors(method, isFailing, writeFiles) {
  const originalMethod = fs[method];
  let callIndex = 0;
  vi.spyOn(fs, method).mockImplementation((...args) => {
    if (isFailing(callIndex++)) throw Object.assign(new Error('EIO: i/o error'), { code: 'EIO' });
    return originalMethod(...args);
  });
  syncBuiltinESMExports();
  try {
    writeFiles();
    return true;
  } catch (error) {
    expect(error.code).toBe('EIO');
    return false;
  } finally {
    restoreFileSystem();
  }
}

test.for(['writeSync', 'renameSync'])('an error in any call of %s leaves the previous files unchanged', (method) => {
  const project = createStore();
  const previousFiles = readAllFiles(project);
  let failingIndex = 0;
  while (
    !writeFilesWithInjectedErrors(
      method,
      (index) => index === failingIndex,
      () => writeContracts(project.directory, NEXT_CONTRACTS),
    )
  ) {
    expect(readAllFiles(project)).toEqual(previousFiles);
    failingIndex++;
  }
  expect(failingIndex).toBeGreaterThan(2);
  expect(readAllFiles(project)).toEqual(readAllFiles(createStore(NEXT_CONTRACTS)));
});

test('after a commit that stops at any rename with no rollback, the previous contracts are read and can be replaced', () => {
  const [previousFiles, nextFiles] = [
    readContractFiles(createStore().directory),
    readAllFiles(createStore(NEXT_CONTRACTS)),
  ];
  for (let failingIndex = 0; ; failingIndex++) {
    const project = createStore();
    if (
      writeFilesWithInjectedErrors(
        'renameSync',
        (index) => index >= failingIndex,
        () => writeContracts(project.directory, NEXT_CONTRACTS),
      )
    ) {
      expect(failingIndex).toBeGreaterThan(6);
      return;
    }
    expect(readContractFiles(project.directory)).toEqual(previousFiles);
    writeContracts(project.directory, NEXT_CONTRACTS);
    expect(readAllFiles(project)).toEqual(nextFiles);
  }
});

test.for(['added.yaml', 'Added.yaml', 'seen.json'])('a user-created %s is never overwritten', (name) => {
  const files = { [name]: '{ "title": "Mine" }\n' };
  const project = createProject(files);
  expect(() => writeContracts(project.directory, NEXT_CONTRACTS)).toThrow(`${name}, which cortex-test did not write`);
  expect(readAllFiles(project)).toEqual(files);
});

test('a contract encoded as UTF-16 is an error, and is not skipped as a user file', () => {
  const project = createStore();
  project.writeFiles({ 'changed.yaml': Buffer.from(`\ufeff${project.readFile('changed.yaml')}`, 'utf16le') });
  expect(() => readContractFiles(project.directory)).toThrow('is not UTF-8 text');
});

test('a file over the size limit is rejected before it is read', () => {
  const project = createStore();
  // Creates a sparse file that exceeds the size limit of `readFileSync`.
  fs.truncateSync(project.getPath('changed.yaml'), 2 ** 32);
  expect(() => readContractFiles(project.directory)).toThrow('is larger than 200 MB');
});

test("a snapshot keeps a user's copy of a contract, an empty file and a symbolic link", () => {
  const project = createStore();
  const userFiles = { 'deleted-copy.yaml': project.readFile('deleted.yaml'), 'notes.yaml': '' };
  project.writeFiles({ ...userFiles, 'shared/changed.yaml': project.readFile('changed.yaml') });
  fs.rmSync(project.getPath('changed.yaml'));
  fs.symlinkSync('shared/changed.yaml', project.getPath('changed.yaml'));
  expect(readContracts(project.directory).screens).toHaveLength(3);
  writeContracts(project.directory, NEXT_CONTRACTS);
  expect(readAllFiles(project)).toMatchObject({ ...userFiles, 'shared/changed.yaml': expect.stringContaining('Send') });
  expect(project.hasFile('deleted.yaml')).toBe(false);
});
