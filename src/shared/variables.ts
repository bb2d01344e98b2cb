import { collectDiagnostics, UsageError } from './diagnostics.ts';
import { evaluateExpression, type OperandSource } from './expressions/evaluate-expression.ts';
import { hasExpressionSyntax, listOperandReferences, parseExpression } from './expressions/parse-expression.ts';
import { getLocalTime } from './page-time.ts';
import type { Secrets } from './secrets.ts';
import { formatSuggestion } from './suggest.ts';
import { truncateText } from './text.ts';
import { getValueAtPath } from './validate.ts';

export type Variables = Map<string, unknown>;

/** What an expression needs besides variables. */
export interface ExpressionContext extends Pick<OperandSource, 'getPageTime'> {
  /** Receives each value that is derived from a secret. Undefined before the scenario has a page. */
  secrets?: Secrets;
}

const CONTEXT_WITHOUT_PAGE: ExpressionContext = { getPageTime: getLocalTime };

/** A `vars` entry with an expression. It is evaluated on first use, when the page exists and its clock has been set. */
class DeferredValue {
  private value: unknown;

  constructor(
    private readonly definition: unknown,
    private readonly variables: Variables,
  ) {}

  getValue(context: ExpressionContext): unknown {
    const value = this.value ?? interpolateValue(this.definition, this.variables, context);
    if (context.secrets) this.value = value;
    return value;
  }
}

const REFERENCE_PATTERN = /\$\$\{|\$\{([^{}]*)\}/g;
const SINGLE_REFERENCE_PATTERN = /^\$\{([^{}]*)\}$/;

/** Returns the expression inside each `${…}` in `text`. */
export function listVariableReferences(text: string): string[] {
  if (!text.includes('${')) return [];
  return [...text.matchAll(REFERENCE_PATTERN)].flatMap(([, reference]) => reference?.trim() ?? []);
}

export function hasUnclosedReference(text: string): boolean {
  return text.includes('${') && text.replace(REFERENCE_PATTERN, ' ').includes('${');
}

/**
 * Splits a `reference` such as `order.lines[0].sku` into a variable name and a path. An exact match in `names` takes
 * precedence.
 */
export function splitReference(reference: string, names: { has(name: string): boolean }): [string, ...string[]] {
  if (names.has(reference)) return [reference];
  const [name = '', ...path] = reference.replace(/\[(\d+)\]/g, '.$1').split('.');
  return [name, ...path];
}

/** Returns `reference` and, if it is a valid expression, the references of its operands. */
export function expandReference(reference: string): string[] {
  const expression = hasExpressionSyntax(reference) && collectDiagnostics([], () => parseExpression(reference));
  return [...(expression ? listOperandReferences(expression) : []), reference];
}

/** Returns the value of the variable or path `reference`, or throws a UsageError. */
export function resolveVariable(reference: string, variables: Variables, context = CONTEXT_WITHOUT_PAGE): unknown {
  const [name, ...path] = splitReference(reference, variables);
  let [value, key, availableKeys] = [variables.get(name), name, [...variables.keys()]];
  if (value instanceof DeferredValue) value = value.getValue(context);
  for (const segment of path) {
    if (value === undefined) break;
    [key, availableKeys] = [segment, typeof value === 'object' ? Object.keys(value ?? {}) : []];
    value = getValueAtPath(value, [segment]);
  }
  if (value !== undefined) return value;
  const hint = /[+/]|^(today|now)-/.test(key)
    ? 'In an expression, write a space on each side of an operator.'
    : (formatSuggestion(key, availableKeys) ??
      (key === name ? 'Define it under "vars", or write $${ for a literal ${.' : undefined));
  throw new UsageError({ message: `\${${reference}} is not defined`, hint });
}

/** A variable or key whose name looks like an expression, such as the CSV column "A - B", takes precedence. */
export function isExpression(reference: string, variables: Variables): boolean {
  if (!hasExpressionSyntax(reference)) return false;
  const [name, ...path] = splitReference(reference, variables);
  return getValueAtPath(variables.get(name), path) === undefined;
}

/** Evaluates the expression `source`. `getVariable` returns the value of each operand but the built-in dates. */
export function evaluateReference(
  source: string,
  variables: Variables,
  { getVariable, getPageTime }: OperandSource,
): unknown {
  const isBuiltInDate = (reference: string): boolean => /^(today|now)$/.test(reference) && !variables.has(reference);
  try {
    return evaluateExpression(parseExpression(source), {
      getVariable: (reference) => (isBuiltInDate(reference) ? undefined : getVariable(reference)),
      getPageTime,
    });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const message = `Cannot evaluate \${${truncateText(source)}}: ${error.message}`;
    throw new UsageError({ message, hint: error.diagnostics[0]?.hint });
  }
}

/** Returns the value of what is between `${` and `}`: a variable or an expression. */
export function resolveReference(reference: string, variables: Variables, context = CONTEXT_WITHOUT_PAGE): unknown {
  if (!isExpression(reference, variables)) return resolveVariable(reference, variables, context);
  const { secrets, getPageTime } = context;
  const secretValues = Object.values(variables.get('secret') ?? {});
  let hasSecretOperand = false;
  const getVariable = (operandReference: string): unknown => {
    const value = resolveVariable(operandReference, variables, context);
    const text = stringifyValue(value);
    hasSecretOperand ||= secrets?.containsSecret(text) ?? secretValues.some((secret) => text.includes(secret));
    if (hasSecretOperand && !secrets)
      throw new UsageError({ message: 'Only the expressions of a step can use a secret' });
    return value;
  };
  const result = evaluateReference(reference, variables, { getVariable, getPageTime });
  if (hasSecretOperand) secrets?.addSecret(stringifyValue(result));
  return result;
}

export function stringifyValue(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Replaces each `${…}` in a single pass, so that a substituted value is never interpolated again. */
export function interpolateText(text: string, getValue: (reference: string) => unknown): string {
  return text.replace(REFERENCE_PATTERN, (_, reference?: string) =>
    reference === undefined ? '${' : stringifyValue(getValue(reference.trim())),
  );
}

/**
 * Returns a copy of `data` with variables substituted. A string that is exactly one reference keeps the value's type.
 */
export function interpolateValue(data: unknown, variables: Variables, context = CONTEXT_WITHOUT_PAGE): unknown {
  const getValue = (reference: string): unknown => resolveReference(reference, variables, context);
  if (typeof data === 'string') {
    const reference = SINGLE_REFERENCE_PATTERN.exec(data)?.[1];
    return reference === undefined ? interpolateText(data, getValue) : getValue(reference.trim());
  }
  if (Array.isArray(data)) return data.map((item) => interpolateValue(item, variables, context));
  if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [
      interpolateText(key, getValue),
      interpolateValue(value, variables, context),
    ]),
  );
}

function dependsOnExpression(data: unknown, variables: Variables): boolean {
  if (typeof data === 'object')
    return Object.entries(data ?? {})
      .flat()
      .some((item) => dependsOnExpression(item, variables));
  return listVariableReferences(String(data)).some(
    (reference) =>
      isExpression(reference, variables) ||
      variables.get(splitReference(reference, variables)[0]) instanceof DeferredValue,
  );
}

/** Adds `definitions` to `variables` in order, so that each value can reference the preceding ones. */
export function defineVariables(definitions: { name: string; value: unknown }[], variables: Variables): void {
  for (const { name, value } of definitions)
    variables.set(
      name,
      dependsOnExpression(value, variables)
        ? new DeferredValue(value, new Map(variables))
        : interpolateValue(value, variables),
    );
}
