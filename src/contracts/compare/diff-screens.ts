import { DATA_PLACEHOLDER, getChildren, type SnapshotNode } from '../snapshot-node.ts';
import { getControlKeys } from './node-matchers.ts';
import { diffScreen, type NodeDifference } from './tree-diff.ts';

export interface ScreenDiffInput {
  before: SnapshotNode[];
  after: SnapshotNode[];
  /** Returns true if the descendants of `screen` are in DOM order. */
  isOrdered(screen: SnapshotNode): boolean;
  /**
   * All baseline screens, including those not compared. A control on several of them is shared navigation and
   * identifies none.
   */
  baselineScreens: SnapshotNode[];
}

/**
 * Creates a function that finds the screen in `addedScreens` that an inferred screen became after a route change, by
 * matching its unique headings and controls.
 */
function createSuccessorFinder(
  addedScreens: SnapshotNode[],
  baselineScreens: SnapshotNode[],
): (removedScreen: SnapshotNode) => SnapshotNode | undefined {
  const getFeatures = (screen: SnapshotNode): string[] => [...getControlKeys(screen), ...(screen.labels ?? [])];
  const indexByFeature = (screens: SnapshotNode[]): Map<string, { screen: SnapshotNode }[]> =>
    Map.groupBy(
      screens.flatMap((screen) => getFeatures(screen).map((feature) => ({ feature, screen }))),
      ({ feature }) => feature,
    );
  const [baselineIndex, currentIndex] = [indexByFeature(baselineScreens), indexByFeature(addedScreens)];
  return (removedScreen) => {
    const uniqueFeatures = getFeatures(removedScreen).filter((feature) => baselineIndex.get(feature)?.length === 1);
    const matchesByScreenId = Map.groupBy(
      uniqueFeatures.flatMap((feature) => currentIndex.get(feature) ?? []),
      ({ screen }) => screen.id,
    );
    return [...matchesByScreenId.values()].find((matches) => matches.length * 2 >= uniqueFeatures.length)?.[0].screen;
  };
}

/**
 * Returns true if an addition or removal may be caused by a row control's name being classified as data in only one
 * version.
 */
function isDataAmbiguity({ before, after, container }: NodeDifference): boolean {
  const unmatchedNode = before ?? after;
  if (!container || !unmatchedNode) return false;
  const oppositeContainer = before ? container.after : container.before;
  const findPlaceholder = ({ node }: typeof oppositeContainer): SnapshotNode | undefined =>
    getChildren(node).find(({ id, kind }) => id === DATA_PLACEHOLDER && kind === unmatchedNode.node.kind);
  const placeholder = findPlaceholder(oppositeContainer);
  const canMatchPlaceholder =
    placeholder !== undefined &&
    !unmatchedNode.node.declared &&
    !unmatchedNode.node.labels?.[0]?.includes(DATA_PLACEHOLDER);
  if (!before) return canMatchPlaceholder;
  const isInPartlyEmptyTable =
    oppositeContainer.node.kind === 'entity' && oppositeContainer.parents.some(({ hints }) => hints?.isPartlyEmpty);
  // A stored contract has no `hints`, so a placeholder that only the current version has is assumed to be the removed
  // control.
  return (
    isInPartlyEmptyTable ||
    (placeholder?.hints?.candidateIds?.includes(unmatchedNode.node.id) ??
      (canMatchPlaceholder && !findPlaceholder(container.before)))
  );
}

export function diffScreens({ before, after, isOrdered, baselineScreens }: ScreenDiffInput): NodeDifference[] {
  const addedScreens = new Map(after.map((screen) => [screen.id, screen]));
  const claimScreen = (screen?: SnapshotNode): SnapshotNode | undefined =>
    screen && addedScreens.delete(screen.id) ? screen : undefined;
  const diffScreenPair = (baselineScreen: SnapshotNode, currentScreen: SnapshotNode): NodeDifference[] =>
    diffScreen(baselineScreen, currentScreen, isOrdered(baselineScreen) && isOrdered(currentScreen)).filter(
      (difference) => !isDataAmbiguity(difference),
    );

  const pairsById = before.map((baselineScreen) => ({
    baselineScreen,
    currentScreen: claimScreen(addedScreens.get(baselineScreen.id)),
  }));
  const addedScreensByRoute = new Map(
    [...addedScreens.values()].flatMap((screen) => (screen.routes ?? []).map((route) => [route, screen])),
  );
  let findSuccessor: ReturnType<typeof createSuccessorFinder> | undefined;
  const differences = pairsById.flatMap(({ baselineScreen, currentScreen }): NodeDifference[] => {
    if (currentScreen) return diffScreenPair(baselineScreen, currentScreen);
    // A new screen at the removed screen's route, such as an error page, belongs to the same change.
    const screenAtSameRoute = claimScreen(addedScreensByRoute.get(baselineScreen.routes?.[0] ?? ''));
    if (baselineScreen.declared) return [{ before: { node: baselineScreen, parents: [] } }];
    findSuccessor ??= createSuccessorFinder([...addedScreens.values()], baselineScreens);
    const successor = screenAtSameRoute ?? claimScreen(findSuccessor(baselineScreen));
    return successor ? diffScreenPair(baselineScreen, successor) : [{ before: { node: baselineScreen, parents: [] } }];
  });
  return [...differences, ...[...addedScreens.values()].map((node) => ({ after: { node, parents: [] } }))];
}
