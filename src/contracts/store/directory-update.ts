// Replaces several files of a directory atomically. New content is staged in a hidden subdirectory, so the commit needs
// only renames. Replaced files are backed up there until the last rename, so an interrupted commit can be rolled back.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const STAGING_PREFIX = '.cortex-update-';
/** Exists only during a commit, and contains the files that the commit has replaced or deleted. */
const BACKUP_DIRECTORY = 'previous';
const ADDED_NAMES_FILE = '.added.json';

export interface DirectoryUpdate {
  /** Applies the staged changes. On failure, restores the previous files and rethrows the error. */
  commitChanges(): void;
  discardChanges(): void;
}

function listStagingDirectories(directory: string): string[] {
  return readdirSync(directory).flatMap((name) => (name.startsWith(STAGING_PREFIX) ? join(directory, name) : []));
}

/** For an unfinished commit, maps each changed file name to its backup path, or to undefined for an added file. */
function listBackups(stagingDirectory: string): Map<string, string | undefined> {
  const backupDirectory = join(stagingDirectory, BACKUP_DIRECTORY);
  if (!existsSync(backupDirectory)) return new Map();
  const addedNames: string[] = JSON.parse(readFileSync(join(stagingDirectory, ADDED_NAMES_FILE), 'utf8'));
  return new Map([
    ...addedNames.map((name) => [name, undefined] as const),
    ...readdirSync(backupDirectory).map((name) => [name, join(backupDirectory, name)] as const),
  ]);
}

/** Returns the target of `path` if it is a symbolic link, so that the target is replaced and the link is preserved. */
function resolveSymbolicLink(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? resolve(dirname(path), readlinkSync(path))
    : path;
}

function rollBackUpdate(directory: string, stagingDirectory: string): void {
  for (const [name, backupPath] of listBackups(stagingDirectory)) {
    if (backupPath) renameSync(backupPath, resolveSymbolicLink(join(directory, name)));
    else rmSync(join(directory, name), { force: true });
  }
  rmSync(stagingDirectory, { recursive: true, force: true });
}

/** Maps each entry name in `directory` to the path of its content as of the last completed commit. */
export function listCommittedFiles(directory: string): Map<string, string> {
  const paths = new Map(readdirSync(directory).map((name) => [name, join(directory, name)]));
  for (const [name, backupPath] of listStagingDirectories(directory).flatMap((stagingDirectory) => [
    ...listBackups(stagingDirectory),
  ])) {
    if (backupPath) paths.set(name, backupPath);
    else paths.delete(name);
  }
  return paths;
}

/** Stages `changes`, which maps each file name to its new text, or to undefined to delete the file. */
export function stageDirectoryUpdate(directory: string, changes: Map<string, string | undefined>): DirectoryUpdate {
  mkdirSync(directory, { recursive: true });
  for (const staleStagingDirectory of listStagingDirectories(directory))
    rollBackUpdate(directory, staleStagingDirectory);
  if (changes.size === 0) return { commitChanges() {}, discardChanges() {} };
  const stagingDirectory = mkdtempSync(join(directory, STAGING_PREFIX));
  const backupDirectory = join(stagingDirectory, BACKUP_DIRECTORY);
  const addedNames = new Set([...changes.keys()].filter((name) => !existsSync(join(directory, name))));
  const discardChanges = (): void => rollBackUpdate(directory, stagingDirectory);
  const runOrDiscardChanges = (runOperation: () => void): void => {
    try {
      runOperation();
    } catch (error) {
      discardChanges();
      throw error;
    }
  };

  runOrDiscardChanges(() => {
    for (const [name, text] of new Map(changes).set(ADDED_NAMES_FILE, JSON.stringify([...addedNames]))) {
      if (text !== undefined) writeFileAtomic.sync(join(stagingDirectory, name), text, { fsync: false });
    }
  });
  const commitChanges = (): void => {
    runOrDiscardChanges(() => {
      mkdirSync(backupDirectory);
      for (const [name, text] of changes) {
        const path = text === undefined ? join(directory, name) : resolveSymbolicLink(join(directory, name));
        if (!addedNames.has(name)) renameSync(path, join(backupDirectory, name));
        if (text !== undefined) renameSync(join(stagingDirectory, name), path);
      }
      // This rename is the commit point: afterwards there is no backup directory to restore from.
      renameSync(backupDirectory, join(stagingDirectory, 'obsolete'));
    });
    try {
      discardChanges();
    } catch {
      // The commit succeeded, and the next update removes the staging directory.
    }
  };
  return { commitChanges, discardChanges };
}
