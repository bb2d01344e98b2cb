import type { AffectedStep } from '../../model/drift-report.ts';
import { sortUniqueBySourceLine } from '../../shared/collections.ts';
import type { Contracts } from '../contracts.ts';
import type { DriftRule, NodeUsage } from '../rules/rule.ts';
import { getNodePath, getRootScreen, type LocatedNode, locateSubtree } from '../snapshot-node.ts';
import { hasMatchingName } from '../steps/name-index.ts';
import { resolveSteps } from '../steps/resolve-steps.ts';
import { ScreenGraph } from '../steps/screen-graph.ts';
import type { ResolvedStep, StepSummary } from '../steps/step-summary.ts';
import type { NodeDifference } from './tree-diff.ts';

const getQualifiedPath = (locatedNode: LocatedNode): string =>
  `${getRootScreen(locatedNode).id}\n${getNodePath(locatedNode)}`;

function getNodeAndAncestors({ node, parents }: LocatedNode): LocatedNode[] {
  return [...parents, node].map((pathNode, depth) => ({ node: pathNode, parents: parents.slice(0, depth) }));
}

/** Statically finds the steps that a contract change breaks, including steps that the run did not execute. */
export class ImpactAnalyzer {
  private readonly referencesByPath = new Map<string, NodeUsage[]>();
  private readonly submissionsByPath = new Map<string, NodeUsage[]>();

  constructor(contracts: Contracts, testSteps: StepSummary[][]) {
    const screenGraph = new ScreenGraph(contracts);
    for (const stepSummaries of testSteps)
      for (const resolvedStep of resolveSteps(stepSummaries, screenGraph)) this.indexStep(resolvedStep);
  }

  findAffectedSteps(rule: DriftRule, difference: NodeDifference): AffectedStep[] {
    const { before, container } = difference;
    const candidateForms = [before ?? container?.before ?? []].flat().flatMap(getNodeAndAncestors);
    const usages = [
      ...((before && this.referencesByPath.get(getQualifiedPath(before))) ?? []).filter((usage) =>
        this.isUsageRelevant(usage, difference),
      ),
      ...candidateForms.flatMap((form) => this.submissionsByPath.get(getQualifiedPath(form)) ?? []),
    ];
    // A step that resolved its reference in this run is not affected, for example when a previous route redirects.
    const isScreenRemoved = before?.node.kind === 'screen' && !difference.after;
    const isStepUnaffected = ({ step, resolvedReference }: NodeUsage): boolean =>
      Boolean(step.isOptional || (step.hasPassed && resolvedReference && !isScreenRemoved));
    const brokenUsages = usages.filter((usage) => !isStepUnaffected(usage) && rule.isStepAffected?.(usage, difference));
    return sortUniqueBySourceLine(
      brokenUsages.flatMap(({ step: { source } }) => (source ? { file: source.file, line: source.line } : [])),
    );
  }

  /**
   * Returns false if the step's target moved out of the removed container `before` and the step is not scoped to that
   * container.
   */
  private isUsageRelevant({ resolvedReference }: NodeUsage, { before, after }: NodeDifference): boolean {
    if (after || !before || !resolvedReference) return true;
    const removedPaths = new Set(locateSubtree(before.node, before.parents).map(getNodePath));
    const scopes = 'target' in resolvedReference.reference ? (resolvedReference.reference.in ?? []) : [];
    const isScope = scopes.some((scope) => typeof scope === 'string' && hasMatchingName(before.node, scope));
    return (
      isScope ||
      before.node.kind === 'screen' ||
      resolvedReference.matches.every((match) => removedPaths.has(getNodePath(match)))
    );
  }

  private indexStep(resolvedStep: ResolvedStep): void {
    const addUsage = (usagesByPath: Map<string, NodeUsage[]>, locatedNode: LocatedNode, usage: NodeUsage): void => {
      const usages = usagesByPath.get(getQualifiedPath(locatedNode));
      if (usages) usages.push(usage);
      else usagesByPath.set(getQualifiedPath(locatedNode), [usage]);
    };
    for (const resolvedReference of resolvedStep.resolvedReferences) {
      for (const match of resolvedReference.matches) {
        for (const locatedNode of getNodeAndAncestors(match))
          addUsage(this.referencesByPath, locatedNode, {
            ...resolvedStep,
            resolvedReference,
            isDirect: locatedNode.node === match.node,
          });
      }
    }
    if (resolvedStep.submission)
      addUsage(this.submissionsByPath, resolvedStep.submission.form, { ...resolvedStep, isDirect: false });
  }
}
