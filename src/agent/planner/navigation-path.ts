import { getScreenLinks } from '../../contracts/contracts.ts';
import { locateSubtree, type SnapshotNode } from '../../contracts/snapshot-node.ts';
import { ScreenGraph } from '../../contracts/steps/screen-graph.ts';
import { readContracts } from '../../contracts/store/contract-directory.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import type { Step } from '../../runner/step-definition.ts';
import { getRoute } from '../../shared/route.ts';

const NAVIGATION_GOAL_PATTERN =
  /^(?:(?:go|get|navigate|switch) to |(?:open|show|view|visit|reach) )?(?:the )?(.+?)(?: screen| page)?\.?$/i;

/**
 * If `goal` only names a known screen, returns the shortest recorded path to it that uses no action with a mutating
 * request.
 */
export async function findNavigationPath(goal: string, driver: PageDriver): Promise<Step[] | undefined> {
  const contracts = readContracts(driver.settings.contracts);
  const screenGraph = new ScreenGraph(contracts);
  const screenName = NAVIGATION_GOAL_PATTERN.exec(goal.trim())?.[1] ?? '';
  const [targetScreen, ...otherMatches] = screenName.startsWith('/')
    ? screenGraph.findScreensByRoute(screenName)
    : screenGraph.findScreensByName(screenName);
  if (!targetScreen || otherMatches.length > 0) return undefined;
  await driver.waitForPageIdle();
  const { declaredId, url } = await driver.runQuery('getCurrentScreen', undefined, driver.settings.stepTimeout);
  const startScreen = screenGraph.screensById.get(declaredId ?? '') ?? screenGraph.findScreensByRoute(getRoute(url))[0];
  const linksBySource = Map.groupBy(
    getScreenLinks(contracts).filter(({ writes }) => !writes),
    ({ from: sourceId }) => sourceId,
  );
  const pathsByScreenId = new Map<string, Step[]>(startScreen ? [[startScreen.id, []]] : []);
  // Breadth-first search: a Map iterator also visits the entries added during iteration.
  for (const [sourceId, path] of pathsByScreenId) {
    for (const { action, to: destinationId } of linksBySource.get(sourceId) ?? []) {
      const step =
        !pathsByScreenId.has(destinationId) && createNavigationStep(screenGraph.screensById.get(sourceId), action);
      if (step) pathsByScreenId.set(destinationId, [...path, step]);
    }
  }
  const path = pathsByScreenId.get(targetScreen.id);
  return path?.length ? path : undefined;
}

/** Returns undefined if `action` requires confirmation, submits a form or exists only inside a dialog. */
function createNavigationStep(screen: SnapshotNode | undefined, action: string): Step | undefined {
  const matches = (screen ? locateSubtree(screen) : []).filter(
    ({ node }) => node.kind === 'action' && node.id === action,
  );
  const isOutsideDialog = matches.some(({ parents }) => !parents.some(({ kind }) => kind === 'dialog'));
  if (!isOutsideDialog || matches.some(({ node }) => node.confirm || node.submits)) return undefined;
  return { verb: 'executeAction', argument: action, options: { nth: 1 } };
}
