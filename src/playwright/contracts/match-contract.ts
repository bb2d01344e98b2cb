import { classifyDifferences, hasFailingChange } from '../../contracts/compare/changes.ts';
import { diffViews, restrictToModal } from '../../contracts/compare/compare-run.ts';
import type { Contracts } from '../../contracts/contracts.ts';
import type { SnapshotNode } from '../../contracts/snapshot-node.ts';
import { readContracts } from '../../contracts/store/contract-directory.ts';
import { sanitizeLine } from '../../results/terminal-text.ts';
import { quoteText } from '../../shared/text.ts';
import { type Cortex, getRunner } from '../cortex.ts';
import { observerByRunner } from './create-observers.ts';

const SNAPSHOT_HINT = 'If the change is intended, run "cortex-test snapshot".';

let cachedContracts: Contracts | undefined;

/**
 * Returns the view named `recordedViewName` if it exists, else all stored views of the screen, else the screen's
 * contract.
 */
function getBaselineViews(
  { id }: SnapshotNode,
  recordedViewName: string | undefined,
  { views, screens }: Contracts,
): SnapshotNode[] {
  const recordedView = views.get(recordedViewName ?? '');
  const matchingViews = recordedView ? [recordedView] : [...views.values()].filter((view) => view.id === id);
  return matchingViews.length > 0 ? matchingViews : screens.filter((screen) => screen.id === id);
}

/** Returns a message that describes how the current screen differs from its contract, or undefined if it matches. */
export async function findContractMismatch(cortex: Cortex): Promise<string | undefined> {
  const runner = getRunner(cortex);
  if (!runner) return 'toMatchContract takes the cortex fixture: expect(cortex).toMatchContract()';
  const observer = observerByRunner.get(runner);
  if (!observer) return 'No stored contracts found. Generate them with "cortex-test snapshot".';
  const { command, contracts: contractsDirectory, failOn, drift: overrides = [] } = observer.options;
  const capture = await observer.captureAssertionCheckpoint();
  if (!capture) return 'toMatchContract requires an open page.';
  if (command === 'snapshot') return undefined;

  cachedContracts ??= readContracts(contractsDirectory);
  const contracts = cachedContracts;
  const { view, checkpoint, recordedViewName } = capture;
  const hasDialog = (baselineView: SnapshotNode): boolean =>
    Boolean(baselineView.parts?.some(({ kind }) => kind === 'dialog'));
  const baselineViews = getBaselineViews(view, recordedViewName, contracts);
  const comparableViews = baselineViews.filter((baselineView) => hasDialog(baselineView) === hasDialog(view));
  const [changes] = (comparableViews.length > 0 ? comparableViews : baselineViews)
    .map((baselineView) => diffViews([{ view, expected: restrictToModal(baselineView, checkpoint.modal) }], contracts))
    .map((differences) => classifyDifferences(differences, { contracts, getTestSteps: () => [], overrides }))
    .map((viewChanges) =>
      viewChanges.filter((change) => hasFailingChange([change], failOn === 'never' ? 'breaking' : failOn)),
    )
    .sort((leftDifferences, rightDifferences) => leftDifferences.length - rightDifferences.length);
  if (!changes) return `Screen ${quoteText(view.id)} has no contract. ${SNAPSHOT_HINT}`;
  if (changes.length === 0) return undefined;
  const lines = changes.map(({ rule, message }) => `  ${rule}: ${sanitizeLine(message)}`);
  return [`Screen ${quoteText(view.id)} does not match its contract:`, ...lines, SNAPSHOT_HINT].join('\n');
}
