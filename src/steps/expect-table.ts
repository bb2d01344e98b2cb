import * as z from 'zod';
import { Deadline } from '../driver/deadline.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { assertPageHealthy } from '../driver/page-waits.ts';
import { BUSY_PAGE_HINT } from '../injected/protocol.ts';
import type { TableQuery } from '../model/table-content.ts';
import { defineStep } from '../runner/step-definition.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';
import { integerSchema, scopeOptionsShape, targetSchema, textMatchSchema, textSchema } from '../shared/schemas.ts';
import { compareTable, listCheckedColumns, requiresAllRows, type TableExpectation } from './table/compare-table.ts';

/** The factor by which `containsRows` extends the part of a virtualised table that is read. */
const ROW_LIMIT_FACTOR = 8;

const isNotEmpty = (map: object): boolean => Object.keys(map).length > 0;
/** A number stays one, because the page's locale may read its text, such as "1.125", as another number. */
const cellSchema = z.union(
  [z.number(), textSchema, textMatchSchema],
  'Expected a value, { contains: … } or { regex: … }',
);
const rowSchema = z
  .record(z.string(), cellSchema, 'Expected a map of columns to values, such as { Name: Lamp }')
  .refine(isNotEmpty, 'Expected at least one column');
const sortKeysSchema = z
  .record(z.string(), z.enum(['ascending', 'descending']))
  .refine(isNotEmpty, 'Expected at least one column')
  // An object moves its integer keys to the front, which would change their priority.
  .refine(
    (keys) => Object.keys(keys).length < 2 || !Object.keys(keys).some((name) => /^\d+$/.test(name)),
    'A column is named by a number, so write the keys as a list: [{ Name: ascending }, { 2027: descending }]',
  );

/** Resolves to the failure at the step's timeout, or to undefined as soon as the table meets `expectation`. */
async function waitForTable(
  driver: PageDriver,
  query: TableQuery,
  expectation: TableExpectation,
  timeoutMs: number,
): Promise<Failure | undefined> {
  const deadline = new Deadline(timeoutMs);
  const isCondition = timeoutMs === 0;
  let rowLimit = requiresAllRows(expectation) ? undefined : (expectation.startsWith?.length ?? 0);
  let columnNames: string[] | undefined = listCheckedColumns(expectation);
  let failure: Failure | undefined;
  while (!failure || !deadline.isExpired) {
    const request = { query, columnNames, rowLimit, isRepeated: failure !== undefined };
    const table = await driver.runQuery('readTable', request, deadline);
    const comparison = compareTable(table, query, expectation);
    if (!comparison && !table.busyReason) return undefined;
    if (!comparison) {
      const message = `Cannot verify the table: the page did not become idle, because ${table.busyReason}`;
      return { kind: 'expectation-failed', message, hint: BUSY_PAGE_HINT };
    }
    const { cause, ...details } = comparison;
    // A failure also shows the other columns.
    if (table.hasSkippedColumns) columnNames = undefined;
    else if (cause === 'unread-rows' && table.truncation === 'row-limit')
      rowLimit = table.rows.length * ROW_LIMIT_FACTOR;
    // A repeated search that the timeout interrupts adds nothing to a complete one.
    else if (!failure || table.truncation !== 'incomplete-search') {
      // `if` would take `expectation-failed` for a false condition.
      const isUnknown = isCondition && (cause === 'unread-rows' || cause === 'undecidable');
      const kind = cause === 'ambiguous-column' ? 'ambiguous-target' : isUnknown ? 'page-error' : 'expectation-failed';
      failure = { kind, ...details };
    }
  }
  return failure;
}

export const expectTableStep = defineStep({
  verb: 'expectTable',
  description: 'Checks the columns, rows and order of a table or grid, once the page is idle.',
  argument: targetSchema.describe("The table's name or id, a section that contains it, or `table`"),
  options: {
    ...scopeOptionsShape,
    columns: z.array(textSchema).min(1).optional().describe('The column headers, in order'),
    rows: z.array(rowSchema).optional().describe('Exactly these rows, in order; each maps columns to values'),
    startsWith: z.array(rowSchema).min(1).optional().describe('The first rows, in order'),
    containsRows: z.array(rowSchema).min(1).optional().describe('These rows among others, in any order'),
    rowCount: integerSchema
      .refine((count) => count >= 0, 'Must not be negative')
      .optional()
      .describe('The number of data rows'),
    sortedBy: z
      .union(
        [sortKeysSchema, z.array(sortKeysSchema).min(1)],
        'Expected { COLUMN: ascending } or { COLUMN: descending }',
      )
      .transform((keys) => [keys].flat().flatMap((map) => Object.entries(map)))
      .optional()
      .describe('Maps columns to `ascending` or `descending`; a later column orders the ties of an earlier one'),
  },
  role: 'asserts',
  references: (target, { in: scopes, nth }) =>
    target === 'table' ? [] : [{ kind: 'element', target, in: scopes, nth }],
  async run({ session: driver, timeoutMs }, target, { in: scopes, nth, ...expectation }) {
    const failure = await waitForTable(driver, { target, in: scopes, nth }, expectation, timeoutMs);
    if (failure) throw new StepFailure(failure);
    await assertPageHealthy(driver, { scopes, target });
  },
});
