// Distinguishes a reference to a nonexistent element from a reference to an element that contracts do not record.
import { findClosestMatch } from '../../shared/suggest.ts';
import { computeHash } from '../contracts.ts';
import { DATA_PLACEHOLDER, type LocatedNode, type SnapshotNode } from '../snapshot-node.ts';
import { getNodeNames, hasMatchingName, stripDataFromName } from './name-index.ts';
import type { ScreenGraph } from './screen-graph.ts';
import { hasVariable, mayUploadFile, type ResolvedReference, type ResolvedStep } from './step-summary.ts';

export function computeReferenceHash({ reference, name }: { reference: { kind?: string }; name?: string }): string {
  return computeHash([reference.kind, name]);
}

export function getCandidateNodes(
  { reference }: ResolvedReference,
  screens: SnapshotNode[],
  screenGraph: ScreenGraph,
): LocatedNode[] {
  return screens
    .flatMap((screen) => screenGraph.getNameIndex(screen).nodes)
    .filter(({ node }) => node.kind === reference.kind);
}

export function findClosestName(
  resolvedReference: ResolvedReference,
  screens: SnapshotNode[],
  screenGraph: ScreenGraph,
): string | undefined {
  const names = getCandidateNodes(resolvedReference, screens, screenGraph).flatMap(({ node }) => getNodeNames(node));
  return findClosestMatch(
    resolvedReference.name ?? '',
    names.filter((name) => name !== DATA_PLACEHOLDER),
  );
}

export function findClosestNodes(
  resolvedReference: ResolvedReference,
  screens: SnapshotNode[],
  screenGraph: ScreenGraph,
): LocatedNode[] {
  const name = findClosestName(resolvedReference, screens, screenGraph);
  return name
    ? getCandidateNodes(resolvedReference, screens, screenGraph).filter(({ node }) => getNodeNames(node).includes(name))
    : [];
}

/** Returns true if the contracts show that the referenced action or field does not exist on the step's `screens`. */
export function isUnknownControl(
  resolvedReference: ResolvedReference,
  { screens }: ResolvedStep,
  screenGraph: ScreenGraph,
): boolean {
  const { reference, name, matches } = resolvedReference;
  if (reference.kind !== 'action' && reference.kind !== 'field') return false;
  if (matches.length > 0 || screens.length === 0 || !name || hasVariable(name)) return false;
  if (
    ('absent' in reference && reference.absent) ||
    screenGraph.resolvedNameHashes.has(computeReferenceHash(resolvedReference))
  )
    return false;
  if (stripDataFromName(name) === DATA_PLACEHOLDER) return false;
  const nodes = screens.flatMap((screen) => screenGraph.getNameIndex(screen).nodes).map(({ node }) => node);
  const areScopesRecorded = (reference.in ?? []).every((scope) =>
    nodes.some((node) => (typeof scope === 'string' ? hasMatchingName(node, scope) : node.kind === 'entity')),
  );
  const hasDataPlaceholder = nodes.some(({ id, kind }) => id === DATA_PLACEHOLDER && kind === reference.kind);
  // Contracts record no data, read-only values or drop zones, so only a name that resembles a recorded one is reported.
  const mayBeUnrecorded =
    hasDataPlaceholder || mayUploadFile(reference) || (reference.kind === 'field' && reference.includesReadOnlyValues);
  return (
    areScopesRecorded && (!mayBeUnrecorded || findClosestName(resolvedReference, screens, screenGraph) !== undefined)
  );
}
