// Reads the whole of a table for `expectTable`, which compares it in Node.js.
import { getTargetName } from '../../model/page-contract.ts';
import type { TableContent, TableQuery } from '../../model/table-content.ts';
import type { Failure } from '../../shared/failure.ts';
import { getLocalTime } from '../../shared/page-time.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { formatCount } from '../../shared/text.ts';
import { getChangeVersion, waitForChange } from '../change-notifier.ts';
import { compareDocumentOrder, containsElement, findClosest, getAncestors, getParent, queryAll } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { explainMissingScope, formatCandidateList } from '../locate/diagnostics.ts';
import { getSearchKind, setScopes } from '../locate/list-queries.ts';
import { searchList } from '../locate/list-search.ts';
import { getNthItem } from '../locate/locate.ts';
import { describeScope, describeScopes, resolveScopes } from '../locate/scopes.ts';
import { SearchTimer } from '../locate/search-timer.ts';
import { readRenderedTable, TableCollector } from '../locate/table-collector.ts';
import { findTables } from '../locate/tables.ts';
import { findPartialLists, type PartialList } from '../locate/virtual-lists.ts';
import { getTimestampMs, waitForDelay } from '../natives.ts';
import { getContainerNames } from '../read/containers.ts';
import { ENTITY_SELECTOR } from '../read/entities.ts';
import { findTableSections, hasUnmarkedRows, hasUnreachableRows, readTableStructure } from '../read/table-structure.ts';
import { RETRY, RetryResult } from '../retry.ts';
import type { Task } from '../task.ts';
import { getBusyReasonInFrames, waitForIdleFrames } from './wait.ts';

/** A field's value, the layout and a child frame change without a notification. */
const MAX_REPEAT_DELAY_MS = 500;
const MAX_PAUSE_MS = 100;

export interface TableRequest {
  query: TableQuery;
  /** Reading may skip the cells of all other columns. */
  columnNames?: string[];
  /** Scrolling may stop once this number of rows has been read. */
  rowLimit?: number;
  /** True if the step has rejected the previous result, so that the task first waits for a change. */
  isRepeated?: boolean;
}

/** `busyReason` is set if the page was not idle at the step's timeout. */
export type TableResult = TableContent & { busyReason?: string };

const UNMARKED_ROWS_RESULT = new RetryResult(() => ({
  kind: 'page-error',
  message: 'Cannot read the table: its rows are neither `tr` elements nor have the role `row`',
  hint: 'Check such rows with `expectEntity`, or give them the roles `row` and `cell`.',
}));
const REPLACED_TABLE_RESULT = new RetryResult(() => ({
  kind: 'page-error',
  message: 'Cannot read the table: it was replaced while it was being read',
}));

let lastRead = { changeVersion: -1, durationMs: 0 };

export async function readTable(task: Task, request: TableRequest): Promise<TableResult> {
  if (request.isRepeated && !task.isExpired && window === top) {
    await waitForChange(lastRead.changeVersion, MAX_REPEAT_DELAY_MS);
    // Leaves the main thread to an app that changes continuously.
    await waitForDelay(Math.min(Math.max(lastRead.durationMs, 20), MAX_PAUSE_MS));
  }
  return task.retryUntil(async () => {
    const busyReason = await getBusyReasonInFrames(task);
    if (busyReason && !task.isExpired) return RETRY;
    const startMs = getTimestampMs();
    const content = await locateAndReadTable(task, request);
    if (content instanceof RetryResult) return content;
    lastRead = { changeVersion: getChangeVersion(), durationMs: getTimestampMs() - startMs };
    return { ...content, busyReason: busyReason ?? content.busyReason };
  });
}

/** `element` is a table, or the frame in which `frameQuery` selects one. */
type Candidate = { element: Element; frameQuery?: TableQuery };

async function findCandidates(task: Task, query: TableQuery): Promise<Candidate[]> {
  const candidates: Candidate[] = findTables(query).map((element) => ({ element }));
  for (const { frame, scopes } of resolveScopes(query.in ?? []).frames) {
    const frameQuery = setScopes(query, scopes);
    const tableCount = (await task.runInFrame(frame, countTables, frameQuery)) ?? 0;
    for (let nth = 1; nth <= tableCount; nth++) candidates.push({ element: frame, frameQuery: { ...frameQuery, nth } });
  }
  return candidates.sort((left, right) => compareDocumentOrder(left.element, right.element));
}

export async function countTables(task: Task, query: TableQuery): Promise<number> {
  invalidateLayoutCache();
  return (await findCandidates(task, query)).length;
}

