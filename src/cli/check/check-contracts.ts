import type { Project } from '../../config/project.ts';
import { checkStepsAgainstContracts } from '../../contracts/check/check-steps.ts';
import { resolveSteps } from '../../contracts/steps/resolve-steps.ts';
import { ScreenGraph } from '../../contracts/steps/screen-graph.ts';
import type { StepSummary } from '../../contracts/steps/step-summary.ts';
import { computeReferenceHash } from '../../contracts/steps/unknown-references.ts';
import { readContracts } from '../../contracts/store/contract-directory.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import { sanitizeLine } from '../../results/terminal-text.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { summarizeScenario } from '../../scenario/summarize-scenario.ts';
import { type Diagnostic, UsageError } from '../../shared/diagnostics.ts';
import { formatCount, isSameName, quoteText } from '../../shared/text.ts';
import { applyRenameEdits } from './apply-renames.ts';
import { findRenameEdits, type RenameEdit, readRenameChanges } from './find-renames.ts';

export interface FixFlags {
  fix?: boolean;
  /** Previous names whose rename the user has confirmed with `--accept`. */
  accept?: string[];
}

/** Returns warnings for a valid scenario that uses `css` targets or has no assertion. */
function lintScenario({ title, source }: Scenario, stepSummaries: StepSummary[], project: Project): Diagnostic[] {
  const isCssTarget = (target: unknown): boolean => typeof target === 'object' && target !== null && 'css' in target;
  const cssTargetSteps = stepSummaries.filter(({ references }) =>
    references.some(
      (reference) => 'target' in reference && [reference.target, ...(reference.in ?? [])].some(isCssTarget),
    ),
  );
  // A custom step may assert without declaring the `asserts` role.
  const customKeywords = project.settings.steps.map(({ verb }) => verb);
  const hasAssertion = stepSummaries.some(
    ({ role, outcome, verb, traits }) =>
      role === 'asserts' || outcome || traits.verifiesResult || customKeywords.includes(verb),
  );
  return [
    ...cssTargetSteps.map(({ source: position }) => ({
      message: 'A css target is not part of the contract, so drift detection cannot report changes to its element',
      hint: 'Add a label, a test id or a data-ai-id attribute to the element.',
      position,
    })),
    ...(hasAssertion
      ? []
      : [
          {
            message: `${quoteText(title)} has no assertion`,
            hint: 'Append an assertSuccess or expect step to the scenario.',
            position: source,
          },
        ]),
  ].map((diagnostic) => ({ ...diagnostic, level: 'warning' }));
}

function printAppliedRenames(appliedRenames: RenameEdit[]): void {
  for (const { position, from, to } of appliedRenames.toSorted(
    (left, right) => left.position.file.localeCompare(right.position.file) || left.position.line - right.position.line,
  )) {
    console.log(
      sanitizeLine(
        `${formatDisplayPath(position.file, process.cwd())}:${position.line}: ${quoteText(from)} is now ${quoteText(to)}`,
      ),
    );
  }
  console.log(`Applied ${formatCount(appliedRenames.length, 'rename')}.`);
}

/** Validates `scenarios` against the contracts and the last drift report. With `fix`, applies that report's renames. */
export function checkAgainstContracts(
  project: Project,
  scenarios: Scenario[],
  { fix, accept = [] }: FixFlags,
): Diagnostic[] {
  const { contracts, reportDir, vars } = project.settings;
  const screenGraph = new ScreenGraph(readContracts(contracts));
  const renameChanges = readRenameChanges(reportDir);
  if (fix && !renameChanges) {
    const hint = 'Run the scenarios against the changed app first, or "cortex-test diff".';
    throw new UsageError({ message: 'No drift report found: --fix reads its renames from that report', hint });
  }
  const summariesByScenario = new Map(
    scenarios.map((scenario) => [scenario, summarizeScenario(scenario, project.registry, vars)]),
  );
  const resolvedSteps = renameChanges?.length
    ? [...summariesByScenario.values()].flatMap((stepSummaries) => resolveSteps(stepSummaries, screenGraph))
    : [];
  const renameEdits = resolvedSteps.flatMap((step) => findRenameEdits(step, renameChanges ?? []));
  const isConfirmationRequired = ({ from, mayBeData }: RenameEdit): boolean =>
    mayBeData === true && !accept.some((name) => isSameName(name, from));
  const appliedRenames = fix
    ? applyRenameEdits(renameEdits.filter((renameEdit) => !isConfirmationRequired(renameEdit)))
    : [];
  if (fix) printAppliedRenames(appliedRenames);

  // Until the next snapshot, contracts and scenarios may use different names for a renamed node. Marking the new names
  // as resolved leaves only the rename diagnostic below.
  for (const { rename } of renameChanges ?? []) {
    for (const { to } of rename?.names ?? [])
      screenGraph.resolvedNameHashes.add(computeReferenceHash({ reference: { kind: rename?.kind }, name: to }));
  }
  const getEditKey = ({ position, from }: RenameEdit): string => `${position.file}:${position.line}:${from}`;
  const appliedEditKeys = new Set(appliedRenames.map(getEditKey));
  const renamedPositions = new Set(renameEdits.map(({ position }) => position));
  const outdatedNameDiagnostics = renameEdits
    .filter((renameEdit) => !appliedEditKeys.has(getEditKey(renameEdit)))
    .map((renameEdit) => {
      const { position, from, to } = renameEdit;
      if (isConfirmationRequired(renameEdit)) {
        return {
          message: `${quoteText(to)} has replaced ${quoteText(from)}, according to the last drift report. The names may identify different records, so the step is not rewritten`,
          hint: `If the control was renamed, confirm that with: cortex-test check --fix --accept ${quoteText(from)}`,
          position,
        };
      }
      return {
        message: `${quoteText(from)} is now ${quoteText(to)}, according to the last drift report`,
        hint: fix
          ? 'Update the name in its variable or YAML anchor definition.'
          : 'Apply the rename with "cortex-test check --fix".',
        position,
      };
    });
  const diagnostics = [...summariesByScenario].flatMap(([scenario, stepSummaries]) => [
    ...(scenario.skip === undefined ? checkStepsAgainstContracts(stepSummaries, screenGraph) : []).filter(
      ({ position }) => !position || !renamedPositions.has(position),
    ),
    ...lintScenario(scenario, stepSummaries, project),
  ]);
  return [...outdatedNameDiagnostics, ...diagnostics];
}
