/**
 * Assigns a distinct actual row to as many expected rows as possible (a maximum bipartite matching). `candidateLists`
 * has the indexes of the actual rows that may match each expected row. Returns the expected row's index for each
 * assigned actual row's index.
 */
export function assignRows(
  candidateLists: number[][],
  isMatch: (expectedIndex: number, actualIndex: number) => boolean,
): Map<number, number> {
  const assignments = new Map<number, number>();
  // A search that fails changes no assignment, so the next one need not visit its rows again.
  const visitedIndexes = new Set<number>();
  const assignRow = (expectedIndex: number): boolean => {
    const candidates = candidateLists[expectedIndex] ?? [];
    const canReassign = (index: number): boolean => {
      if (visitedIndexes.has(index) || !assignments.has(index) || !isMatch(expectedIndex, index)) return false;
      visitedIndexes.add(index);
      return assignRow(assignments.get(index) as number);
    };
    const actualIndex =
      candidates.find((index) => !assignments.has(index) && isMatch(expectedIndex, index)) ??
      candidates.find(canReassign);
    if (actualIndex !== undefined) assignments.set(actualIndex, expectedIndex);
    return actualIndex !== undefined;
  };
  for (const expectedIndex of candidateLists.keys()) if (assignRow(expectedIndex)) visitedIndexes.clear();
  return assignments;
}
