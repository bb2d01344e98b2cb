import { isDeepStrictEqual } from 'node:util';
import type { DriftChange } from '../../model/drift-report.ts';
import type { Contracts } from '../contracts.ts';
import { appendMissingNodes, intersectNodes, mergeNodes } from '../merge.ts';
import { getNodeKey, indexNodesByKey, type SnapshotNode } from '../snapshot-node.ts';
import { type ClassificationContext, classifyDifferences } from './changes.ts';
import { diffScreens } from './diff-screens.ts';

/**
 * Sorts the children of `screens` into DOM order using the recorded `views`, and adds each screen that has a view to
 * `orderedScreens`.
 */
function restoreDomOrder(
  screens: SnapshotNode[],
  { views }: Contracts,
  orderedScreens: Set<SnapshotNode>,
): SnapshotNode[] {
  const viewsByScreenId = Map.groupBy(views.values(), ({ id }) => id);
  return screens.map((screen) => {
    const mergedViews = mergeNodes(viewsByScreenId.get(screen.id) ?? []);
    const [orderedScreen = screen] = appendMissingNodes(
      intersectNodes(mergedViews, [screen], (_, storedNode) => storedNode),
      [screen],
    );
    if (mergedViews.length > 0) orderedScreens.add(orderedScreen);
    return orderedScreen;
  });
}

/** Returns the changes from the baseline, `context.contracts`, to `currentContracts`. */
export function diffContracts(currentContracts: Contracts, context: ClassificationContext): DriftChange[] {
  const baselineContracts = context.contracts;
  const findDifferingScreens = ({ screens }: Contracts, otherContracts: Contracts): SnapshotNode[] => {
    const otherScreensByKey = indexNodesByKey(otherContracts.screens);
    return screens.filter((screen) => !isDeepStrictEqual(screen, otherScreensByKey.get(getNodeKey(screen))));
  };
  const orderedScreens = new Set<SnapshotNode>();
  const differences = diffScreens({
    before: restoreDomOrder(
      findDifferingScreens(baselineContracts, currentContracts),
      baselineContracts,
      orderedScreens,
    ),
    after: restoreDomOrder(findDifferingScreens(currentContracts, baselineContracts), currentContracts, orderedScreens),
    isOrdered: (screen) => orderedScreens.has(screen),
    baselineScreens: baselineContracts.screens,
  });
  return classifyDifferences(differences, context);
}
