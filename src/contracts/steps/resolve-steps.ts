// Statically resolves a test's steps against the contracts, tracking the current screen without a browser.
import type { StepReference } from '../../model/step-reference.ts';
import { isRoutePattern } from '../../shared/route.ts';
import {
  getRootScreen,
  type LocatedNode,
  locateSubtree,
  NODE_KINDS,
  type SnapshotNode,
  type SnapshotNodeKind,
} from '../snapshot-node.ts';
import { isWithinScopes } from './name-index.ts';
import { normalizeRoute, type ScreenGraph } from './screen-graph.ts';
import {
  hasVariable,
  mayUploadFile,
  type ResolvedReference,
  type ResolvedStep,
  type StepSummary,
} from './step-summary.ts';
import { findClosestNodes, isUnknownControl } from './unknown-references.ts';

export function getReferenceName(reference: StepReference): string | undefined {
  if (reference.kind === 'route') return reference.pattern;
  if ('name' in reference) return reference.name;
  return typeof reference.target === 'string' ? reference.target : undefined;
}

export function getMatchingNodeKinds(reference: StepReference): readonly SnapshotNodeKind[] {
  const { kind } = reference;
  if (mayUploadFile(reference)) return ['field', 'action'];
  if (kind === 'element') return NODE_KINDS;
  if (kind === 'entity') return ['entity', 'table'];
  return [kind === 'route' ? 'screen' : kind];
}

function resolveReference(
  reference: StepReference,
  screens: SnapshotNode[],
  screenGraph: ScreenGraph,
): ResolvedReference {
  const name = getReferenceName(reference);
  const isRoute = name !== undefined && ['route', 'screen'].includes(reference.kind) && isRoutePattern(name);
  if (name === undefined || (hasVariable(name) && !isRoute)) return { reference, name, matches: [] };
  if (isRoute || reference.kind === 'screen') {
    const matchedScreens = isRoute ? screenGraph.findScreensByRoute(name) : screenGraph.findScreensByName(name);
    return { reference, name, matches: matchedScreens.map((node) => ({ node, parents: [] })) };
  }
  const nameIndexes =
    screens.length > 0 ? screens.map((screen) => screenGraph.getNameIndex(screen)) : [screenGraph.getNameIndex()];
  const allMatches = nameIndexes.flatMap((nameIndex) => nameIndex.findNodes(name, getMatchingNodeKinds(reference)));
  const scopedMatches =
    'target' in reference ? allMatches.filter((match) => isWithinScopes(match, reference)) : allMatches;
  const matches = scopedMatches.length > 0 ? scopedMatches : allMatches;
  const isAmbiguous = screens.length === 0 && new Set(matches.map(getRootScreen)).size > 1;
  return { reference, name, matches: isAmbiguous ? [] : matches };
}

function findEnclosingForm({ parents }: LocatedNode): LocatedNode | undefined {
  const formIndex = parents.findLastIndex(({ kind }) => kind === 'form');
  const formNode = parents[formIndex];
  return formNode && { node: formNode, parents: parents.slice(0, formIndex) };
}

function getFormSubmission(
  { step, resolvedReferences }: ResolvedStep,
  filledFields: Set<SnapshotNode>,
): ResolvedStep['submission'] {
  const [control, ...otherMatches] = resolvedReferences.findLast(({ matches }) => matches.length > 0)?.matches ?? [];
  const form = control && otherMatches.length === 0 && step.role === 'acts' ? findEnclosingForm(control) : undefined;
  if (!form) return undefined;
  if (step.submit)
    return { form, filledFields, action: locateSubtree(form.node, form.parents).find(({ node }) => node.submits) };
  return step.traits.clicksAction && control?.node.submits ? { form, filledFields, action: control } : undefined;
}

export function getExecutedActions({ step, resolvedReferences, submission }: ResolvedStep): LocatedNode[] {
  if (submission?.action) return [submission.action];
  return step.traits.clicksAction
    ? (resolvedReferences.find(({ reference }) => reference.kind === 'action')?.matches ?? [])
    : [];
}

