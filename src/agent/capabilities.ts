import type { PageDriver } from '../driver/page-driver.ts';
import { evaluatePolicy, type PolicyDecision, type PolicyTarget } from '../driver/policy.ts';
import {
  ACTION_STATES,
  type ActionNode,
  getControlRole,
  getTargetName,
  listNodeNames,
  type PageContract,
  type Screen,
  walkNodes,
} from '../model/page-contract.ts';
import { EXECUTION_MODES } from '../shared/schemas.ts';
import { SIGNALS } from '../signals/index.ts';

/** The available actions, signals and execution modes of a page, with the keys of UIAP's capability document. */
export interface Capabilities {
  roles: string[];
  states: string[];
  /** `risk` is the policy decision for the action. */
  actions: { id: string; risk: PolicyDecision }[];
  signalKinds: string[];
  executionModes: string[];
}

export function createPolicyTarget(action: ActionNode, screen: Screen): PolicyTarget {
  return { action, names: listNodeNames(action), confirm: action.confirm ?? false, screen };
}

export function getCapabilities(driver: PageDriver, page: PageContract): Capabilities {
  const nodes = [...walkNodes(page.nodes)].map(([node]) => node);
  const actions = nodes.flatMap((node) =>
    node.kind === 'action'
      ? { id: getTargetName(node), risk: evaluatePolicy(driver, createPolicyTarget(node, page.screen)) }
      : [],
  );
  return {
    roles: [...new Set(nodes.filter((node) => node.kind === 'action' || node.kind === 'field').map(getControlRole))],
    states: [...ACTION_STATES],
    actions: [...new Map(actions.map((action) => [`${action.risk} ${action.id}`, action])).values()],
    signalKinds: SIGNALS.map(({ kind }) => kind),
    executionModes: EXECUTION_MODES.filter((mode) => mode !== 'vision' || driver.services.loadProvider),
  };
}
