import { isDangerousInManifest } from '../external-formats/ai-operable-manifest.ts';
import type { ActionTarget } from '../injected/protocol.ts';
import { getTargetName, listNodeNames } from '../model/page-contract.ts';
import { matchScreen } from '../model/screen-matching.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';
import { getRoute } from '../shared/route.ts';
import type { PolicyRule } from '../shared/settings.ts';
import { convertToKebabCase, matchesWildcard, quoteText } from '../shared/text.ts';
import { loadManifest, type SettingsSource } from './load-manifest.ts';
import type { PageDriver } from './page-driver.ts';

export type PolicyDecision = PolicyRule['decision'];
export type PolicyTarget = Pick<ActionTarget, 'action' | 'names' | 'confirm' | 'screen'>;

/**
 * Returns the decision of the first matching rule. Without one, returns `confirm` if the app or manifest marks the
 * action as dangerous.
 */
export function evaluatePolicy(settingsSource: SettingsSource, actionTarget: PolicyTarget): PolicyDecision {
  const { screen } = actionTarget;
  const names = [...actionTarget.names, ...listNodeNames(actionTarget.action)];
  const isMatchingRule = ({
    action: actionPattern,
    screen: screenPattern,
    origin: originPattern,
  }: PolicyRule): boolean =>
    (actionPattern === undefined || matchesAnyName(actionPattern, names.length > 0 ? names : [''])) &&
    (screenPattern === undefined ||
      matchScreen(screenPattern, screen) !== undefined ||
      matchesAnyName(screenPattern, [screen.declaredId ?? screen.heading])) &&
    (originPattern === undefined ||
      matchesAnyName(originPattern, [new URL(screen.url).origin, new URL(screen.url).host]));
  const manifest = loadManifest(settingsSource);
  const isDangerous =
    actionTarget.confirm ||
    (manifest && isDangerousInManifest(manifest, names, actionTarget.action.declaredId !== undefined));
  return settingsSource.settings.policy.find(isMatchingRule)?.decision ?? (isDangerous ? 'confirm' : 'allow');
}

/** Creates the failure for an action with `decision` that is not approved, when no user can be prompted. */
export function createPolicyFailure(
  decision: Exclude<PolicyDecision, 'allow'>,
  actionTarget: PolicyTarget,
  isModelGenerated: boolean,
): Failure {
  const actionDescription = `The action ${quoteText(getTargetName(actionTarget.action))}`;
  if (decision === 'deny') return { kind: 'policy-denied', message: `${actionDescription} is denied by the policy` };
  if (decision === 'handoff') {
    const message = `${actionDescription} must be performed manually, and no user can be prompted`;
    return { kind: 'handoff-required', message, hint: 'Run it with --headed, from a terminal.' };
  }
  const hint = isModelGenerated
    ? 'A model cannot approve this action. The scenario author can set `approve: true` on the goal or the written step.'
    : 'Add `approve: true` to the step if the action is intended.';
  return { kind: 'confirmation-required', message: `${actionDescription} is marked as dangerous`, hint };
}

/**
 * Throws unless the policy permits `actionTarget`. Resolves to `handed-off` if the user performed the action manually.
 * Applies to every input, from any source. `prepareForPrompt` is called before the user is prompted.
 */
export async function enforcePolicy(
  driver: PageDriver,
  actionTarget: ActionTarget,
  {
    isApproved,
    prepareForPrompt,
  }: { isApproved: boolean; prepareForPrompt(decision: PolicyDecision): Promise<unknown> },
): Promise<'allowed' | 'confirmed' | 'handed-off'> {
  const decision = evaluatePolicy(driver, actionTarget);
  if (decision === 'allow' || (decision === 'confirm' && isApproved)) return 'allowed';
  const promptUser = {
    deny: undefined,
    confirm: driver.services.confirmAction,
    handoff: driver.services.handOffAction,
  }[decision];
  if (!promptUser)
    throw new StepFailure(createPolicyFailure(decision, actionTarget, driver.agentRestrictions !== undefined));
  const quotedName = quoteText(getTargetName(actionTarget.action));
  await prepareForPrompt(decision);
  if (await promptUser(driver.secrets.redactText(`${quotedName} on ${getRoute(actionTarget.screen.url)}`)))
    return decision === 'confirm' ? 'confirmed' : 'handed-off';
  throw new StepFailure({ kind: 'user-cancelled', message: `The user declined the action ${quotedName}` });
}

/** True if the wildcard `pattern` fully matches one of `names`, verbatim or in kebab case. */
function matchesAnyName(pattern: string, names: string[]): boolean {
  return names.some((name) => matchesWildcard(pattern, name) || matchesWildcard(pattern, convertToKebabCase(name)));
}
