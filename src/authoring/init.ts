import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../config/project.ts';
import { sanitizeLine } from '../results/terminal-text.ts';
import { quoteText } from '../shared/text.ts';
import { createInitialScenario, type InitialScenario, SAMPLE_SCENARIO } from './initial-scenario.ts';
import { createFileIfAbsent, createScenarioFile, formatRelativePath, getSpecsDirectory } from './scenario-file.ts';

const GITIGNORE_ENTRIES = ['node_modules/', 'cortex-report/', 'test-results/', 'blob-report/', '.env'];

export interface ProjectDirectoryState {
  /** The existing Playwright configuration file, and whether it calls cortex-test's `defineConfig`. */
  config?: { file: string; usesCortexConfig: boolean };
  /** True if cortex-test resolves from the directory. */
  isInstalled: boolean;
}

function formatConfigFile({ baseURL, errors }: InitialScenario): string {
  const baseUrlLine = baseURL ? `baseURL: ${quoteText(baseURL)},` : '// baseURL: "http://localhost:3000",';
  const ignoreSetting = `
      // Uncaught errors from the page load. Remove each pattern after its error is fixed.
      ignore: { errors: [${errors.map(quoteText).join(', ')}] },`;
  return `import { defineConfig } from "cortex-test";

export default defineConfig({
  testDir: "specs",
  use: {
    ${baseUrlLine}
    cortexOptions: {
      stepTimeout: "5s",${errors.length > 0 ? ignoreSetting : ''}
    },
  },
});
`;
}

/** Appends the missing `GITIGNORE_ENTRIES` to `file`, preserving its line endings, and returns them. */
function extendGitignore(file: string): string[] {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const normalizeEntry = (line: string): string =>
    line
      .trim()
      .replace(/^!|\*\*\/|\/$/g, '')
      .replace(/^\//, '');
  const existingEntries = text.split('\n').map(normalizeEntry);
  const missingEntries = GITIGNORE_ENTRIES.filter((line) => !existingEntries.includes(normalizeEntry(line)));
  const lineEnding = text.includes('\r\n') ? '\r\n' : '\n';
  const separator = text === '' || text.endsWith('\n') ? '' : lineEnding;
  if (missingEntries.length > 0)
    appendFileSync(file, separator + missingEntries.map((line) => line + lineEnding).join(''));
  return missingEntries;
}

function formatNextSteps(
  { config, isInstalled }: ProjectDirectoryState,
  { baseURL, errors }: InitialScenario,
  project: Project,
): string[] {
  const notices: string[] = [];
  if (!isInstalled)
    notices.push(
      'For editor autocompletion, install @playwright/test in this directory, and cortex-test from its tarball or git URL.',
    );
  if (config && !config.usesCortexConfig) {
    notices.push(
      `To run the scenarios with your settings, update ${formatRelativePath(config.file)} to import { defineConfig } from 'cortex-test'.`,
    );
  }
  for (const error of errors) {
    notices.push(
      `The page throws ${quoteText(error)}. ${config ? 'This error fails scenarios until it is fixed or listed in ignore.errors.' : 'The configuration ignores this error.'}`,
    );
  }
  const isBaseUrlFlagRequired =
    config && (!config.usesCortexConfig || (baseURL && baseURL !== project.defaultUseOptions.baseURL));
  const baseUrlFlag = isBaseUrlFlagRequired ? ` --base-url ${baseURL ?? 'http://localhost:3000'}` : '';
  return [
    ...notices.map(sanitizeLine),
    `Run it:    npx cortex-test${baseUrlFlag}`,
    `Add more:  npx cortex-test record ${baseURL ?? 'URL'}`,
  ];
}

export async function initializeProject(
  project: Project,
  url: string | undefined,
  directoryState: ProjectDirectoryState,
): Promise<void> {
  const { rootDir } = project;
  const initialScenario = url ? await createInitialScenario(project, url) : SAMPLE_SCENARIO;
  const logFileStatus = (file: string, isNew: boolean): void =>
    console.log(`${isNew ? 'created' : 'kept   '}  ${formatRelativePath(file)}`);

  const configFile = directoryState.config?.file ?? join(rootDir, 'playwright.config.ts');
  logFileStatus(
    configFile,
    !directoryState.config && createFileIfAbsent(configFile, formatConfigFile(initialScenario)),
  );
  const scenarioFile = join(getSpecsDirectory(project), 'first.yaml');
  logFileStatus(
    scenarioFile,
    createScenarioFile(scenarioFile, { name: initialScenario.name, body: { steps: initialScenario.steps } }, project),
  );
  const gitignoreFile = join(rootDir, '.gitignore');
  const hadGitignore = existsSync(gitignoreFile);
  const addedEntries = extendGitignore(gitignoreFile);
  if (hadGitignore && addedEntries.length > 0)
    console.log(`added    ${addedEntries.join(' ')} to ${formatRelativePath(gitignoreFile)}`);
  else logFileStatus(gitignoreFile, !hadGitignore);
  console.log(`\n${formatNextSteps(directoryState, initialScenario, project).join('\n')}`);
}
