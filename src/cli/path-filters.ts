import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Project } from '../config/project.ts';
import { formatDisplayPath } from '../results/display-path.ts';
import { findYamlFiles, isScenarioFile } from '../scenario/files.ts';
import type { PathFilter } from '../scenario/select.ts';
import { type Diagnostic, UsageError } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { formatSuggestion } from '../shared/suggest.ts';
import { quoteText } from '../shared/text.ts';

function createMissingPathDiagnostic(argument: string, path: string, commandNames: string[]): Diagnostic {
  const siblingNames = statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(dirname(path))
    : [];
  const canBeCommandName = /^[\w-]+$/.test(argument) && commandNames.length > 0;
  return {
    message: `No such ${canBeCommandName ? 'command, ' : ''}file or directory ${quoteText(argument)}`,
    hint: /^(run|test)$/.test(argument)
      ? 'To run the tests, omit the command.'
      : formatSuggestion(basename(path), canBeCommandName ? [...commandNames, ...siblingNames] : siblingNames),
  };
}

/** Converts path arguments to filters. Expands globs, because Windows shells do not. */
export function resolvePathFilters(args: string[], commandNames: string[] = []): PathFilter[] {
  const diagnostics: Diagnostic[] = [];
  const pathFilters = args.flatMap((argument): PathFilter[] => {
    const [, pathText = argument, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(argument) ?? [];
    const path = resolve(pathText);
    if (!existsSync(path)) {
      const matches = findYamlFiles(pathText.replaceAll('\\', '/'), process.cwd()).filter(isScenarioFile);
      if (matches.length === 0) diagnostics.push(createMissingPathDiagnostic(pathText, path, commandNames));
      return matches.map((match) => ({ path: match }));
    }
    if (line && Number(line) > readTextFile(path).split('\n').length)
      diagnostics.push({ message: `${pathText} has no line ${line}` });
    return [{ path, line: line ? Number(line) : undefined }];
  });
  if (diagnostics.length > 0) throw new UsageError(...diagnostics);
  return pathFilters;
}

export function createNoScenariosError({ settings, rootDir }: Project, pathFilters: PathFilter[]): UsageError {
  const pathList = pathFilters.map(({ path }) => formatDisplayPath(path, process.cwd()) || '.').join(', ');
  return new UsageError({
    message: `No scenario found in ${pathList || `${[settings.specs].flat().join(', ')} under ${rootDir}`}`,
    hint: pathList
      ? 'A scenario is a .yaml file. A flow runs only from a scenario, with runFlow.'
      : 'Specify a file or directory, or create a project with "cortex-test init URL".',
  });
}
