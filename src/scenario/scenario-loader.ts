import type { Step, StepRegistry } from '../runner/step-definition.ts';
import { isMap } from '../shared/collections.ts';
import { collectDiagnostics, type Diagnostic, type SourcePosition } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { quoteText } from '../shared/text.ts';
import { expandScenarioOutline, type GlobalVariables } from './expand-outline.ts';
import { deduplicateDiagnostics, FlowLoader, type ParseContext } from './flow-loader.ts';
import { createEmptyOutline, parseOutline, type ScenarioOutline } from './parse-outline.ts';
import { parseSteps } from './parse-steps.ts';
import { parseYaml } from './parse-yaml.ts';
import type { Scenario, ScenarioFile } from './scenario.ts';
import { scenarioListSchema, scenarioSchema } from './schema.ts';
import { ScopeChecker } from './scope-checker.ts';
import { getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';

/** Loads, validates and caches scenario files. Invalid input is returned as diagnostics and never thrown. */
export class ScenarioLoader {
  private readonly flowLoader: FlowLoader;
  private readonly cache = new Map<string, ScenarioFile>();

  constructor(
    registry: StepRegistry,
    private readonly globalVariables: GlobalVariables = { vars: {}, overrides: {} },
  ) {
    this.flowLoader = new FlowLoader(registry);
  }

  /** Loads `file`. If `text` is provided, it is parsed instead of the content on disk. */
  loadFile(file: string, text?: string): ScenarioFile {
    const cachedResult = text === undefined && this.cache.get(file);
    if (cachedResult) return cachedResult;
    const context = this.flowLoader.createParseContext(file);
    const scenarios =
      collectDiagnostics(context.diagnostics, () => this.parseFile(file, text ?? readTextFile(file), context)) ?? [];
    const result = {
      file,
      scenarios,
      diagnostics: deduplicateDiagnostics(context.diagnostics),
      files: [...context.files],
    };
    this.cache.set(file, result);
    return result;
  }

  /** Loads and validates `rawSteps`, which were built in code and have the same form as the steps in a file. */
  loadSteps(rawSteps: unknown[]): Pick<Scenario, 'environment'> & { steps: Step[]; diagnostics: Diagnostic[] } {
    const context = this.flowLoader.createParseContext();
    const steps = parseSteps({ value: rawSteps, position: undefined }, context);
    const scopeChecker = new ScopeChecker(context.diagnostics, context.registry);
    const scope = scopeChecker.createScope({ ...this.globalVariables.vars, ...this.globalVariables.overrides });
    collectDiagnostics(context.diagnostics, () => scopeChecker.checkSteps(steps, scope));
    return {
      steps,
      environment: scopeChecker.environmentReferences,
      diagnostics: deduplicateDiagnostics(context.diagnostics),
    };
  }

  /** Returns the diagnostics of the flow in `file`. Its variable references are checked at its call sites instead. */
  checkFlow(file: string): Diagnostic[] {
    const diagnostics: Diagnostic[] = [];
    const flowDiagnostics = collectDiagnostics(
      diagnostics,
      () => this.flowLoader.loadFlowFile(file).context.diagnostics,
    );
    return flowDiagnostics ?? diagnostics;
  }

  private parseFile(file: string, text: string, context: ParseContext): Scenario[] {
    const document = parseYaml(text, file);
    context.diagnostics.push(...document.diagnostics);
    if (!isMap(document.value) || !('scenarios' in document.value))
      return this.parseScenario(document, createEmptyOutline(file), context);
    const sharedOutline = parseOutline(document, scenarioListSchema, createEmptyOutline(file), context);
    const scenarios = getChildEntries(locateValue(document, ['scenarios'])).flatMap(([index, scenarioNode]) =>
      this.parseScenario(
        scenarioNode,
        { ...sharedOutline, name: `${sharedOutline.name} ${Number(index) + 1}` },
        context,
      ),
    );
    const titles = new Set<string>();
    for (const { title, source } of scenarios) {
      if (titles.has(title))
        context.diagnostics.push({ message: `Duplicate scenario name ${quoteText(title)}`, position: source });
      titles.add(title);
    }
    return scenarios;
  }

  private parseScenario(
    scenarioNode: LocatedValue<SourcePosition>,
    inheritedOutline: ScenarioOutline,
    context: ParseContext,
  ): Scenario[] {
    if (!isMap(scenarioNode.value)) {
      const hint = 'Write "name: …", then "steps:" with a list such as "- open: /".';
      context.diagnostics.push({
        message: scenarioNode.value === null ? 'The scenario is empty' : 'Expected a scenario',
        hint,
        position: scenarioNode.position,
      });
      return [];
    }
    const outline = parseOutline(scenarioNode, scenarioSchema, inheritedOutline, context);
    return (
      collectDiagnostics(context.diagnostics, () =>
        expandScenarioOutline(outline, scenarioNode, this.globalVariables, context),
      ) ?? []
    );
  }
}

export function sortDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  return deduplicateDiagnostics(diagnostics).sort(
    ({ position: a }, { position: b }) =>
      (a?.file ?? '').localeCompare(b?.file ?? '') || (a?.line ?? 0) - (b?.line ?? 0),
  );
}
