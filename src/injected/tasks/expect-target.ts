import type { ActionState, NodeIdentifiers } from '../../model/page-contract.ts';
import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import { isSameValue, quoteText } from '../../shared/text.ts';
import {
  describeTextMatch,
  formatPartialMatchHint,
  getLiteralText,
  matchesText,
  type TextMatch,
} from '../../shared/text-match.ts';
import { getReportBox } from '../dom/describe.ts';
import { findClosest } from '../dom/tree.ts';
import { recordEvent } from '../event-buffer.ts';
import { describeQuery, explainMissingScope } from '../locate/diagnostics.ts';
import { createTargetTask, getNthItem, locateElement } from '../locate/locate.ts';
import { findMatches } from '../locate/matches.ts';
import { revealMatch, revealScope } from '../locate/reveal.ts';
import { searchFrames } from '../locate/search.ts';
import { ACTION_SELECTOR, getActionNames } from '../read/actions.ts';
import { hasSensitiveValue, isField, readField } from '../read/fields.ts';
import { describeFocusMismatch } from '../read/focus-state.ts';
import { getStates } from '../read/states.ts';
import { RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { findWidgetForQuery } from '../widgets/index.ts';
import { readElementValue } from './read-value.ts';
import { createTotalCounter, createUnrenderedCountTask, UNRENDERED_MATCH_HINT } from './unrendered-matches.ts';
import { evaluateWhenIdle } from './wait.ts';

export interface TargetExpectation {
  query: TargetQuery;
  state?: ActionState | 'enabled' | 'focused';
  value?: FieldValue;
  valueMatch?: TextMatch;
  error?: boolean | TextMatch;
  required?: boolean;
}

export const expectTargetTask = createTargetTask((task, expectation: TargetExpectation): Promise<NodeIdentifiers> => {
  const targetDescription = describeQuery(expectation.query);
  return task.retryUntil(async () => {
    const element = await locateElement(task, expectation.query);
    if (element instanceof RetryResult) return element;
    const evaluateAssertion = async (): Promise<true | RetryResult> => {
      const mismatch = describeMismatch(element, expectation);
      return (
        !mismatch ||
        new RetryResult(() => ({
          kind: 'expectation-failed',
          message: `The ${targetDescription} ${mismatch}`,
          hint: getPartialErrorMatchHint(element, expectation),
          box: getReportBox(element),
        }))
      );
    };
    const result = await (expectation.error === false
      ? evaluateWhenIdle(task, `the ${targetDescription} has no error`, evaluateAssertion)
      : evaluateAssertion());
    return result === true ? getActionNames(element) : result;
  });
});

/** Non-interactive text, such as a heading, does not count as a match for an action. */
function isStaticText(element: Element): boolean {
  return getComputedStyle(element).cursor !== 'pointer' && !findClosest(element, ACTION_SELECTOR);
}

export const countUnrenderedTargets = createUnrenderedCountTask((query: TargetQuery): Element[] => {
  const { elements, isTextMatch } = findMatches(query);
  return elements.filter((element) => !isTextMatch || !isStaticText(element));
});

export async function expectAbsent(task: Task, query: TargetQuery): Promise<void> {
  const targetDescription = describeQuery(query);
  const assertionDescription = `the ${targetDescription} is absent`;
  const countTotal = createTotalCounter(task, countUnrenderedTargets, assertionDescription);
  const evaluateAssertion = async (): Promise<true | RetryResult> => {
    let searchResult = await searchFrames(task, query);
    if (!searchResult.isScopeFound && (await revealMatch(task, revealScope, query)))
      searchResult = await searchFrames(task, query);
    const { candidates, isScopeFound, matches } = searchResult;
    const { missingScope } = matches;
    if (!isScopeFound && missingScope) return new RetryResult(() => explainMissingScope(missingScope));
    const candidate = getNthItem(candidates, query.nth ?? 1);
    const isRendered =
      candidate !== undefined && !('element' in candidate && matches.isTextMatch && isStaticText(candidate.element));
    const minCount = Math.abs(query.nth ?? 1);
    if (!isRendered && (await countTotal(query, candidate ? 0 : candidates.length, minCount)) < minCount) return true;
    const boundingBox = isRendered && 'element' in candidate ? getReportBox(candidate.element) : undefined;
    return new RetryResult(() => ({
      kind: 'expectation-failed',
      message: `The ${targetDescription} is present, but is expected to be absent`,
      hint: isRendered ? undefined : UNRENDERED_MATCH_HINT,
      box: boundingBox,
    }));
  };
  await task.retryUntil(() => evaluateWhenIdle(task, assertionDescription, evaluateAssertion));
}

export const readTargetTask = createTargetTask(
  (task, { query }: { query: TargetQuery }): Promise<FieldValue> =>
    task.retryUntil(async () => {
      const element = await locateElement(task, query);
      return element instanceof RetryResult ? element : readElementValue(element, query);
    }),
);

function describeMismatch(element: Element, expectation: TargetExpectation): string | undefined {
  const { query, state, value, valueMatch } = expectation;
  if (state === 'focused')
    return describeFocusMismatch(element, query) ?? describeMismatch(element, { ...expectation, state: undefined });
  if (isField(element)) return describeFieldMismatch(element, expectation);
  if (value === undefined && valueMatch === undefined)
    return describeStateMismatch(getStates(findClosest(element, ACTION_SELECTOR) ?? element), expectation);
  const actualValue = readElementValue(element, query);
  if (actualValue instanceof RetryResult) return 'has no value';
  if (valueMatch !== undefined) return describeValueMatchMismatch(element, actualValue, valueMatch);
  return isSameValue(String(actualValue), String(value)) ? undefined : formatValueMismatch(actualValue, value);
}

/** The items of a list value are matched as one comma-separated text. */
function describeValueMatchMismatch(
  element: Element,
  actualValue: FieldValue,
  valueMatch: TextMatch,
): string | undefined {
  if (matchesText([actualValue].flat().join(', '), valueMatch)) return undefined;
  if (!hasSensitiveValue(element))
    return `has the value ${JSON.stringify(actualValue)}, which does not match ${describeTextMatch(valueMatch)}`;
  const literalText = getLiteralText(valueMatch);
  if (literalText) recordEvent({ type: 'secret', value: literalText });
  return 'has a value that does not match';
}

function formatValueMismatch(actualValue: FieldValue, expectedValue?: FieldValue): string {
  return `has the value ${JSON.stringify(actualValue)}, not ${JSON.stringify(expectedValue)}`;
}

function describeStateMismatch(states: string[], { state }: TargetExpectation): string | undefined {
  const isMet = !state || (state === 'enabled' ? !states.includes('disabled') : states.includes(state));
  return isMet ? undefined : `is ${states.join(' and ') || 'enabled'}, not ${state}`;
}

function describeFieldMismatch(field: Element, expectation: TargetExpectation): string | undefined {
  const node = readField(field);
  const { required } = expectation;
  if (required !== undefined && node.required !== required)
    return `is ${node.required ? 'required' : 'optional'}, but is expected not to be`;
  const states: ActionState[] = node.error === undefined ? node.states : [...node.states, 'error'];
  return (
    describeStateMismatch(states, expectation) ??
    describeErrorMismatch(node.error, expectation) ??
    describeValueMismatch(field, expectation)
  );
}

function describeErrorMismatch(actualError: string | undefined, { error }: TargetExpectation): string | undefined {
  if (error === undefined) return undefined;
  if (actualError === undefined)
    return error === false ? undefined : `shows no error${error === true ? '' : `, not ${describeTextMatch(error)}`}`;
  if (error === false) return `shows an error${actualError && `: ${quoteText(actualError)}`}`;
  return error === true || matchesText(actualError, error)
    ? undefined
    : `shows the error ${quoteText(actualError)}, not ${describeTextMatch(error)}`;
}

function getPartialErrorMatchHint(element: Element, { error }: TargetExpectation): string | undefined {
  return typeof error === 'string' ? formatPartialMatchHint([readField(element).error ?? ''], error) : undefined;
}

function describeValueMismatch(field: Element, { query, value, valueMatch }: TargetExpectation): string | undefined {
  const widget = findWidgetForQuery(field, query, value);
  if (valueMatch !== undefined) return describeValueMatchMismatch(field, widget?.readValue(field) ?? '', valueMatch);
  if (value === undefined || !widget) return undefined;
  const actualValue = widget.readValue(field);
  // An option matches by label or by value. Text must match exactly.
  const isOptionField = /select|radio|checkbox/.test(widget.getType(field));
  const isExactMatch = isSameValue(String(actualValue), String(value));
  if (widget.equalsValue?.(field, value) ?? (isOptionField ? widget.hasValue(field, value) : isExactMatch))
    return undefined;
  if (isExactMatch && !hasSensitiveValue(field))
    return `shows ${JSON.stringify(actualValue)}, but that text picked no option`;
  if (!hasSensitiveValue(field)) return formatValueMismatch(actualValue, value);
  recordEvent({ type: 'secret', value: String(value) });
  return 'has a different value';
}
