import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { goalStep } from '../../../src/agent/goal-step.ts';
import { clickActionStep, waitForActionStep } from '../../../src/steps/click-and-wait.ts';
import { getBuiltInTraits } from '../../../src/steps/index.ts';
import { registry } from './summarize-yaml.ts';

const definitions = [...registry.values(), clickActionStep, waitForActionStep, goalStep];

const VERB_LITERAL = `['"\`](?:${definitions.map(({ verb }) => verb).join('|')})['"\`]`;
const VERB_VARIABLE = String.raw`\b\w*(?:[vV]erb|[kK]eyword)\b`;
/** Also matches the variables `key` and `keyName`, because a YAML key can be a step verb. */
const COMPARED_VARIABLE = String.raw`(?:${VERB_VARIABLE}|\bkey(?:Name)?\b)`;
const VERB_COMPARISON_PATTERN = new RegExp(
  [
    String.raw`${COMPARED_VARIABLE}\s*[!=]==\s*(?:${VERB_LITERAL}|\w+Step\.verb\b(?<!(?:last|next|previous)Step\.verb))`,
    String.raw`${VERB_LITERAL}\s*[!=]==\s*[\w.?]*${COMPARED_VARIABLE}`,
    String.raw`switch \([^\n]*${VERB_VARIABLE}\)`,
    String.raw`${VERB_VARIABLE}\.(?:startsWith|endsWith|includes|match)\(`,
    String.raw`/\w*\.test\([\w.?]*${VERB_VARIABLE}\)`,
    String.raw`${VERB_LITERAL}[^\n[]*\]\)?\.(?:includes|has)\([\w.?]*${VERB_VARIABLE}\)`,
    String.raw`(?:VERB|KEYWORD|[vV]erb|[kK]eyword)\w*(?::[^=\n]+)? = (?:new Set\()?\[\s*${VERB_LITERAL}`,
  ].join('|'),
  'g',
);

const findVerbComparisons = (source: string): string[] => source.match(VERB_COMPARISON_PATTERN) ?? [];

test('no module outside src/steps compares a verb with a literal', () => {
  const files = globSync(['src/**/*.ts', 'reporters/**/*.ts'], { exclude: ['src/steps/**'] });
  const comparisons = files.flatMap((file) =>
    findVerbComparisons(readFileSync(file, 'utf8')).map((comparison) => `${file}: ${comparison}`),
  );
  expect(files).not.toEqual([]);
  expect(comparisons, 'Read a trait from src/model/step-traits.ts instead').toEqual([]);
});

test.each([
  "step.verb === 'open'",
  "steps.at(-1)?.verb !==\n  'fillForm'",
  "'if' === keyword",
  "key === 'assertSuccess'",
  'verb === openStep.verb',
  'switch (step.verb) {',
  "verb.startsWith('expect')",
  '/^expect/.test(step.verb)',
  "['goal', 'request', ...customKeywords].includes(verb)",
  "const SETUP_KEYWORDS = ['mock', 'request'];",
])('the scan detects %j', (source) => {
  expect(findVerbComparisons(source)).toHaveLength(1);
});

test.each(["{ verb: 'open' }", "event.type === 'request'", "typeof verb === 'string'", 'step.verb === record.verb'])(
  'the scan allows %j',
  (source) => {
    expect(findVerbComparisons(source)).toEqual([]);
  },
);

// A checkpoint's history hash includes these verbs, so a change would invalidate stored contracts.
test('only mock, request, setClock and switchTab affect later pages without being action steps', () => {
  const verbs = definitions.filter(({ traits }) => traits?.affectsLaterPages).map(({ verb }) => verb);
  expect(verbs.sort()).toEqual(['mock', 'request', 'setClock', 'switchTab']);
});

test('a model may not run request, mock or a screenshot step', () => {
  const verbs = definitions.filter(({ traits }) => traits?.isDeniedToModels).map(({ verb }) => verb);
  expect(verbs.sort()).toEqual(['expectScreenshot', 'mock', 'request', 'screenshot']);
});

test('every step that sends input or loads a URL is an action step', () => {
  const inputTraits = ['opensUrl', 'clicksAction', 'fillsFields', 'pressesKey', 'movesPointer', 'keepsScreen'];
  const inputSteps = definitions.filter(({ traits = {} }) => inputTraits.some((trait) => trait in traits));
  expect(new Set(inputSteps.map(({ role }) => role))).toEqual(new Set(['acts']));
});

test('clickAction and waitForAction count as a click and an assertion', () => {
  expect(clickActionStep.traits).toEqual({ clicksAction: true });
  expect(waitForActionStep).toMatchObject({ role: 'asserts' });
});

test('getBuiltInTraits returns no traits for a custom or missing verb', () => {
  expect(getBuiltInTraits('open')).toEqual({ opensUrl: true });
  expect(['expectCookie', 'constructor', undefined].map(getBuiltInTraits)).toEqual([{}, {}, {}]);
});
