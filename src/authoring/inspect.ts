import type { Project } from '../config/project.ts';
import { createChalk, sanitizeLine, shouldUseColor } from '../results/terminal-text.ts';
import { AuthoringBrowser, type AuthoringBrowserOptions } from './authoring-browser.ts';
import { formatInspection } from './format-inspection.ts';
import { createEnvironmentErrorHandler, inspectPage, openStartPage } from './page-operations.ts';

const TREE_INSPECTION_OPTIONS = { maxRowCount: 10, shouldFoldSimilarRows: true };
const JSON_INSPECTION_OPTIONS = { maxRowCount: 50, shouldFoldSimilarRows: false };
/** Keys with framework-defined values, which must not be redacted even if a secret equals one of them. */
const UNREDACTED_KEYS = ['kind', 'type', 'rule'];

/** A `JSON.stringify` replacer that inlines `query`, so that nodes have `target`, `in` and `nth` keys like a step. */
function flattenQuery(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !('query' in value)) return value;
  const { query, ...rest } = value as { query: object };
  return { ...query, ...rest, kind: (rest as { kind?: string }).kind };
}

export async function printPageInspection(
  project: Project,
  options: AuthoringBrowserOptions & { json?: boolean },
): Promise<void> {
  await using authoringBrowser = await AuthoringBrowser.launchBrowser(project, options);
  const runner = await authoringBrowser.createRunner();
  const pageErrors = await openStartPage(authoringBrowser, runner);
  const rawInspection = await inspectPage(
    runner.driver,
    options.json ? JSON_INSPECTION_OPTIONS : TREE_INSPECTION_OPTIONS,
    pageErrors,
  ).catch(createEnvironmentErrorHandler(authoringBrowser));
  const inspection = authoringBrowser.secrets.redactData(rawInspection, UNREDACTED_KEYS);
  for (const pageError of pageErrors) console.error(sanitizeLine(authoringBrowser.secrets.redactText(pageError)));
  if (options.json) console.log(JSON.stringify({ version: 1, ...inspection }, flattenQuery, 2));
  else console.log(formatInspection(inspection, createChalk(shouldUseColor(process.stdout))));
}
