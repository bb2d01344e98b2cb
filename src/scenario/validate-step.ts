import type { Step, StepDefinition, StepRegistry } from '../runner/step-definition.ts';
import { findStepRuleViolations } from '../runner/step-rules.ts';
import { commonOptionsShape, getStepSchema } from '../runner/step-schema.ts';
import type { Diagnostic, SourcePosition } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import { getValueAtPath, suggestChoice, type ValidationIssue, validateValue } from '../shared/validate.ts';
import { convertIssueToDiagnostic, type LocatedValue } from './source-positions.ts';

export function createUnknownKeywordDiagnostic(
  keys: string[],
  position: SourcePosition | undefined,
  registry: StepRegistry,
): Diagnostic {
  const optionNames = new Set([...registry.values()].flatMap((definition) => Object.keys(definition.options ?? {})));
  const findKeywordBySynonym = (synonym: string): string | undefined =>
    registry.values().find(({ synonymPattern }) => synonymPattern?.test(synonym))?.verb;
  const key =
    keys.find((candidateKey) => candidateKey === keys[0] && findKeywordBySynonym(candidateKey)) ??
    keys.find((candidateKey) => !optionNames.has(candidateKey) && !Object.hasOwn(commonOptionsShape, candidateKey));
  if (key !== undefined) {
    const [firstWord = ''] = key.split(/[\s:]/);
    const intendedKeyword = findKeywordBySynonym(key) ?? key;
    const hint = registry.has(firstWord)
      ? `Write "${firstWord}: …", with a colon and a space.`
      : suggestChoice(intendedKeyword, [...registry.keys()]);
    return { message: `Unknown verb ${quoteText(key)}`, hint, position };
  }
  if (keys.length === 0) return { message: 'Expected a step, such as "open: /"', position };
  return {
    message: 'The step has no verb',
    hint: 'Indent an option to the same level as its verb, without a leading "- ".',
    position,
  };
}

function findValidationIssues(step: Step, locatedStep: LocatedValue, definition: StepDefinition): ValidationIssue[] {
  const validateStepWithArgument = (argument: unknown): ValidationIssue[] => {
    const rawStep = { [step.verb]: argument, ...step.options };
    // A value that contains a variable is validated when the step runs.
    const isIssueDeferredToRuntime = ({ path, isKeyIssue }: ValidationIssue): boolean => {
      const value = getValueAtPath(rawStep, path);
      return !isKeyIssue && typeof value === 'string' && value.includes('${');
    };
    return (validateValue(getStepSchema(definition), rawStep).issues ?? []).filter(
      (issue) => !isIssueDeferredToRuntime(issue),
    );
  };
  const issues = validateStepWithArgument(step.argument);
  // Validate the map before `convertMapEntries` conversion too, because those issue paths match the source keys and lines.
  const sourceIssues =
    issues.length > 0 && definition.convertMapEntries
      ? validateStepWithArgument(getValueAtPath(locatedStep.value, [step.verb]))
      : [];
  return sourceIssues.length > 0 ? sourceIssues : issues;
}

export function validateStep(
  step: Step,
  locatedStep: LocatedValue,
  definition: StepDefinition,
  registry: StepRegistry,
): Diagnostic[] {
  const { verb, argument } = definition;
  const issues = findValidationIssues(step, locatedStep, definition);
  if (issues.length === 0) return findStepRuleViolations(step, definition, registry);
  return issues.map((issue) => {
    const diagnostic = convertIssueToDiagnostic(issue, locatedStep);
    const [key = '', ...nestedPath] = issue.path.map(String);
    if (key === verb && step.argument === undefined) {
      return {
        ...diagnostic,
        message: `${verb} requires an argument`,
        hint: argument?.description ?? definition.description,
      };
    }
    if (issue.isKeyIssue && nestedPath.length === 0 && registry.has(key)) {
      const message = `A step must have exactly one verb, but found ${verb} and ${key}`;
      return { ...diagnostic, message, hint: `Start a new step: "- ${key}: …".` };
    }
    // A step that takes no argument rejects the whole map, and not its keys.
    const nestedKey = argument ? issue.isKeyIssue && nestedPath[0] : Object.keys(step.argument ?? {})[0];
    const isMisplaced = key === verb && Object.hasOwn(getStepSchema(definition).shape, nestedKey || '');
    return isMisplaced ? { ...diagnostic, hint: `Indent the option to the same level as "${verb}".` } : diagnostic;
  });
}
