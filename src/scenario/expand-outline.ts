// Expands a scenario outline into one scenario per data row, builds the titles and validates the variable references.

import { collectDiagnostics, type SourcePosition } from '../shared/diagnostics.ts';
import { BUILT_IN_VARIABLES } from '../shared/schemas.ts';
import type { Settings } from '../shared/settings.ts';
import { normalizeName, normalizeWhitespace } from '../shared/text.ts';
import {
  expandReference,
  interpolateText,
  listVariableReferences,
  resolveVariable,
  splitReference,
} from '../shared/variables.ts';
import { resolveActors } from './actors.ts';
import { assertRowCount, type DataRow, readDataRows } from './data-rows.ts';
import { resolveRelativePath } from './files.ts';
import type { ParseContext } from './flow-loader.ts';
import type { ScenarioOutline } from './parse-outline.ts';
import { listOverlaySteps } from './parse-overlays.ts';
import { getStepVariableReferences, listStepsRecursively } from './parse-steps.ts';
import type { Scenario } from './scenario.ts';
import { ScopeChecker } from './scope-checker.ts';
import { getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';
import {
  findVariableReferences,
  parseVariableDefinitions,
  sortDefinitionsByDependencies,
  type VariableDefinition,
  type VariableReference,
} from './variable-references.ts';

/**
 * Variables defined outside the scenario file. A scenario's `vars` override the configured `vars`, and `overrides`
 * (`--var`) override both.
 */
export interface GlobalVariables {
  vars: Settings['vars'];
  overrides: Record<string, string>;
}

type ScenarioVariant = Pick<Scenario, 'data' | 'vars'>;

function buildVariants(
  outline: ScenarioOutline,
  eachNode: LocatedValue<SourcePosition>,
  { overrides }: GlobalVariables,
  context: ParseContext,
): ScenarioVariant[] {
  const vars = outline.vars.filter(({ name }) => !Object.hasOwn(overrides, name));
  const createVariant = (rowDefinitions: VariableDefinition[], dataRow?: DataRow): ScenarioVariant => ({
    data: dataRow,
    vars: sortDefinitionsByDependencies([
      ...vars.filter(({ name }) => !dataRow || !Object.hasOwn(dataRow, name)),
      ...rowDefinitions,
    ]),
  });
  if (Array.isArray(eachNode.value)) {
    assertRowCount(eachNode.value.length, eachNode.position);
    return getChildEntries(eachNode).map(([, row]) => createVariant(parseVariableDefinitions(row)));
  }
  if (typeof eachNode.value !== 'string') return [createVariant([])];
  const file = resolveRelativePath(eachNode.position, eachNode.value);
  context.files.add(file);
  return readDataRows(file, eachNode.position, findFreeVariables(outline)).map((dataRow) => createVariant([], dataRow));
}

/**
 * Interpolates only literal variables and row data into `name`, because a title must be the same in every run and
 * contain no secret.
 */
function formatTitle(name: string, { data: dataRow, vars }: ScenarioVariant, outline: ScenarioOutline): string {
  const literalDefinitions = [...outline.vars, ...vars].filter(({ references }) => references.length === 0);
  const titleVariables = new Map([
    ...literalDefinitions.map(({ name, value }) => [name, value] as const),
    ...Object.entries(dataRow ?? {}),
  ]);
  const resolveTitleVariable = (reference: string): unknown =>
    (titleVariables.has(splitReference(reference, titleVariables)[0])
      ? collectDiagnostics([], () => resolveVariable(reference, titleVariables))
      : undefined) ?? `\${${reference}}`;
  return normalizeWhitespace(interpolateText(name, resolveTitleVariable));
}

export function expandScenarioOutline(
  outline: ScenarioOutline,
  scenarioNode: LocatedValue<SourcePosition>,
  globalVariables: GlobalVariables,
  context: ParseContext,
): Scenario[] {
  const eachNode = locateValue(scenarioNode, ['each']);
  const variants = buildVariants(outline, eachNode, globalVariables, context);
  const { name, contextOptionReferences, login: _login, use: _use, vars: _vars, ...outlineProperties } = outline;
  const sharedProperties = { ...outlineProperties, ...resolveActors(outline, context) };
  const logins = sharedProperties.actors.flatMap(({ login }) => login ?? []);
  const globalValues = { ...globalVariables.vars, ...globalVariables.overrides };
  // Rows with the same columns define the same variables, so the steps are checked once per set of columns.
  const environmentReferencesByColumns = new Map<string, VariableReference[]>();

  const collectEnvironmentReferences = ({ data: dataRow, vars }: ScenarioVariant): VariableReference[] => {
    const scopeChecker = new ScopeChecker(context.diagnostics, context.registry);
    const scope = scopeChecker.createScope({ ...globalValues, ...dataRow });
    scopeChecker.defineVariables(vars, scope);
    const columnsKey = JSON.stringify([...scope.keys()].sort());
    const cachedReferences = environmentReferencesByColumns.get(columnsKey);
    if (cachedReferences) return [...scopeChecker.environmentReferences, ...cachedReferences];
    const startIndex = scopeChecker.environmentReferences.length;
    scopeChecker.checkReferences(
      [
        ...findVariableReferences(locateValue(scenarioNode, ['name'])),
        ...contextOptionReferences,
        ...logins.flatMap(({ references }) => references),
      ],
      scope,
    );
    for (const { step } of logins) scopeChecker.checkFlow(step, scopeChecker.createScope(globalValues));
    scopeChecker.checkOverlays(outline.overlays, scope);
    scopeChecker.checkSteps([...sharedProperties.steps, ...sharedProperties.after.flat()], scope);
    environmentReferencesByColumns.set(columnsKey, scopeChecker.environmentReferences.slice(startIndex));
    return scopeChecker.environmentReferences;
  };

  const titles = variants.map((variant) => formatTitle(name, variant, outline));
  const shouldNumberTitles =
    eachNode.value !== undefined && (!name.includes('${') || new Set(titles).size < titles.length);
  return variants.map((variant, index) => ({
    ...sharedProperties,
    ...variant,
    title: shouldNumberTitles ? `${titles[index]} (row ${index + 1})` : (titles[index] ?? name),
    source: scenarioNode.position,
    environment: collectEnvironmentReferences(variant),
  }));
}

/**
 * Returns the variables that a data row may supply: all references in the outline and its flows, except built-in and
 * captured variables.
 */
export function findFreeVariables({
  name,
  contextOptionReferences,
  vars,
  login,
  actors,
  steps,
  after,
  overlays,
}: ScenarioOutline): string[] {
  const allSteps = listStepsRecursively([...steps, ...after.flat(), ...overlays.flatMap(listOverlaySteps)]);
  const definedNames = new Set([...BUILT_IN_VARIABLES, ...allSteps.map(({ options }) => options.as)]);
  const allReferences = [
    ...contextOptionReferences,
    ...[login, ...actors.map((actor) => actor.login)].flatMap((actorLogin) => actorLogin?.references ?? []),
    ...vars.flatMap((definition) => definition.references),
    ...allSteps.flatMap(getStepVariableReferences),
  ];
  return [
    ...listVariableReferences(name),
    ...allReferences.flatMap(({ reference }) => expandReference(reference)),
  ].filter((reference) => normalizeName(reference) !== '' && !definedNames.has(reference));
}
