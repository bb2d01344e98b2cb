import { basename } from 'node:path';
import type { Flow, StepRegistry } from '../runner/step-definition.ts';
import { collectDiagnostics, type Diagnostic, type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { validateValue } from '../shared/validate.ts';
import { resolveRelativePath } from './files.ts';
import { parseSteps, type StepParseContext } from './parse-steps.ts';
import { parseYaml } from './parse-yaml.ts';
import { flowSchema } from './schema.ts';
import { convertIssueToDiagnostic, getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';
import { parseVariableDefinitions, sortDefinitionsByDependencies } from './variable-references.ts';

const MAX_FLOW_DEPTH = 32;

/** The state accumulated while parsing one file and the flows that it calls. */
export interface ParseContext extends StepParseContext {
  /** The paths of all files that the parser read or tried to read. */
  files: Set<string>;
}

/** Removes diagnostics with the same position and message, such as those reported through two callers of a flow. */
export function deduplicateDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  const getDiagnosticKey = ({ message, position }: Diagnostic): string =>
    `${position?.file}:${position?.line}:${position?.column}:${message}`;
  return [...new Map(diagnostics.map((diagnostic) => [getDiagnosticKey(diagnostic), diagnostic])).values()];
}

function parseFlow(document: LocatedValue, context: ParseContext): Flow {
  for (const issue of validateValue(flowSchema, document.value).issues ?? [])
    context.diagnostics.push(convertIssueToDiagnostic(issue, document));
  const params = locateValue(document, ['params']);
  const isList = Array.isArray(params.value);
  const defaults = isList
    ? []
    : parseVariableDefinitions(params).filter(({ name }) => locateValue(params, [name]).value !== null);
  return {
    params: getChildEntries(params).map(([key, { value }]) => (isList ? String(value) : key)),
    vars: sortDefinitionsByDependencies([...parseVariableDefinitions(locateValue(document, ['vars'])), ...defaults]),
    steps: parseSteps(locateValue(document, ['steps']), context),
  };
}

/** Loads flow files and caches them by path, so that each is parsed once. */
export class FlowLoader {
  private readonly cache = new Map<string, { flow?: Flow; context: ParseContext }>();
  private readonly loadingStack: string[] = [];

  constructor(private readonly registry: StepRegistry) {}

  createParseContext(file?: string): ParseContext {
    const context: ParseContext = {
      registry: this.registry,
      diagnostics: [],
      files: new Set(file ? [file] : []),
      loadFlow: (path, callerPosition) =>
        collectDiagnostics(context.diagnostics, () => {
          const flowFile = resolveRelativePath(callerPosition, path);
          context.files.add(flowFile);
          const loadedFlow = this.loadFlowFile(flowFile, callerPosition);
          for (const dependencyFile of loadedFlow.context.files) context.files.add(dependencyFile);
          context.diagnostics.push(...deduplicateDiagnostics(loadedFlow.context.diagnostics));
          return loadedFlow.flow;
        }),
    };
    return context;
  }

  loadFlowFile(file: string, callerPosition?: SourcePosition): { flow?: Flow; context: ParseContext } {
    const cachedResult = this.cache.get(file);
    if (cachedResult) return cachedResult;
    if (this.loadingStack.includes(file)) {
      const cycleFileNames = [...this.loadingStack.slice(this.loadingStack.indexOf(file)), file].map((cycleFile) =>
        basename(cycleFile),
      );
      throw new UsageError({
        message: `Circular flow reference: ${cycleFileNames.join(' → ')}`,
        position: callerPosition,
      });
    }
    if (this.loadingStack.length >= MAX_FLOW_DEPTH)
      throw new UsageError({
        message: `Flows are nested more than ${MAX_FLOW_DEPTH} levels deep`,
        position: callerPosition,
      });
    const text = readTextFile(file, callerPosition);
    const context = this.createParseContext(file);
    this.loadingStack.push(file);
    const document = collectDiagnostics(context.diagnostics, () => parseYaml(text, file));
    context.diagnostics.push(...(document?.diagnostics ?? []));
    const result = { flow: document && parseFlow(document, context), context };
    this.loadingStack.pop();
    this.cache.set(file, result);
    return result;
  }
}
