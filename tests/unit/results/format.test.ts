import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { formatDiagnostics, formatFailure } from '../../../src/results/format-errors.ts';
import { controlTextArbitrary, PROPERTY_OPTIONS } from '../reporters/arbitraries.ts';

const CONTROL_SEQUENCE_PATTERN = /[^\P{Cc}\n]|\u202e|^\s*::|##\[/mu;

const cwd = mkdtempSync(join(tmpdir(), 'cortex-text-'));
afterAll(() => rmSync(cwd, { recursive: true }));

function createFailedTimeline(source) {
  const file = join(cwd, 'a.yaml');
  writeFileSync(file, source);
  const step = { verb: 'fillForm', title: 'fillForm', startMs: 0, durationMs: 1, status: 'failed' };
  return {
    steps: [
      { ...step, index: 0, verb: 'runFlow', source: { file: join(cwd, 'main.yaml'), line: 9, column: 5 } },
      { ...step, index: 1, parent: 0, source: { file, line: 2, column: 5 } },
    ],
    events: [{ type: 'toast', shown: true, text: 'Saved', seq: 0, atMs: 12 }],
    droppedEvents: 7,
    warnings: [],
    failure: { kind: 'locate-failed', message: 'No field "mail".', offered: ['email'], hint: 'Try email.', step: 1 },
  };
}

describe('a formatted failure', () => {
  const source = 'steps:\n  - fillForm:\n      mail: a@b.c\n      Password: hunter 2\n  - back\n';

  test('shows the step source with a caret, the flow call stack, the candidates and the last events', () => {
    expect(formatFailure(createFailedTimeline(source), { cwd })).toMatchInlineSnapshot(`
      "locate-failed: No field "mail".

        1 | steps:
      > 2 |   - fillForm:
          |     ^
        3 |       mail: a@b.c
        4 |       Password: •••

        at a.yaml:2
        from main.yaml:9 (runFlow)

      The page offered:
        - email

      Hint: Try email.

      Last events:
         0.01s  toast shown "Saved"
        … a flood of 7 more events was dropped"
    `);
  });

  test('is the same for a file with CRLF and a byte order mark', () => {
    const expectedText = formatFailure(createFailedTimeline(source), { cwd });
    expect(formatFailure(createFailedTimeline(`\ufeff${source.replaceAll('\n', '\r\n')}`), { cwd })).toBe(expectedText);
  });

  test('contains no terminal control sequence or CI workflow command', async () => {
    const timeline = createFailedTimeline('steps:\n  - open: \u001b[2J ##[error]\n');
    const property = fc.property(controlTextArbitrary, (text) => {
      const failure = { ...timeline.failure, message: text, offered: [text], hint: text };
      const events = [{ type: 'outcome', ok: false, names: [text], message: text, seq: 0, atMs: 0 }];
      expect(formatFailure({ ...timeline, failure, events }, { cwd })).not.toMatch(CONTROL_SEQUENCE_PATTERN);
      expect(formatDiagnostics([{ message: text, hint: text }], { color: false })).not.toMatch(
        CONTROL_SEQUENCE_PATTERN,
      );
    });
    await fc.assert(property, PROPERTY_OPTIONS);
  });
});
