import { type DriftChange, type DriftReport, SEVERITIES, type Severity } from '../../src/model/drift-report.ts';
import { formatCount } from '../../src/shared/text.ts';

export const SEVERITY_HEADINGS: Record<Severity, string> = {
  breaking: 'Breaking',
  warning: 'Warnings',
  info: 'Information',
};

export function groupChangesBySeverity(changes: DriftChange[]): [Severity, DriftChange[]][] {
  return SEVERITIES.map((severity): [Severity, DriftChange[]] => [
    severity,
    changes.filter((change) => change.severity === severity),
  ]).filter(([, group]) => group.length > 0);
}

export function formatChangeCounts({ changes, compared: wasCompared }: DriftReport): string {
  const counts = groupChangesBySeverity(changes).map(([severity, { length }]) =>
    severity === 'warning' ? formatCount(length, severity) : `${length} ${severity}`,
  );
  return counts.join(', ') || (wasCompared ? 'none' : 'not compared');
}

export function formatAffectedScreens({ screen, alsoOn: otherScreens = [] }: DriftChange): string {
  return otherScreens.length > 0 ? `${screen} and ${formatCount(otherScreens.length, 'other screen')}` : screen;
}
