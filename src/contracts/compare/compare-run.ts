// Compares the view observed at each checkpoint of a run with the view recorded at the same checkpoint.

import type { DriftReport } from '../../model/drift-report.ts';
import type { FailOn } from '../../shared/run-options.ts';
import { formatCount } from '../../shared/text.ts';
import { type Checkpoint, type Contracts, getTestKey, type RecordedTest } from '../contracts.ts';
import { appendMissingNodes, intersectNodes, mergeNodes } from '../merge.ts';
import type { Observation } from '../observation.ts';
import { getChildren, type SnapshotNode } from '../snapshot-node.ts';
import { type ClassificationContext, classifyDifferences, hasFailingChange } from './changes.ts';
import { diffScreens } from './diff-screens.ts';
import type { NodeDifference } from './tree-diff.ts';

/** The view observed at a checkpoint, and the `expected` view if the checkpoint is comparable with its baseline. */
export interface ViewComparison {
  /** Undefined if the screen's URL now responds with 404 or 410. */
  view?: SnapshotNode;
  expected?: SnapshotNode;
}

/**
 * Returns `expected`, reduced to its dialogs if `hasModal` is true, since a modal dialog hides the rest of the page.
 */
export function restrictToModal(expected: SnapshotNode, hasModal?: boolean): SnapshotNode {
  return hasModal ? { ...expected, parts: getChildren(expected).filter(({ kind }) => kind === 'dialog') } : expected;
}

function buildViewComparisons(
  observation: Observation,
  recordedCheckpoints: Checkpoint[],
  { views }: Contracts,
): ViewComparison[] {
  const checkpointsByHash = new Map(recordedCheckpoints.map((checkpoint) => [checkpoint.after, checkpoint]));
  let hasDiverged = false;
  return observation.checkpoints.flatMap((observedCheckpoint, index) => {
    const view = observation.views[observedCheckpoint.view];
    if (!view) return [];
    const recordedCheckpoint = checkpointsByHash.get(observedCheckpoint.after);
    const expected = views.get(recordedCheckpoint?.view ?? '');
    const previousView = observation.views[observation.checkpoints[index - 1]?.view ?? ''];
    // After a step that was rejected or did not navigate, later views of a failed test are not comparable with the
    // baseline.
    const isNavigationMissing =
      !observedCheckpoint.opened && previousView?.id === view.id && expected !== undefined && expected.id !== view.id;
    hasDiverged ||=
      !observation.passed &&
      (isNavigationMissing ||
        (observedCheckpoint.hasError === true && observedCheckpoint.view !== recordedCheckpoint?.view));
    const isComparable = expected && !hasDiverged && (!observedCheckpoint.restless || recordedCheckpoint?.restless);
    const isRemoved = isComparable && observedCheckpoint.notFound && !recordedCheckpoint?.notFound;
    return {
      view: isRemoved ? undefined : view,
      expected: isComparable ? restrictToModal(expected, observedCheckpoint.modal) : undefined,
    };
  });
}

/**
 * Builds the baseline for a node that is missing from this run's expected views. Only the attributes that `storedNode`
 * has in every state are compared.
 */
function createLenientBaseline(observedNode: SnapshotNode, storedNode: SnapshotNode): SnapshotNode {
  return {
    ...observedNode,
    types: storedNode.types,
    required: observedNode.required && storedNode.required,
    confirm: storedNode.confirm,
    options: storedNode.options && observedNode.options?.filter((option) => storedNode.options?.includes(option)),
  };
}

