import { type DriftChange, SEVERITIES, type Severity } from '../../model/drift-report.ts';
import { compareText, sortUniqueBySourceLine, sortUniqueTexts } from '../../shared/collections.ts';
import type { DriftOverride, FailOn } from '../../shared/run-options.ts';
import { matchesWildcard } from '../../shared/text.ts';
import type { Contracts } from '../contracts.ts';
import { DRIFT_RULES } from '../rules/index.ts';
import type { DriftRule } from '../rules/rule.ts';
import {
  DATA_PLACEHOLDER,
  getNodePath,
  getRootScreen,
  type LocatedNode,
  locateChildren,
  locateSubtree,
} from '../snapshot-node.ts';
import { hasMatchingName } from '../steps/name-index.ts';
import type { StepSummary } from '../steps/step-summary.ts';
import { formatExcerpt } from '../store/screen-file.ts';
import { ImpactAnalyzer } from './impact-analyzer.ts';
import { canBeRecordNames } from './record-names.ts';
import type { NodeDifference } from './tree-diff.ts';

export interface ClassificationContext {
  /** The baseline contracts. */
  contracts: Contracts;
  /** Returns the steps of each test that a change may affect, with source paths formatted for the report. */
  getTestSteps(): StepSummary[][];
  overrides: DriftOverride[];
}

const getSeverityIndex = (severity: Severity): number => SEVERITIES.indexOf(severity);

export function hasFailingChange(changes: DriftChange[], failOn: FailOn): boolean {
  return (
    failOn !== 'never' &&
    changes.some(({ severity }) => getSeverityIndex(severity) <= getSeverityIndex(failOn === 'any' ? 'info' : failOn))
  );
}

/**
 * Returns the severities of removing `baselineLocatedNode` and each of its descendants. The descendants of a table or
 * entity are excluded, because rows vary with the data.
 */
function getRemovalSeverities(baselineLocatedNode: LocatedNode): Severity[] {
  const nodeSeverities = DRIFT_RULES.filter((rule) => rule.detectChange({ before: baselineLocatedNode })).map(
    (rule) => rule.severity,
  );
  const isList = ['table', 'entity'].includes(baselineLocatedNode.node.kind);
  return isList
    ? nodeSeverities
    : [...nodeSeverities, ...locateChildren(baselineLocatedNode).flatMap(getRemovalSeverities)];
}

/**
 * Returns `difference`, plus one for each required field of a section added to an existing form, since those fields can
 * block submission.
 */
function expandRequiredFields(difference: NodeDifference): NodeDifference[] {
  const { before: baselineLocatedNode, after, container } = difference;
  if (baselineLocatedNode || after?.node.kind !== 'section' || !after.parents.some(({ kind }) => kind === 'form'))
    return [difference];
  const requiredFields = locateSubtree(after.node, after.parents).filter(({ node }) => node.required);
  return [difference, ...requiredFields.map((field) => ({ after: field, container }))];
}

function buildRenameDetails({ before: baselineLocatedNode, after, isRenamed }: NodeDifference): DriftChange['rename'] {
  const kind = baselineLocatedNode?.node.kind;
  if (!isRenamed || !baselineLocatedNode || !after || (kind !== 'action' && kind !== 'field')) return undefined;
  const [baselineNode, currentNode] = [baselineLocatedNode.node, after.node];
  const label = currentNode.labels?.[0] ?? currentNode.id;
  const names = [
    ...(baselineNode.declared || !baselineNode.labels
      ? [{ from: baselineNode.id, to: currentNode.declared ? currentNode.id : label }]
      : []),
    ...(baselineNode.labels ?? [])
      .filter((from) => !hasMatchingName(currentNode, from))
      .map((from) => ({ from, to: label })),
  ].filter(({ from, to }) => !`${from}${to}`.includes(DATA_PLACEHOLDER));
  return { kind, names, mayBeData: names.some((name) => canBeRecordNames(baselineLocatedNode, name)) || undefined };
}

function createChange(
  rule: DriftRule,
  difference: NodeDifference,
  message: string,
  impactAnalyzer: ImpactAnalyzer,
): DriftChange {
  const { before: baselineLocatedNode, after, container } = difference;
  const changedNode = (baselineLocatedNode ?? after) as LocatedNode;
  const affectedSteps = impactAnalyzer.findAffectedSteps(rule, difference);
  const severities = [
    rule.shouldEscalate && affectedSteps.length > 0 ? 'breaking' : rule.severity,
    ...(baselineLocatedNode && !after ? getRemovalSeverities(baselineLocatedNode) : []),
  ];
  return {
    rule: rule.id,
    severity: SEVERITIES.find((severity) => severities.includes(severity)) ?? rule.severity,
    screen: getRootScreen(container?.before ?? changedNode).id,
    target: rule.getTarget?.(difference) ?? changedNode.node.id,
    message: message.charAt(0).toUpperCase() + message.slice(1),
    affects: affectedSteps,
    before: baselineLocatedNode && formatExcerpt(baselineLocatedNode, difference),
    after: after && formatExcerpt(after, difference),
    rename: rule.id.endsWith('-renamed') ? buildRenameDetails(difference) : undefined,
  };
}

function applyOverrides(change: DriftChange, overrides: DriftOverride[]): DriftChange[] {
  const keys = ['rule', 'screen', 'target'] as const;
  const { severity = change.severity } =
    overrides.find((override) => keys.every((key) => matchesWildcard(override[key] ?? '*', change[key]))) ?? {};
  return severity === 'ignore' ? [] : [{ ...change, severity }];
}

/**
 * Applies the drift rules to `differences` and returns sorted changes. A change that is identical on several screens or
 * in several projects is reported once.
 */
export function classifyDifferences(
  differences: NodeDifference[],
  { contracts, getTestSteps, overrides }: ClassificationContext,
): DriftChange[] {
  let impactAnalyzer: ImpactAnalyzer | undefined;
  const keyedChanges = differences.flatMap(expandRequiredFields).flatMap((difference) =>
    DRIFT_RULES.flatMap((rule) => {
      const message = rule.detectChange(difference);
      if (!message) return [];
      impactAnalyzer ??= new ImpactAnalyzer(contracts, getTestSteps());
      const key = `${rule.id}\n${getNodePath((difference.before ?? difference.after) as LocatedNode)}\n${message}`;
      return applyOverrides(createChange(rule, difference, message, impactAnalyzer), overrides).map((change) => ({
        key,
        change,
      }));
    }),
  );
  const compareChanges = (leftChange: DriftChange, rightChange: DriftChange): number =>
    getSeverityIndex(leftChange.severity) - getSeverityIndex(rightChange.severity) ||
    compareText(leftChange.screen, rightChange.screen) ||
    compareText(leftChange.target, rightChange.target) ||
    compareText(leftChange.message, rightChange.message);
  return [...Map.groupBy(keyedChanges, ({ key }) => key).values()]
    .map((duplicates): DriftChange => {
      const [primaryChange, ...otherChanges] = duplicates.map(({ change }) => change).sort(compareChanges) as [
        DriftChange,
        ...DriftChange[],
      ];
      const otherScreenIds = sortUniqueTexts(otherChanges.map(({ screen }) => screen)).filter(
        (screen) => screen !== primaryChange.screen,
      );
      const affectedSteps = sortUniqueBySourceLine(duplicates.flatMap(({ change }) => change.affects));
      return {
        ...primaryChange,
        alsoOn: otherScreenIds.length > 0 ? otherScreenIds : undefined,
        affects: affectedSteps,
      };
    })
    .sort(compareChanges);
}
