import type { ScreenLink } from '../../../src/model/coverage-report.ts';

export interface GridPosition {
  column: number;
  row: number;
  /** The previous screen on a shortest path from the root. */
  parent?: string;
}

/** Lays out `screens` as shortest-path trees. A menu on every screen would make the full graph unreadable. */
export function computeMapLayout(screens: string[], links: ScreenLink[]): Map<string, GridPosition> {
  const linksBySource = Map.groupBy(links, ({ from }) => from);
  const linkTargets = new Set(links.map(({ to }) => to));
  const getOutgoingLinkCount = (screen: string): number => linksBySource.get(screen)?.length ?? 0;
  const rootCandidates = screens.toSorted(
    (left, right) =>
      Number(linkTargets.has(left) || !linksBySource.has(left)) -
        Number(linkTargets.has(right) || !linksBySource.has(right)) ||
      getOutgoingLinkCount(right) - getOutgoingLinkCount(left),
  );
  const positions = new Map<string, GridPosition>();
  let nextRow = 0;

  function assignRows(screen: string, position: GridPosition): number {
    const rows = [...positions]
      .filter(([, { parent }]) => parent === screen)
      .map(([child, childPosition]) => assignRows(child, childPosition));
    position.row = rows.length > 0 ? (Math.min(...rows) + Math.max(...rows)) / 2 : nextRow++;
    return position.row;
  }

  for (const root of rootCandidates) {
    if (positions.has(root)) continue;
    const rootPosition = { column: 0, row: 0 };
    positions.set(root, rootPosition);
    // A Map iterator also visits entries added during iteration, which makes this a breadth-first search.
    for (const [screen, { column }] of positions) {
      for (const { to } of linksBySource.get(screen) ?? []) {
        if (!positions.has(to)) positions.set(to, { column: column + 1, row: 0, parent: screen });
      }
    }
    assignRows(root, rootPosition);
  }
  return positions;
}
