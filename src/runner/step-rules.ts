// The rules of a step that its schema cannot express. They apply to a parsed step and to a call from code alike.
import type { Diagnostic } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import type { Step, StepDefinition, StepRegistry } from './step-definition.ts';

function findUnrepeatableSteps({ verb, options }: Step, registry: StepRegistry): Diagnostic[] {
  return (options.steps as Step[]).flatMap((nestedStep) => {
    const definition = registry.get(nestedStep.verb);
    if (!definition || definition.role === 'asserts' || definition.canRepeat?.(nestedStep)) return [];
    const subject = definition.traits?.sendsRequest ? 'a mutating request' : nestedStep.verb;
    return {
      message: `${verb} cannot contain ${subject}`,
      hint: `Move it before "${verb}", which repeats only checks, read, extract, open, reload and requests that change nothing.`,
      position: nestedStep.source,
    };
  });
}

/** `step` must be valid for its schema. */
export function findStepRuleViolations(step: Step, definition: StepDefinition, registry: StepRegistry): Diagnostic[] {
  const { verb, requiredOptionAlternatives, traits } = definition;
  if (requiredOptionAlternatives?.every((key) => step.options[key] === undefined))
    return [
      {
        message: `${verb} requires ${requiredOptionAlternatives.map(quoteText).join(' or ')}`,
        hint: `Move the option to a separate line, indented to the same level as "${verb}".`,
        position: step.source,
      },
    ];
  return traits?.retriesSteps ? findUnrepeatableSteps(step, registry) : [];
}
