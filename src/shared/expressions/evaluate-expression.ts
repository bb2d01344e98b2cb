import type Big from 'big.js';
import { UsageError } from '../diagnostics.ts';
import { parseDuration } from '../duration.ts';
import type { PageTime } from '../page-time.ts';
import { quoteText } from '../text.ts';
import {
  areUnitsCompatible,
  createDecimal,
  describeValue,
  formatNumberHint,
  parseQuantity,
  type Quantity,
} from '../value-comparison.ts';
import {
  addDuration,
  type DateValue,
  type DurationValue,
  formatDate,
  formatIsoDate,
  getCurrentDate,
  isIsoDate,
  MS_PER_DAY,
  parseIsoDate,
} from './dates.ts';
import type { Expression, FunctionName, Operator } from './parse-expression.ts';

/** Stands for a variable's value during validation, when only a run can know it. It is also the result then. */
export const UNKNOWN_VALUE = Symbol('unknown value');

export interface OperandSource {
  /** Returns undefined for `today` or `now` if no variable has that name. */
  getVariable(reference: string): unknown;
  /** Called only if the result depends on it, because it costs a round trip to the page. */
  getPageTime(): PageTime;
}

type NumberValue = Quantity & { type: 'number' };
/** A quoted text or a variable's value, which each operator and function converts to the type that it takes. */
interface RawValue {
  type: 'raw';
  value: unknown;
  reference?: string;
}
type TypedValue = NumberValue | DateValue | DurationValue;
type Value = TypedValue | RawValue;

const METHODS_BY_OPERATOR = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div' } as const;
const MAX_DECIMAL_COUNT = 20;

const createNumber = (amount: Big, unit = ''): NumberValue => ({ type: 'number', amount, unit });

function createDuration(text: string): DurationValue {
  const durationMs = parseDuration(text) as number;
  const isInDays = /d$/i.test(text);
  return { type: 'duration', days: isInDays ? durationMs / MS_PER_DAY : 0, milliseconds: isInDays ? 0 : durationMs };
}

function scaleDuration({ days, milliseconds }: DurationValue, factor: number): DurationValue {
  return { type: 'duration', days: days * factor, milliseconds: milliseconds * factor };
}

function describeRawValue({ value, reference }: RawValue): string {
  return reference === undefined ? describeValue(value) : `${reference} is ${describeValue(value)}, which`;
}

function convertToDate(operand: Value, source: OperandSource): Value {
  return operand.type === 'raw' && isIsoDate(operand.value)
    ? parseIsoDate(operand.value, source.getPageTime().timeZone)
    : operand;
}

/** `isDurationExpected` decides whether "30m" is a duration or 30 metres. */
function convertOperand(rawOperand: Value, source: OperandSource, isDurationExpected = false): TypedValue {
  const operand = convertToDate(rawOperand, source);
  if (operand.type !== 'raw') return operand;
  const { value } = operand;
  if (isDurationExpected && typeof value === 'string' && parseDuration(value) !== undefined)
    return createDuration(value.trim());
  const locale = typeof value !== 'string' || /^-?\d+$/.test(value) ? undefined : source.getPageTime().locale;
  const quantity = parseQuantity(value, locale ?? 'en');
  if (quantity) return createNumber(quantity.amount, quantity.unit);
  throw new UsageError({
    message: `${describeRawValue(operand)} is not a number or an ISO date`,
    hint: formatNumberHint(value, locale),
  });
}

function calculateNumber(operator: Operator, left: NumberValue, right: NumberValue): NumberValue {
  const isSum = operator === '+' || operator === '-';
  if (isSum && !areUnitsCompatible(left, right))
    throw new UsageError({ message: `The units ${quoteText(left.unit)} and ${quoteText(right.unit)} differ` });
  if (operator === '/' && right.amount.eq(0)) throw new UsageError({ message: 'The divisor is zero' });
  const unit = isSum ? left.unit || right.unit : '';
  return createNumber(left.amount[METHODS_BY_OPERATOR[operator]](right.amount), unit);
}

