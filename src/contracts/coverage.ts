import type { CoverageCount, CoverageReport, CoveredControl, UncheckedAction } from '../model/coverage-report.ts';
import { sortUniqueBySourceLine } from '../shared/collections.ts';
import { type Contracts, getScreenLinks } from './contracts.ts';
import { DATA_PLACEHOLDER, type SnapshotNode } from './snapshot-node.ts';
import { getExecutedActions, resolveSteps } from './steps/resolve-steps.ts';
import { ScreenGraph } from './steps/screen-graph.ts';
import type { ResolvedStep, StepSummary } from './steps/step-summary.ts';

function countUsedItems(usageFlags: boolean[]): CoverageCount {
  return { used: usageFlags.filter(Boolean).length, total: usageFlags.length };
}

function findUncheckedActions(steps: ResolvedStep[]): UncheckedAction[] {
  const stepsWithRole = steps.filter(({ step }) => step.role);
  return stepsWithRole.flatMap((resolvedStep, index) => {
    const { traits, submit, outcome, source, screen, hasPassed } = resolvedStep.step;
    if (!hasPassed || !source || outcome || (!traits.clicksAction && !submit)) return [];
    if (stepsWithRole[index + 1]?.step.role === 'asserts') return [];
    const action =
      getExecutedActions(resolvedStep)[0]?.node.id ??
      (submit ? 'submit' : (resolvedStep.resolvedReferences[0]?.name ?? 'css'));
    return { action, screen, file: source.file, line: source.line };
  });
}

/** Reports which screens, actions and fields of `contracts` the executed steps in `testSteps` used. */
export function computeCoverage(
  contracts: Contracts,
  testSteps: StepSummary[][],
  visitedScreenIds: Set<string>,
): CoverageReport {
  const screenGraph = new ScreenGraph(contracts);
  const resolvedTests = testSteps.map((stepSummaries) => resolveSteps(stepSummaries, screenGraph));
  const usedNodes = new Set(
    resolvedTests
      .flat()
      .filter(({ step }) => step.hasPassed)
      .flatMap((resolvedStep) => [
        ...resolvedStep.resolvedReferences.flatMap(({ matches }) => matches),
        ...getExecutedActions(resolvedStep),
      ])
      .map(({ node }) => node),
  );
  const getControlCoverage = (screen: SnapshotNode, kind: 'action' | 'field'): CoveredControl[] =>
    screenGraph
      .getNameIndex(screen)
      .nodes.filter(({ node }) => node.kind === kind && node.id !== DATA_PLACEHOLDER)
      .map(({ node, parents }) => ({
        id: node.id,
        label: node.labels?.[0],
        in: parents.slice(1).map(({ id }) => id),
        used: usedNodes.has(node),
      }));
  const screens = contracts.screens.map((screen) => ({
    screen: screen.id,
    routes: screen.routes ?? [],
    visited: visitedScreenIds.has(screen.id),
    actions: getControlCoverage(screen, 'action'),
    fields: getControlCoverage(screen, 'field'),
  }));
  return {
    version: 1,
    totals: {
      screens: countUsedItems(screens.map((screen) => screen.visited)),
      actions: countUsedItems(screens.flatMap(({ actions }) => actions.map((action) => action.used))),
      fields: countUsedItems(screens.flatMap(({ fields }) => fields.map((field) => field.used))),
    },
    screens,
    unchecked: sortUniqueBySourceLine(resolvedTests.flatMap(findUncheckedActions)),
    links: getScreenLinks(contracts),
  };
}
