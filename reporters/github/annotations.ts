import { resolve } from 'node:path';
import type { DriftChange } from '../../src/model/drift-report.ts';
import type { ScenarioResult } from '../../src/model/run-results.ts';
import { formatDisplayPath } from '../../src/results/display-path.ts';
import { formatTable } from '../../src/results/format-table.ts';
import { sanitizeLines } from '../../src/results/terminal-text.ts';

const LEVEL_BY_SEVERITY = { breaking: 'error', warning: 'warning', info: 'notice' } as const;

interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  position?: { file: string; line: number };
}

const encodeReservedCharacters = (text: string, reservedPattern: RegExp): string =>
  sanitizeLines(text).replace(reservedPattern, encodeURIComponent);

/**
 * Formats a GitHub Actions workflow command. Its path must be relative to the repository root, which may differ from
 * `cwd`.
 */
export function formatWorkflowCommand({ level, title, message, position }: Annotation, cwd: string): string {
  const workspacePosition = position && {
    file: formatDisplayPath(resolve(cwd, position.file), process.env.GITHUB_WORKSPACE ?? cwd),
    line: position.line,
  };
  const properties = Object.entries({ ...workspacePosition, title }).map(
    ([key, value]) => `${key}=${encodeReservedCharacters(String(value), /[%\n:,]/g)}`,
  );
  return `::${level} ${properties.join(',')}::${encodeReservedCharacters(message, /[%\n]/g)}`;
}

/** Returns one annotation per step in `affects`, or one without a position if `affects` is empty. */
function createDriftAnnotations({ severity, rule, screen, message, affects }: DriftChange): Annotation[] {
  const annotation = { level: LEVEL_BY_SEVERITY[severity], title: `${rule} on ${screen}`, message };
  return affects.length > 0 ? affects.map((position) => ({ ...annotation, position })) : [annotation];
}

function createFailureAnnotations({ name, failure }: ScenarioResult): Annotation[] {
  if (!failure || failure.kind === 'environment') return [];
  const table = failure.table && formatTable(failure.table);
  const message = [`${failure.kind}: ${failure.message}`, table, failure.hint].filter(Boolean).join('\n');
  return [{ level: 'error', title: name, message, position: failure }];
}

/**
 * GitHub displays only the first 10 annotations of each level in a workflow step. Run errors and failures therefore come
 * first, then one annotation for each of `changes`, then those of the other steps that a change affects.
 */
export function createAnnotations(errors: string[], scenarios: ScenarioResult[], changes: DriftChange[]): Annotation[] {
  const annotationsByChange = changes.map(createDriftAnnotations);
  return [
    ...errors.map((message): Annotation => ({ level: 'error', title: 'cortex-test', message })),
    ...scenarios.flatMap(createFailureAnnotations),
    ...annotationsByChange.flatMap((annotations) => annotations.slice(0, 1)),
    ...annotationsByChange.flatMap((annotations) => annotations.slice(1)),
  ];
}