function applyOperator(operator: Operator, [leftOperand, rightOperand]: [Value, Value], source: OperandSource): Value {
  const left = convertOperand(leftOperand, source);
  const right = convertOperand(rightOperand, source, left.type === 'date');
  if (left.type === 'number' && right.type === 'number') return calculateNumber(operator, left, right);
  if (right.type === 'duration' && (operator === '+' || operator === '-')) {
    const addend = scaleDuration(right, operator === '+' ? 1 : -1);
    if (left.type === 'date') return addDuration(left, addend);
    if (left.type === 'duration')
      return { ...left, days: left.days + addend.days, milliseconds: left.milliseconds + addend.milliseconds };
  }
  if (operator === '*' && left.type === 'number' && right.type === 'duration')
    return scaleDuration(right, left.amount.toNumber());
  if (operator === '*' && left.type === 'duration' && right.type === 'number')
    return scaleDuration(left, right.amount.toNumber());
  throw new UsageError({
    message: `A ${left.type} and a ${right.type} cannot be combined with ${operator}`,
    hint: left.type === 'date' ? 'Add or subtract a duration, as in today + 14d or today + days * 1d.' : undefined,
  });
}

function callFormatDate([dateOperand, pattern]: [Value, Value], source: OperandSource): Value {
  const date = convertToDate(dateOperand, source);
  if (date.type !== 'date')
    throw new UsageError({
      message: `${date.type === 'raw' ? describeRawValue(date) : `A ${date.type}`} is not an ISO date`,
    });
  if (pattern.type !== 'raw' || typeof pattern.value !== 'string' || pattern.value === '')
    throw new UsageError({ message: "Expected a pattern in quotes, such as 'd MMM yyyy'" });
  return { type: 'raw', value: formatDate(date, pattern.value, source.getPageTime().locale) };
}

function callRound(operands: [Value, Value], source: OperandSource): Value {
  const [number, decimals] = operands.map((operand) => convertOperand(operand, source));
  const decimalCount = decimals?.type === 'number' ? decimals.amount.toNumber() : -1;
  if (
    number?.type !== 'number' ||
    !Number.isInteger(decimalCount) ||
    decimalCount < 0 ||
    decimalCount > MAX_DECIMAL_COUNT
  )
    throw new UsageError({ message: `round takes a number, and 0 to ${MAX_DECIMAL_COUNT} decimals` });
  return createNumber(number.amount.round(decimalCount), number.unit);
}

const FUNCTIONS: Record<FunctionName, typeof callRound> = { formatDate: callFormatDate, round: callRound };

function evaluateNode(node: Expression, source: OperandSource): Value | typeof UNKNOWN_VALUE {
  if (node.type === 'variable') {
    const { reference } = node;
    const value = source.getVariable(reference);
    if (value === undefined) return getCurrentDate(reference as 'today' | 'now', source.getPageTime());
    return value === UNKNOWN_VALUE ? value : { type: 'raw', value, reference };
  }
  if (!('operands' in node)) {
    if (node.type === 'text') return { type: 'raw', value: node.text };
    return node.type === 'number' ? createNumber(createDecimal(node.text)) : createDuration(node.text);
  }
  const [left = UNKNOWN_VALUE, right = UNKNOWN_VALUE] = node.operands.map((operand) => evaluateNode(operand, source));
  if (right === UNKNOWN_VALUE) return right;
  if (left !== UNKNOWN_VALUE)
    return node.type === 'call'
      ? FUNCTIONS[node.name]([left, right], source)
      : applyOperator(node.operator, [left, right], source);
  // A pattern is valid or invalid whatever the date.
  if (node.type === 'call' && node.name === 'formatDate')
    callFormatDate([getCurrentDate('now', source.getPageTime()), right], source);
  return left;
}

/** A number stays a number, for JSON bodies, unless that would lose digits or print it with an exponent. */
function convertToResult(value: Value): unknown {
  if (value.type === 'raw') return value.value;
  if (value.type === 'date') return formatIsoDate(value);
  if (value.type === 'duration')
    return value.milliseconds === 0 ? `${value.days}d` : `${value.days * MS_PER_DAY + value.milliseconds}ms`;
  const digits = value.amount.toFixed();
  return String(Number(digits)) === digits ? Number(digits) : digits;
}

/** Throws a UsageError if an operand has the wrong type. */
export function evaluateExpression(expression: Expression, source: OperandSource): unknown {
  try {
    const value = evaluateNode(expression, source);
    return value === UNKNOWN_VALUE ? value : convertToResult(value);
  } catch (error) {
    // Temporal and date-fns reject an impossible date or an invalid pattern with a RangeError.
    throw error instanceof RangeError ? new UsageError({ message: error.message }) : error;
  }
}