/** Returns the screens on which the next step may start. Empty if the contracts do not determine them. */
function predictNextScreens(resolvedStep: ResolvedStep, screenGraph: ScreenGraph): SnapshotNode[] {
  const { step, screens, resolvedReferences } = resolvedStep;
  const screenReference = resolvedReferences.findLast(
    ({ reference }) => reference.kind === 'screen' || reference.kind === 'route',
  );
  const matchedScreens = screenReference?.matches.map(({ node }) => node) ?? [];
  if (step.traits.opensUrl) {
    const openedRoute =
      screenReference?.name && isRoutePattern(screenReference.name) ? normalizeRoute(screenReference.name) : undefined;
    return [
      ...new Set([
        ...matchedScreens,
        ...(openedRoute ? screenGraph.findDestinations(undefined, { opened: openedRoute }) : []),
      ]),
    ];
  }
  if (step.traits.switchesTab) return [];
  if (screenReference && !step.isOptional) return matchedScreens.length > 0 ? matchedScreens : screens;
  if (step.role !== 'acts' || (step.traits.keepsScreen && !step.submit)) return screens;
  const unknownReference = resolvedReferences.find(
    (resolvedReference) => step.traits.clicksAction && isUnknownControl(resolvedReference, resolvedStep, screenGraph),
  );
  const executedActions = unknownReference
    ? findClosestNodes(unknownReference, screens, screenGraph)
    : getExecutedActions(resolvedStep);
  // Return `screens` unchanged, so that `unknownReference` does not suppress the findings for subsequent steps.
  if (unknownReference && executedActions.length === 0) return screens;
  const destinations = step.pressedKey
    ? screens.map((screen) => screenGraph.findDestinations(screen, { pressed: step.pressedKey }))
    : executedActions.map((action) => screenGraph.findDestinations(getRootScreen(action), { action: action.node.id }));
  return [...new Set(destinations.flat())];
}

export function resolveSteps(stepSummaries: StepSummary[], screenGraph: ScreenGraph): ResolvedStep[] {
  let screens: SnapshotNode[] = [];
  let filledFields = new Set<SnapshotNode>();
  const statesByActor = new Map<string | undefined, { screens: SnapshotNode[]; filledFields: Set<SnapshotNode> }>();
  return stepSummaries.map((step, index) => {
    if (step.traits.switchesActor) {
      const previousActor = stepSummaries[index - 1]?.actor;
      // The steps of an unknown actor may have changed any actor's screen.
      if (previousActor === undefined) statesByActor.clear();
      else statesByActor.set(previousActor, { screens, filledFields });
      ({ screens, filledFields } = statesByActor.get(step.actor) ?? { screens: [], filledFields: new Set() });
      return { step, screens, resolvedReferences: [] };
    }
    const observedScreen = screenGraph.screensById.get(step.screen ?? '');
    if (step.screen !== undefined) screens = observedScreen ? [observedScreen] : [];
    const resolvedReferences = step.references.map((reference) => resolveReference(reference, screens, screenGraph));
    const resolvedStep: ResolvedStep = { step, screens, resolvedReferences };
    if (step.traits.opensUrl) filledFields = new Set();
    const fields = step.traits.fillsFields
      ? resolvedReferences.flatMap(({ matches }) => matches.map(({ node }) => node))
      : [];
    filledFields = fields.length > 0 ? new Set([...filledFields, ...fields]) : filledFields;
    resolvedStep.submission = getFormSubmission(resolvedStep, filledFields);
    const nextScreens = predictNextScreens(resolvedStep, screenGraph);
    // An optional step may be skipped, so the current screens remain possible.
    screens =
      step.isOptional && nextScreens.length > 0 && screens.length > 0
        ? [...new Set([...screens, ...nextScreens])]
        : nextScreens;
    return resolvedStep;
  });
}
