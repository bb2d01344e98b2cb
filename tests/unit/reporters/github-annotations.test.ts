import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnnotations, formatWorkflowCommand } from '../../../reporters/github/annotations.ts';
import { controlTextArbitrary, PROPERTY_OPTIONS } from './arbitraries.ts';

const cwd = join(tmpdir(), 'cortex-project');

test('page text cannot inject a line or a property into a GitHub annotation', async () => {
  const property = fc.property(controlTextArbitrary, (text) => {
    const command = formatWorkflowCommand(
      { level: 'error', title: text, message: text, position: { file: `a${text}`, line: 3 } },
      cwd,
    );
    expect(command).toMatch(/^::error file=[^,:\p{Cc}]+,line=3,title=[^,:\p{Cc}]*::\P{Cc}*$/u);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('a change that affects many steps displaces neither a failure nor another change from the first 10 errors', () => {
  const createChange = (rule, stepCount) => ({
    severity: 'breaking',
    rule,
    screen: 'orders',
    message: rule,
    affects: Array.from({ length: stepCount }, (_, index) => ({ file: 'specs/a.yaml', line: index + 1 })),
  });
  const failure = { kind: 'locate-failed', message: 'No action "Save"', file: 'specs/b.yaml', line: 4 };
  const titles = createAnnotations(
    ['The web server exited'],
    [{ name: 'Save an order', failure }],
    [createChange('action-renamed', 30), createChange('field-removed', 1)],
  ).map(({ title }) => title);
  expect(titles.slice(0, 4)).toEqual([
    'cortex-test',
    'Save an order',
    'action-renamed on orders',
    'field-removed on orders',
  ]);
  expect(titles).toHaveLength(33);
});
