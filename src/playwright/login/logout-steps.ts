// Recognizes a logout from a scenario's steps, before it can end a session that other workers are using.
import type { StepSummary } from '../../contracts/steps/step-summary.ts';
import type { Step } from '../../runner/step-definition.ts';
import { listStepsRecursively } from '../../scenario/parse-steps.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { getBuiltInTraits } from '../../steps/index.ts';

/** The usual label in English, German, French, Spanish, Portuguese, Italian, Dutch, Japanese and Chinese. */
const LOGOUT_LABEL_PATTERN =
  /(?<![a-z])(log[-_ ]?(out|off)|sign[-_ ]?out|abmelden|ausloggen|déconne(xion|cter)|cerrar sesión|terminar sessão|disconnetti|uitloggen|ログアウト|退出登录)(?![a-z])/i;
const LOGOUT_PATH_PATTERN = /^[^?]*\/(log[-_]?(out|off)|sign[-_]?out)(\.\w+)?\/?([?#]|$)/i;

/** `target` is a URL, a path or a request line. */
export function isLogoutTarget(target: string): boolean {
  return LOGOUT_PATH_PATTERN.test(target);
}

export function listScenarioSteps({ steps, after }: Pick<Scenario, 'steps' | 'after'>): Step[] {
  return listStepsRecursively([...steps, ...after.flat()]);
}

function isLogoutStep({ verb, argument }: Step): boolean {
  const { clicksAction, opensUrl, sendsRequest } = getBuiltInTraits(verb);
  // A target that is a selector or a test id may contain the label too.
  if (clicksAction) return LOGOUT_LABEL_PATTERN.test(JSON.stringify(argument));
  return Boolean(opensUrl || sendsRequest) && isLogoutTarget(String(argument));
}

/** True if a step of `scenario` that `actorName` may run is a logout. */
export function hasLogoutStep(
  scenario: Scenario,
  actorName: string | undefined,
  getStepSummaries?: () => StepSummary[],
): boolean {
  const sources = new Set(
    listScenarioSteps(scenario)
      .filter(isLogoutStep)
      .map(({ source }) => source),
  );
  if (sources.size === 0) return false;
  return (
    getStepSummaries?.().some(({ source, actor = actorName }) => sources.has(source) && actor === actorName) ?? true
  );
}