async function locateAndReadTable(task: Task, request: TableRequest): Promise<TableResult | RetryResult> {
  const { query } = request;
  const candidates = await findCandidates(task, query);
  const isAmbiguous = query.nth === undefined && candidates.length > 1;
  const candidate = isAmbiguous ? undefined : getNthItem(candidates, query.nth ?? 1);
  if (!candidate) return new RetryResult(() => explainLocateFailure(query, candidates));
  const { element, frameQuery } = candidate;
  if (frameQuery)
    return (await task.runInFrame(element, readTable, { ...request, query: frameQuery })) ?? REPLACED_TABLE_RESULT;
  const sections = findTableSections(element);
  const language = findClosest(element, '[lang]')?.getAttribute('lang');
  const locales: TableContent['locales'] = [getLocalTime().locale, ...(language ? [language] : [])];
  const list = findPartialListOf(sections);
  const content: Omit<TableContent, 'locales'> = list
    ? await readByScrolling(task, sections, list, request)
    : readRenderedTable(sections, request.columnNames);
  if (!list?.rowAxis && sections.some(hasUnreachableRows))
    return { ...content, locales, truncation: 'incomplete-search' };
  if (content.rows.length === 0 && !content.truncation && sections.some(hasUnmarkedRows)) return UNMARKED_ROWS_RESULT;
  return element.isConnected ? { ...content, locales } : REPLACED_TABLE_RESULT;
}

function findPartialListOf(sections: Element[]): PartialList | undefined {
  const isListOf = ({ element }: PartialList, table: Element): boolean => {
    // The scroller of a cell or of the list that has the table in one of its rows does not render the table's rows.
    const [outer, inner] = containsElement(table, element) ? [table, element] : [element, table];
    const row = findClosest(getParent(inner), ENTITY_SELECTOR);
    return containsElement(outer, inner) && !(row && containsElement(outer, row));
  };
  // Measuring the content of each cell would take much of the step's time.
  const scrollers = new Set([...queryAll(':not(tr,td,td *)'), ...sections.flatMap(getAncestors)]);
  return findPartialLists([...scrollers]).find((list) => sections.some((table) => isListOf(list, table)));
}

async function readByScrolling(
  task: Task,
  sections: Element[],
  list: PartialList,
  { rowLimit = Infinity, isRepeated }: TableRequest,
): Promise<Omit<TableContent, 'locales'>> {
  const { rowAxis, columnAxes } = list;
  const collector = new TableCollector(sections, columnAxes.length > 0);
  let hasVisitedStart = false;
  let hasVisitedColumns = columnAxes.length === 0;
  const result = await searchList(list, {
    visitPosition(isOtherColumn) {
      hasVisitedStart ||= !rowAxis || rowAxis.getDistanceFromStart() < 2;
      if (hasVisitedStart) collector.addRenderedCells();
      const isRowComplete = hasVisitedColumns && !isOtherColumn;
      hasVisitedColumns = isOtherColumn || columnAxes.length === 0;
      return isRowComplete && rowAxis !== undefined && hasVisitedStart && collector.rowCount > rowLimit;
    },
    shouldSearchColumns: () => true,
    waitForIdle: () => waitForIdleFrames(task),
    timer: new SearchTimer(task, getSearchKind(task, isRepeated)),
  });
  const cells = collector.getCells();
  if (result === 'exhausted' && hasVisitedStart) return cells;
  return { ...cells, truncation: result === 'found' ? 'row-limit' : 'incomplete-search' };
}

function describeTable(table: Element): string {
  const { columns } = readTableStructure(findTableSections(table));
  const headers = columns.flatMap(({ headerTexts }) => headerTexts.at(-1) ?? []).join(', ');
  return [getTargetName(getContainerNames(table)), headers && `(${headers})`].filter(Boolean).join(' ');
}

function explainLocateFailure({ target, in: scopes = [], nth }: TableQuery, candidates: Candidate[]): Failure {
  const description = `${target === 'table' ? '' : ` ${describeScope(target)}`}${describeScopes(scopes)}`;
  const listCandidates = (items: Candidate[]): string[] =>
    formatCandidateList(
      items.map(
        ({ element, frameQuery }, index) => `${frameQuery ? 'in a frame' : describeTable(element)}: nth: ${index + 1}`,
      ),
    );
  if (candidates.length > 0) {
    const message = `The table${description} matches ${formatCount(candidates.length, 'element')}`;
    const offered = listCandidates(candidates);
    return nth === undefined
      ? {
          kind: 'ambiguous-target',
          message,
          offered,
          hint: 'Add `in`, or the `nth` listed next to the intended table.',
        }
      : { kind: 'locate-failed', message: `${message}, but nth is ${nth}`, offered };
  }
  const { missingScope, frames } = resolveScopes(scopes);
  if (missingScope && frames.length === 0) return explainMissingScope(missingScope);
  const tables = findTables({ target: 'table', in: scopes });
  const names = tables.map((table) => getTargetName(getContainerNames(table)));
  const suggestion = typeof target === 'string' ? formatSuggestion(target, names) : undefined;
  return {
    kind: 'locate-failed',
    message: `The page has no table${description}`,
    offered: listCandidates(tables.map((element) => ({ element }))),
    hint:
      tables.length > 0
        ? (suggestion ?? 'Write `expectTable: table` for a table without a name, and add `nth` if there are several.')
        : 'A table is a `table` element, or has the role `table`, `grid` or `treegrid`. Check other rows with `expectEntity`.',
  };
}
