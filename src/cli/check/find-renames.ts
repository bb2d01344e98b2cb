import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { getRootScreen } from '../../contracts/snapshot-node.ts';
import type { ResolvedStep } from '../../contracts/steps/step-summary.ts';
import { DRIFT_FILE } from '../../model/drift-report.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import { type SourcePosition, UsageError } from '../../shared/diagnostics.ts';
import { readTextFile } from '../../shared/read-file.ts';
import { isSameName } from '../../shared/text.ts';

const MAX_REPORT_SIZE_MB = 200;

const driftReportSchema = z.object({
  changes: z.array(
    z.object({
      screen: z.string(),
      alsoOn: z.array(z.string()).default([]),
      target: z.string(),
      affects: z.array(z.object({ file: z.string(), line: z.number() })),
      rename: z
        .object({
          kind: z.string(),
          names: z.array(z.object({ from: z.string(), to: z.string() })),
          mayBeData: z.boolean().optional(),
        })
        .optional(),
    }),
  ),
});

export type RenameChange = z.output<typeof driftReportSchema>['changes'][number];

/** A name to replace in the step at `position`. */
export interface RenameEdit {
  position: SourcePosition;
  from: string;
  to: string;
  /** See `DriftChange.rename`. */
  mayBeData?: boolean;
}

/** Returns the changes with a `rename` from the drift report in `reportDir`, or undefined if there is no report. */
export function readRenameChanges(reportDir: string): RenameChange[] | undefined {
  const file = join(reportDir, DRIFT_FILE);
  if (!existsSync(file)) return undefined;
  const text = readTextFile(file, undefined, MAX_REPORT_SIZE_MB);
  try {
    return driftReportSchema.parse(JSON.parse(text)).changes.filter(({ rename }) => rename);
  } catch {
    const message = `${formatDisplayPath(file, process.cwd())} is not a drift report`;
    throw new UsageError({ message, hint: 'Delete the file, or rerun the scenarios.' });
  }
}

/**
 * Returns an edit for each renamed name that the step references. Line numbers may have changed since the report, so
 * the step's resolved nodes and screens take precedence over `affects`.
 */
export function findRenameEdits(
  { step: { source: position }, screens, resolvedReferences: references }: ResolvedStep,
  renameChanges: RenameChange[],
): RenameEdit[] {
  if (!position) return [];
  return references.flatMap(({ reference, name: from, matches }) =>
    renameChanges.flatMap(({ screen, alsoOn, target, affects, rename }) => {
      const to = from && rename?.names.find((namePair) => isSameName(namePair.from, from))?.to;
      if (!to || to === from || ![rename?.kind, 'element'].includes(reference.kind)) return [];
      const isAffectedScreen = ({ id }: { id: string }): boolean => id === screen || alsoOn.includes(id);
      const isListedAsAffected = (): boolean =>
        affects.some(
          ({ file, line }) => line === position.line && file === formatDisplayPath(position.file, process.cwd()),
        );
      const isRenamedTarget =
        matches.length > 0
          ? matches.every((match) => match.node.id === target && isAffectedScreen(getRootScreen(match)))
          : screens.length > 0
            ? screens.every(isAffectedScreen)
            : isListedAsAffected();
      return isRenamedTarget ? { position, from, to, mayBeData: rename?.mayBeData } : [];
    }),
  );
}
