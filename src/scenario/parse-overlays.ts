import type { Overlay } from '../runner/overlays.ts';
import type { Step } from '../runner/step-definition.ts';
import { conditionSchema } from '../steps/if.ts';
import { listStepsRecursively, parseStep, parseSteps, type StepParseContext } from './parse-steps.ts';
import { getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';

/** Parses the items of `overlays`. The caller validates their keys. */
export function parseOverlays(list: LocatedValue, context: StepParseContext): Overlay[] {
  return (Array.isArray(list.value) ? getChildEntries(list) : []).flatMap(([, item]) => {
    const whenNode = locateValue(item, ['when']);
    const when = whenNode.value === undefined ? undefined : parseStep(whenNode, context);
    const steps = parseSteps(locateValue(item, ['steps']), context);
    for (const { verb, source } of listStepsRecursively(steps))
      if (context.registry.get(verb)?.traits?.switchesActor)
        context.diagnostics.push({
          message: "An overlay is on one actor's page, so it cannot switch actors",
          position: source,
        });
    if (!when) return [];
    for (const { message } of conditionSchema.safeParse(when).error?.issues ?? [])
      context.diagnostics.push({ message: `when: ${message}`, position: when.source });
    return { when, steps };
  });
}

export function listOverlaySteps({ when, steps }: Overlay): Step[] {
  return [when, ...steps];
}