export function diffViews(comparisons: ViewComparison[], { screens }: Contracts): NodeDifference[] {
  const observedScreenIds = new Set(comparisons.map(({ view }) => view?.id));
  const isSameScreen = ({ view, expected }: ViewComparison): boolean => expected?.id === view?.id;
  const mergeViews = (views: (SnapshotNode | undefined)[]): SnapshotNode[] =>
    mergeNodes([...new Set(views)].flatMap((view) => view ?? []));
  const usableComparisons = comparisons.filter(
    (comparison) => isSameScreen(comparison) || !observedScreenIds.has(comparison.expected?.id ?? ''),
  );
  const currentView = appendMissingNodes(
    mergeViews(comparisons.filter(isSameScreen).map(({ view }) => view)),
    mergeViews(comparisons.filter((comparison) => !isSameScreen(comparison)).map(({ view }) => view)),
  );
  const expected = intersectNodes(mergeViews(usableComparisons.map((comparison) => comparison.expected)), screens);
  const baselineView = appendMissingNodes(expected, intersectNodes(currentView, screens, createLenientBaseline));
  return diffScreens({ before: baselineView, after: currentView, isOrdered: () => true, baselineScreens: screens });
}

function describeUnrecordedSteps(
  observations: Observation[],
  checkpointsByTestKey: Map<string, Checkpoint[]>,
): string[] {
  const hasNewSteps = (observation: Observation): boolean => {
    const recordedHashes = new Set(
      checkpointsByTestKey.get(getTestKey(observation))?.map(({ after: currentView }) => currentView),
    );
    return observation.checkpoints.some(({ after: currentView }) => !recordedHashes.has(currentView));
  };
  const scenarioCount = new Set(observations.filter(hasNewSteps).map(getTestKey)).size;
  if (scenarioCount === 0) return [];
  return [
    `${formatCount(scenarioCount, 'scenario')} ran steps that no snapshot has recorded, so removals cannot be detected there. Run "cortex-test snapshot".`,
  ];
}

/**
 * Returns the drift between `observations` and the contracts. Each Playwright project is compared with its own
 * baseline.
 */
export function compareRunWithContracts(
  observations: Observation[],
  context: ClassificationContext,
  { failOn, isWholeSuite }: { failOn: FailOn; isWholeSuite: boolean },
): DriftReport {
  const { contracts } = context;
  const identifiedObservations = isWholeSuite ? restoreRecordedIdentities(observations, contracts) : observations;
  const checkpointsByTestKey = new Map(contracts.tests.map((test) => [getTestKey(test), test.checkpoints]));
  const comparisonsByProject = [...Map.groupBy(identifiedObservations, ({ project }) => project).values()].map(
    (tests) =>
      tests.flatMap((test) => buildViewComparisons(test, checkpointsByTestKey.get(getTestKey(test)) ?? [], contracts)),
  );
  const changes = classifyDifferences(
    comparisonsByProject.flatMap((comparisons) => diffViews(comparisons, contracts)),
    context,
  );
  return {
    version: 1,
    changes,
    compared: comparisonsByProject.flat().some(({ expected }) => expected),
    failed: hasFailingChange(changes, failOn),
    notes: describeUnrecordedSteps(identifiedObservations, checkpointsByTestKey),
  };
}

/**
 * Gives the observation of a renamed or moved test its recorded `file` and `title`, so that it is still compared. Valid
 * only for a full suite run, in which a recorded test that did not run no longer exists.
 */
export function restoreRecordedIdentities(observations: Observation[], { tests }: Contracts): Observation[] {
  const [executedKeys, recordedKeys] = [new Set(observations.map(getTestKey)), new Set(tests.map(getTestKey))];
  const missingTestsByProject = Map.groupBy(
    tests.filter((test) => !executedKeys.has(getTestKey(test))),
    ({ project }) => project,
  );
  return observations.map((observation) => {
    const isSameTest = ({ file, title, checkpoints }: RecordedTest): boolean =>
      (file === observation.file || title === observation.title) &&
      observation.checkpoints.every(({ after: currentView }, index) => currentView === checkpoints[index]?.after);
    const recordedTest = recordedKeys.has(getTestKey(observation))
      ? undefined
      : missingTestsByProject.get(observation.project)?.find(isSameTest);
    return recordedTest ? { ...observation, file: recordedTest.file, title: recordedTest.title } : observation;
  });
}
