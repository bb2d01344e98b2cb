import { canOpenModule, findModuleByName, type Manifest } from '../../external-formats/ai-operable-manifest.ts';
import { convertModuleToPage } from '../../external-formats/ai-operable-modules.ts';
import {
  type ActionNode,
  type ContractNode,
  type FieldNode,
  getControlRole,
  listNodeNames,
  type PageContract,
  type Screen,
  walkNodes,
} from '../../model/page-contract.ts';
import { type Failure, StepFailure } from '../../shared/failure.ts';
import { matchRoute } from '../../shared/route.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { isSameName, quoteText } from '../../shared/text.ts';
import type { PlanStep } from './plan-schema.ts';

const MAX_CANDIDATE_COUNT = 30;
const PLACEHOLDER_BASE_URL = 'http://app.invalid/';

export interface PlanValidationContext {
  manifest: Manifest;
  /** The page contracts read so far. The last one is the current page. */
  pages?: PageContract[];
  /** Returns the failure that the policy would raise for `action`, if any. */
  precheckAction?(action: ActionNode, screen: Screen): Failure | undefined;
}

type ScreenNode = [node: ContractNode, screen: Screen];

function listScreenNodes({ nodes, screen }: PageContract): ScreenNode[] {
  return [...walkNodes(nodes)].map(([node]) => [node, screen]);
}

/** Returns the strings by which a plan step can target `node`, in priority order. */
export function listPlanTargets(node: ContractNode): string[] {
  if (node.kind === 'entity') return node.texts;
  if (node.kind !== 'action' && node.kind !== 'field') return [];
  return node.name ? listNodeNames(node) : [...listNodeNames(node), getControlRole(node)];
}

const VALUE_FORMATS: Record<string, [pattern: RegExp, name: string]> = {
  number: [/^([-+]?[\d.,]+)?$/, 'a number'],
  checkbox: [/^(true|false)$/i, 'true or false'],
  date: [/^(\d{4}-\d\d-\d\d)?$/, 'a date as YYYY-MM-DD'],
};

function validateFieldValue(
  { type, options }: FieldNode,
  target: string,
  value: string | string[],
): Failure | undefined {
  const createInvalidValueFailure = (reason: string): Failure => ({
    kind: 'invalid-value',
    message: `The field ${quoteText(target)} ${reason}`,
    offered: options?.slice(0, MAX_CANDIDATE_COUNT),
  });
  if (options?.length) {
    const unknownOption = [value]
      .flat()
      .find((item) => item !== '' && !options.some((option) => isSameName(option, item)));
    return unknownOption === undefined
      ? undefined
      : createInvalidValueFailure(`has no option ${quoteText(unknownOption)}`);
  }
  const [pattern, formatDescription] = (Object.hasOwn(VALUE_FORMATS, type) && VALUE_FORMATS[type]) || [];
  return pattern && !pattern.test(String(value))
    ? createInvalidValueFailure(`expects ${formatDescription}`)
    : undefined;
}

function validateTarget(
  step: PlanStep & { target: string },
  screenNodes: ScreenNode[],
  { precheckAction }: PlanValidationContext,
): Failure | undefined {
  const { target } = step;
  const candidates = screenNodes.filter(([node]) => step.type !== 'fill' || node.kind === 'field');
  const matches = candidates.filter(([node]) => listPlanTargets(node).some((name) => isSameName(name, target)));
  if (matches.length === 0) {
    const suggestions = candidates.filter(([node]) => step.type !== 'click' || node.kind === 'action');
    const names = [...new Set(suggestions.flatMap(([node]) => listPlanTargets(node)[0] ?? []))];
    const message = `There is no ${step.type === 'fill' ? 'field' : 'action'} ${quoteText(target)}`;
    return {
      kind: 'locate-failed',
      message,
      offered: names.slice(0, MAX_CANDIDATE_COUNT),
      hint: formatSuggestion(target, names),
    };
  }
  const failures = matches.map(([node, screen]) => {
    if (step.type === 'fill' && node.kind === 'field') return validateFieldValue(node, target, step.value);
    return step.type !== 'hover' && node.kind === 'action' ? precheckAction?.(node, screen) : undefined;
  });
  // The actual match is known only at execution time, when the policy is evaluated again. Reject only if all matches
  // fail.
  return failures.every(Boolean) ? failures[0] : undefined;
}

function createUnknownModuleFailure(name: string, manifest: Manifest): Failure {
  const moduleIds = Object.entries(manifest.modules).flatMap(([id, module]) => (canOpenModule(module) ? id : []));
  const message = `There is no module ${quoteText(name)} to navigate to`;
  return {
    kind: 'unknown-module',
    message,
    offered: moduleIds.slice(0, MAX_CANDIDATE_COUNT),
    hint: formatSuggestion(name, moduleIds),
  };
}

/**
 * Throws a StepFailure for the first of `steps` with an unknown target, an invalid field value or a policy violation.
 * Steps up to the first click, key press or hover are validated against the current page or the opened module; later
 * steps against all known controls.
 */
export function validatePlan(steps: PlanStep[], context: PlanValidationContext): void {
  const { manifest, pages = [] } = context;
  const url = pages.at(-1)?.screen.url;
  const nodesByModule = new Map(
    Object.entries(manifest.modules).map(([id, module]) => [
      module,
      listScreenNodes(convertModuleToPage(id, module, url ?? PLACEHOLDER_BASE_URL)),
    ]),
  );
  const nodesByPage = pages.map(listScreenNodes);
  const allNodes = [...nodesByPage.toReversed(), ...nodesByModule.values()].flat();
  const currentModuleNodes = [...nodesByModule].flatMap(([{ route }, nodes]) =>
    url && matchRoute(route, url) ? nodes : [],
  );
  // A manifest field may lack a `data-ai-*` attribute, and then has a different name in the page contract.
  let nodes = url
    ? [
        ...(nodesByPage.at(-1) ?? []),
        ...currentModuleNodes.filter(([node]) => node.kind === 'field' && node.declaredId?.includes('.')),
      ]
    : allNodes;
  let revealableNodes = currentModuleNodes;
  for (const [index, step] of steps.entries()) {
    let failure: Failure | undefined;
    if (step.type === 'navigate') {
      const module = findModuleByName(manifest, step.module);
      if (!module || !canOpenModule(module)) failure = createUnknownModuleFailure(step.module, manifest);
      [nodes, revealableNodes] = [(module && nodesByModule.get(module)) ?? [], []];
    } else if (step.type !== 'wait') {
      // The target of a scroll may be a text, a container or a row that is not rendered yet.
      if (step.target && step.type !== 'scroll')
        failure = validateTarget({ ...step, target: step.target }, nodes, context);
      [nodes, revealableNodes] = [step.type === 'fill' ? [...nodes, ...revealableNodes] : allNodes, []];
    }
    if (failure) throw new StepFailure({ ...failure, message: `Step ${index + 1}: ${failure.message}` });
  }
}
