// Resolves the actors of a scenario, and validates the steps that switch between them.

import { describeUnknownActor } from '../runner/actors.ts';
import type { Step } from '../runner/step-definition.ts';
import { switchActorStep } from '../steps/switch-actor.ts';
import type { ParseContext } from './flow-loader.ts';
import type { ScenarioOutline } from './parse-outline.ts';
import { getStepVariableReferences, listStepsRecursively } from './parse-steps.ts';
import type { Actor, Scenario } from './scenario.ts';

/** Returns the actors that the steps of `outline` use, and its `after` lists, which each start as the first actor. */
export function resolveActors(
  { actors, use, login, steps, after }: ScenarioOutline,
  { registry, diagnostics }: ParseContext,
): Pick<Scenario, 'actors' | 'after'> {
  const isActorSwitch = (step?: Step): boolean => Boolean(registry.get(step?.verb ?? '')?.traits?.switchesActor);
  const declaredNames = actors.map(({ name }) => name);
  const usedNames = new Set<string>();
  for (const step of listStepsRecursively([...steps, ...after.flat()]).filter(isActorSwitch)) {
    const isVariableName = declaredNames.length > 0 && getStepVariableReferences(step).length > 0;
    for (const name of isVariableName ? declaredNames : [String(step.argument)]) usedNames.add(name);
    if (!isVariableName && step.argument !== undefined && !declaredNames.includes(String(step.argument)))
      diagnostics.push({ ...describeUnknownActor(String(step.argument), declaredNames), position: step.source });
  }
  const loginSteps = [login, ...actors.map((actor) => actor.login)].flatMap((actorLogin) => actorLogin?.step ?? []);
  for (const { source } of listStepsRecursively(loginSteps).filter(isActorSwitch))
    diagnostics.push({ message: 'A login flow runs as one actor, so it cannot switch actors', position: source });
  const [firstActor, ...otherActors] = actors
    .filter(({ name }, index) => index === 0 || usedNames.has(name))
    .map((actor): Actor => ({ ...actor, use: { ...use, ...actor.use } }));
  if (!firstActor) return { actors: [{ use, login }], after };
  // A failure can leave any actor active, and cleanup must not depend on that.
  const initialSwitch: Step = {
    verb: switchActorStep.verb,
    argument: firstActor.name,
    options: { waitForIdle: false },
  };
  return {
    actors: [firstActor, ...otherActors],
    after: after.map((list) => (otherActors.length === 0 || isActorSwitch(list[0]) ? list : [initialSwitch, ...list])),
  };
}
