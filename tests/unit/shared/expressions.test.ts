import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../../src/shared/diagnostics.ts';
import { Secrets } from '../../../src/shared/secrets.ts';
import { defineVariables, interpolateValue } from '../../../src/shared/variables.ts';

const PROPERTY_OPTIONS = { seed: 16, numRuns: 300 };
const VARIABLES = {
  price: '$21.50',
  euros: '€3',
  'unit price': '0.10',
  'order-id': 7,
  'a - b': 'a column',
  days: '3',
  delay: '30m',
  postcode: '01234',
  order: { due: '2028-02-28', created: '2027-03-27T23:30:00Z', lines: [{ quantity: 2 }], 'Price (net)': 5 },
};
/** The day before daylight saving time starts in Berlin. */
const PAGE_TIME = { epochMs: Date.parse('2027-03-27T08:00:00Z'), timeZone: 'Europe/Berlin', locale: 'en-US' };

const createContext = (pageTime = {}) => ({
  secrets: new Secrets(),
  getPageTime: () => ({ ...PAGE_TIME, ...pageTime }),
});
const evaluate = (source: string, variables: object = VARIABLES, context = createContext()) =>
  interpolateValue(`\${${source}}`, new Map(Object.entries(variables)), context);

test.each([
  ['0.1 + 0.2', 0.3],
  ['price * 3 + 1', 65.5],
  ['(unit price + 1) * -3', -3.3],
  ['order-id - 1 - 1', 5],
  ['order.lines[0].quantity * order.lines.length', 2],
  ['9007199254740993 + 2', '9007199254740995'],
  ['1 / 3', '0.33333333333333333333'],
  ['1 / 10000000', '0.0000001'],
  ['round(1.005, 2)', 1.01],
  ['a - b', 'a column'],
  ['order.Price (net)', 5],
  ['today', '2027-03-27'],
  ['today - 27d', '2027-02-28'],
  ['now + 1d', '2027-03-28T09:00:00+02:00'],
  ['now + 24h', '2027-03-28T10:00:00+02:00'],
  ['today + days * 1d + delay', '2027-03-30T00:30:00+02:00'],
  ['order.due + 1d', '2028-02-29'],
  ['days * 1d', '3d'],
  ["formatDate(order.created, 'EEE d MMM yyyy, HH:mm')", 'Sun 28 Mar 2027, 00:30'],
  [`formatDate(today, "'Day' d")`, 'Day 27'],
])('%s is %j', (source, expectedValue) => {
  expect(evaluate(source)).toBe(expectedValue);
});

test.each([
  ['price +', 'Expected expression after +'],
  ['price*3', 'a space on each side of *'],
  ['today+1d', 'is not defined'],
  ['days % 2', '% is not an operator'],
  ['price + euros', 'The units "$" and "€" differ'],
  ['postcode + 1', 'postcode is "01234", which is not a number'],
  ['order * 2', 'which is not a number'],
  ['1 / (days - 3)', 'The divisor is zero'],
  ['today + 1', 'A date and a number cannot be combined'],
  ["formatDate(today, 'DD/MM/YYYY')", 'contains D or Y'],
  ["formatDate('2027-02-30', 'd')", 'Cannot evaluate'],
  ['round(1, 0.5)', 'round takes a number'],
  ['order.constructor', 'is not defined'],
  ['order.__proto__ + 1', 'is not defined'],
  ["price.toString('x')", 'is not a function'],
  ["constructor('return 1', 2)", 'is not a function'],
  ['process.exit(1)', 'is not a function'],
  [`${'('.repeat(5000)}1${')'.repeat(5000)}`, 'longer than the limit'],
])('%# %.30s is rejected', (source, message) => {
  expect(() => evaluate(source)).toThrow(message);
});

test('a variable named today wins', () => {
  expect(evaluate('today + 1d', { today: '2000-01-01' })).toBe('2000-01-02');
});

test('numbers and month names follow the locale', () => {
  const context = createContext({ locale: 'de-DE' });
  expect(evaluate('price * 2', { price: '1.234,50 €' }, context)).toBe(2469);
  expect(evaluate("formatDate(today, 'EEEE, d. MMMM')", {}, context)).toBe('Samstag, 27. März');
  expect(evaluate("formatDate(today, 'd MMMM, LLLL')", {}, createContext({ locale: 'pl-PL' }))).toBe(
    '27 marca, marzec',
  );
});

test('arithmetic on amounts agrees with integer arithmetic on cents', async () => {
  const centsArbitrary = fc.integer({ min: -1e9, max: 1e9 });
  await fc.assert(
    fc.property(centsArbitrary, centsArbitrary, fc.nat(1000), (price, discount, quantity) => {
      const variables = { price: (price / 100).toFixed(2), discount: discount / 100, quantity };
      expect(evaluate('(price * quantity - discount) * 100', variables)).toBe(price * quantity - discount + 0);
    }),
    PROPERTY_OPTIONS,
  );
});

test('any sequence of tokens is evaluated, or rejected with a UsageError', async () => {
  const tokens = [' + ', ' - ', ' * ', ' / ', '(', ')', ',', '.', '[', ']', "'", '-', '0', '99999999999', '1d', '2h'];
  const tokenArbitrary = fc.constantFrom(...tokens, 'today', 'price', 'order', 'formatDate(', 'round(', 'this', 'null');
  await fc.assert(
    fc.property(fc.array(tokenArbitrary, { maxLength: 7 }), (sourceTokens) => {
      try {
        expect(evaluate(sourceTokens.join(''))).toBeDefined();
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    }),
    { ...PROPERTY_OPTIONS, numRuns: 2000 },
  );
});

describe('secrets', () => {
  test('a result that is computed from a secret is a secret', () => {
    const context = createContext();
    context.secrets.addSecret('4821');
    const variables = { pin: '4821', count: 111 };
    const results = [evaluate('pin * 3', variables, context), evaluate('count * 3', variables, context)];
    expect(context.secrets.redactText(results.join())).toBe('•••,333');
  });

  test('an expression cannot use a secret where its result could not be masked', () => {
    const variables = new Map([['secret', { PIN: '4821' }]]);
    expect(() => interpolateValue('${secret.PIN + 1}', variables)).toThrow('Only the expressions of a step');
  });
});

test('a variable with an expression is evaluated once, on first use', () => {
  const variables = new Map();
  defineVariables(
    [
      { name: 'due', value: '${today + 1d}' },
      { name: 'order', value: { label: 'Due ${due}' } },
    ],
    variables,
  );
  expect(interpolateValue('${order.label}', variables, createContext())).toBe('Due 2027-03-28');
  expect(interpolateValue('${due}', variables, createContext({ epochMs: 0 }))).toBe('2027-03-28');
});
