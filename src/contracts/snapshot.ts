import type { PageContract } from '../model/page-contract.ts';
import { compareText, deduplicateByKey, sortUniqueTexts } from '../shared/collections.ts';
import { isYamlFile } from '../shared/read-file.ts';
import { checkStepsAgainstContracts } from './check/check-steps.ts';
import { type Contracts, computeViewHash, getTestKey, type RecordedTest } from './contracts.ts';
import { mergeNodes, sortNodes, stripHints } from './merge.ts';
import { SnapshotNormalizer } from './normalize/snapshot-normalizer.ts';
import type { Observation } from './observation.ts';
import type { SnapshotNode } from './snapshot-node.ts';
import { ScreenGraph } from './steps/screen-graph.ts';

function buildContracts(
  unsortedTests: RecordedTest[],
  availableViews: Map<string, SnapshotNode>,
  unrecordedScreens: SnapshotNode[],
): Contracts {
  const tests = deduplicateByKey(unsortedTests, getTestKey).sort((leftTest, rightTest) =>
    compareText(getTestKey(leftTest), getTestKey(rightTest)),
  );
  const views = new Map<string, SnapshotNode>();
  for (const viewHash of sortUniqueTexts(tests.flatMap(({ checkpoints }) => checkpoints.map(({ view }) => view)))) {
    const view = availableViews.get(viewHash);
    if (view) views.set(viewHash, stripHints(view));
  }
  return { screens: sortNodes(mergeNodes([...views.values(), ...unrecordedScreens])), tests, views };
}

/** Returns the screens that have no view in `seen.json`, for example because that file was deleted. */
function findUnrecordedScreens({ screens, views }: Contracts): SnapshotNode[] {
  const recordedScreenIds = new Set([...views.values()].map(({ id }) => id));
  return screens.filter(({ id }) => !recordedScreenIds.has(id));
}

/**
 * Returns `baseline` with the record of each passed test replaced by its observation. Other tests keep their records
 * unless `isTestDeleted` returns true.
 */
export function applyObservations(
  baseline: Contracts,
  observations: Observation[],
  isTestDeleted: (test: RecordedTest) => boolean,
): Contracts {
  const passedObservations = observations.filter(
    (observation) => observation.passed && observation.checkpoints.length > 0,
  );
  const updatedTests = passedObservations.map(
    ({ project, file, title, checkpoints }): RecordedTest => ({
      project,
      file,
      title,
      checkpoints: checkpoints.map(({ modal: _modal, hasError: _hasError, ...checkpoint }) => checkpoint),
    }),
  );
  const retainedTests = baseline.tests.filter((test) => !isTestDeleted(test));
  const views = new Map([
    ...baseline.views,
    ...passedObservations.flatMap((observation) => Object.entries(observation.views)),
  ]);
  const contracts = buildContracts([...updatedTests, ...retainedTests], views, findUnrecordedScreens(baseline));

  const screenGraph = new ScreenGraph({
    ...contracts,
    tests: contracts.tests.map((test) => ({ ...test, proven: [] })),
  });
  for (const [index, test] of updatedTests.entries()) {
    // Only YAML scenarios are checked statically. `screen` is cleared, because the static check has no runtime
    // information.
    const stepSummaries = isYamlFile(test.file) ? (passedObservations[index]?.stepSummaries ?? []) : [];
    const findings = checkStepsAgainstContracts(
      stepSummaries.map((step) => ({ ...step, screen: undefined })),
      screenGraph,
    );
    if (findings.length > 0) test.proven = sortUniqueTexts(findings.map(({ hash }) => hash));
  }
  return contracts;
}

/**
 * Returns `baseline` with the crawled `pages` added to the views recorded for the crawl `name`. If `isComplete` is
 * true, they replace those views.
 */
export function applyCrawledPages(
  baseline: Contracts,
  pages: PageContract[],
  { masks, name: project, isComplete }: { masks: (string | RegExp)[]; name: string; isComplete: boolean },
): Contracts {
  const normalizer = new SnapshotNormalizer(masks);
  const snapshots = pages.map((page) => normalizer.normalizePage(page));
  const views = new Map(snapshots.map((view) => [computeViewHash(view), view]));
  const tests = [...Map.groupBy(views, ([, { id }]) => id)].map(([title, viewEntries]) => ({
    project,
    file: '',
    title,
    checkpoints: sortUniqueTexts(viewEntries.map(([viewHash]) => viewHash)).map((view) => ({ after: '', view })),
  }));
  const previousCrawlTests = baseline.tests.filter((test) => test.file === '' && test.project === project);
  const otherTests = baseline.tests.filter((test) => !previousCrawlTests.includes(test));
  // An incomplete crawl may not have opened every dialog of a visited screen, so `previousCrawlTests` are retained.
  const retainedTests = isComplete ? [] : previousCrawlTests;
  const mergedTests = [...Map.groupBy([...tests, ...retainedTests], ({ title }) => title).values()].map(
    (duplicates) => ({
      ...duplicates[0],
      checkpoints: deduplicateByKey(
        duplicates.flatMap(({ checkpoints }) => checkpoints),
        ({ view }) => view,
      ),
    }),
  );
  return buildContracts(
    [...mergedTests, ...otherTests],
    new Map([...baseline.views, ...views]),
    findUnrecordedScreens(baseline),
  );
}
