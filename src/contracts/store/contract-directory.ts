import { statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../../shared/collections.ts';
import { collectDiagnostics, type Diagnostic, UsageError } from '../../shared/diagnostics.ts';
import { decodeFile, readBytes } from '../../shared/read-file.ts';
import { quoteText } from '../../shared/text.ts';
import type { Contracts, RecordedTest } from '../contracts.ts';
import { mergeNodes, sortNodes } from '../merge.ts';
import type { SnapshotNode } from '../snapshot-node.ts';
import { type DirectoryUpdate, listCommittedFiles, stageDirectoryUpdate } from './directory-update.ts';
import { type CheckpointRecord, isRecordText, parseRecord, RECORD_FILE, serializeRecord } from './record-file.ts';
import { getScreenFileName, hasScreenHeader, isScreenText, parseScreen, serializeScreen } from './screen-file.ts';

const MAX_FILE_SIZE_MB = 200;

export function isContractFileName(name: string): boolean {
  return name === RECORD_FILE || /^[^.].*\.yaml$/.test(name);
}

/**
 * Returns the `files` whose content is a contract, since the directory may also contain user files. If there is a
 * contract, empty files are included too, and `parseContracts` decides whether they are corrupt contracts.
 */
export function selectContractFiles<File extends { name: string; content: Buffer }>(files: File[]): File[] {
  // Null bytes and the BOM are stripped, so that a UTF-16 contract is recognized and later rejected with an encoding
  // error.
  const isContractFile = ({ name, content }: File): boolean =>
    (name === RECORD_FILE ? isRecordText : isScreenText)(content.toString('latin1').replace(/[^\t-~]/g, ''));
  const contracts = new Set(files.filter(isContractFile));
  return files.filter((file) => contracts.has(file) || (contracts.size > 0 && file.content.length === 0));
}

function listFiles(directory: string): Map<string, string> {
  const stats = statSync(directory, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory())
    throw new UsageError({ message: `${quoteText(directory)} is not a directory of contracts` });
  return stats ? listCommittedFiles(directory) : new Map();
}

/** Maps the name of each contract file in `directory` that passes `isIncluded` to its text. */
export function readContractFiles(directory: string, isIncluded = isContractFileName): Map<string, string> {
  const candidates = [...listFiles(directory)]
    .filter(([name, path]) => isIncluded(name) && statSync(path, { throwIfNoEntry: false })?.isFile())
    .map(([name, path]) => ({ name, path, content: readBytes(path, undefined, MAX_FILE_SIZE_MB) }))
    .sort((leftItem, rightItem) => compareText(leftItem.name, rightItem.name));
  return new Map(selectContractFiles(candidates).map(({ name, path, content }) => [name, decodeFile(content, path)]));
}

function readRecordFile(directory: string): Map<string, string> {
  return readContractFiles(directory, (name) => name === RECORD_FILE);
}

export function hasContracts(directory: string): boolean {
  return readRecordFile(directory).size > 0 || readContractFiles(directory).size > 0;
}

/**
 * Parses the contract `files`. `screenCache` is keyed by file text, so that two revisions parse each common file once.
 */
export function parseContracts(
  directory: string,
  files: Map<string, string>,
  screenCache = new Map<string, SnapshotNode>(),
): Contracts {
  const diagnostics: Diagnostic[] = [];
  const screens: SnapshotNode[] = [];
  let checkpointRecord: CheckpointRecord = { tests: [], views: new Map() };
  const parseFile = (name: string, text: string): void =>
    collectDiagnostics(diagnostics, () => {
      if (name === RECORD_FILE) {
        checkpointRecord = parseRecord(join(directory, name), text);
        return;
      }
      const screen = screenCache.get(text) ?? parseScreen(join(directory, name), text);
      screenCache.set(text, screen);
      screens.push(screen);
    });
  const emptyNames = [...files.keys()].filter((name) => name !== RECORD_FILE && files.get(name) === '');
  for (const [name, text] of files) if (!emptyNames.includes(name)) parseFile(name, text);
  for (const name of emptyNames) {
    // An empty file is a user file, unless `seen.json` has a screen with that file name or parsing has already failed.
    if (diagnostics.length > 0 || [...checkpointRecord.views.values()].some((view) => getScreenFileName(view) === name))
      parseFile(name, '');
  }
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  const hasDuplicateIds = new Set(screens.map(({ id }) => id)).size < screens.length;
  return {
    screens: hasDuplicateIds
      ? sortNodes(mergeNodes(screens))
      : screens.sort((leftItem, rightItem) => compareText(leftItem.id, rightItem.id)),
    ...checkpointRecord,
  };
}

/**
 * Reads the contracts in `directory`, or empty contracts if it does not exist. Throws a UsageError for a corrupt file.
 */
export function readContracts(directory: string): Contracts {
  return parseContracts(directory, readContractFiles(directory));
}

/** Reads only the tests in `seen.json`, so that a worker does not parse the screen files. */
export function readRecordedTests(directory: string): RecordedTest[] {
  return parseContracts(directory, readRecordFile(directory)).tests;
}

export interface ContractFileChanges {
  added: string[];
  changed: string[];
  deleted: string[];
}

/**
 * Stages the files that differ from `contracts`. Callers must read `directory` first, because the commit replaces all
 * of its screens.
 */
export function stageContracts(
  directory: string,
  contracts: Contracts,
): DirectoryUpdate & { fileChanges: ContractFileChanges } {
  const previousFiles = readContractFiles(directory);
  const files = new Map(contracts.screens.map((screen) => [getScreenFileName(screen), serializeScreen(screen)]));
  files.set(RECORD_FILE, serializeRecord(contracts));
  // File names are case-insensitive on macOS and Windows.
  const conflicts = [...listFiles(directory).keys()].filter(
    (name) => files.has(name.toLowerCase()) && !previousFiles.has(name),
  );
  if (conflicts.length > 0) {
    throw new UsageError(
      ...conflicts.map((name) => ({
        message: `No contract was written: a contract file would overwrite ${join(directory, name)}, which cortex-test did not write`,
        hint: 'Move that file, or choose another directory with --contracts.',
      })),
    );
  }
  // A copy of a contract under another file name is a user file and is not deleted.
  const isGeneratedFile = (name: string, text: string): boolean =>
    hasScreenHeader(text) && getScreenFileName(parseScreen(join(directory, name), text)) === name;
  const modifiedNames = [...files.keys()].filter((name) => previousFiles.get(name) !== files.get(name));
  const fileChanges: ContractFileChanges = {
    added: modifiedNames.filter((name) => !previousFiles.has(name)),
    changed: modifiedNames.filter((name) => previousFiles.has(name)),
    deleted: [...previousFiles].flatMap(([name, text]) =>
      !files.has(name) && isGeneratedFile(name, text) ? name : [],
    ),
  };
  const changes = new Map([...fileChanges.deleted, ...modifiedNames].map((name) => [name, files.get(name)]));
  return { ...stageDirectoryUpdate(directory, changes), fileChanges };
}

export function writeContracts(directory: string, contracts: Contracts): void {
  stageContracts(directory, contracts).commitChanges();
}
