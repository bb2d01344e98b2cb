// Finds the tables and grids that a name refers to.
import type { TableQuery } from '../../model/table-content.ts';
import { isSameName } from '../../shared/text.ts';
import { TABLE_SELECTOR } from '../dom/table-selectors.ts';
import { getVisibleText } from '../dom/text.ts';
import { containsElement, queryAll, sortInDocumentOrder } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { HEADING_SELECTOR, isHeadingWithSuffix } from '../read/containers.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';
import { getTableLibrarySelector } from '../read/table-libraries.ts';
import { findTableSections, readTableStructure } from '../read/table-structure.ts';
import { getContainerStrategies } from './container-strategies.ts';
import { isContainerRendered, resolveScopes } from './scopes.ts';
import { queryCssSelector } from './strategies.ts';
import { findFirstStrategyMatch } from './strategy.ts';

/** A table with a fixed footer has a separate element for it. */
const FOOTER_TABLE_SELECTOR = 'table:has(> tfoot):not(:has(> thead,> tbody))';
const DATA_TABLE_SELECTOR = `:is(${TABLE_SELECTOR},${getTableLibrarySelector('table')}):not([role=presentation],[role=none],${FOOTER_TABLE_SELECTOR})`;

/** Returns one element for each table that `query` matches in this document, regardless of its `nth`. */
export function findTables({ target, in: scopes = [] }: TableQuery): Element[] {
  const containers = resolveScopes(scopes).localAreas.flatMap(({ root }) => {
    if (typeof target !== 'string') return queryCssSelector(target.css, root);
    if (target === 'table') return root ?? document.documentElement;
    const strategies = [...getContainerStrategies(target, root), () => findTablesAfterHeading(target, root)];
    const hasTable = (container: Element): boolean => listTables(container).length > 0;
    const matches = findFirstStrategyMatch(strategies, hasTable)?.elements ?? [];
    // A page or section often has the name of its main table, and other tables too.
    const namedTables = matches.filter((match) => match.matches(DATA_TABLE_SELECTOR));
    return matches.filter(
      (match) => namedTables.includes(match) || !namedTables.some((table) => containsElement(match, table)),
    );
  });
  const tables = sortInDocumentOrder([...new Set(containers.flatMap(listTables))]);
  if (tables.length < 2) return tables;
  const modal = findOpenModal();
  const frontTables = tables.filter((table) => !isBehindModal(table, modal));
  const distinctTables = excludeLayoutTables(frontTables.length > 0 ? frontTables : tables);
  return [...new Set(distinctTables.map((table) => findTableSections(table)[0] as Element))];
}

/** Returns `container` if it is a table, and otherwise the tables in it. */
function listTables(container: Element): Element[] {
  const tables = container.matches(DATA_TABLE_SELECTOR) ? [container] : queryAll(DATA_TABLE_SELECTOR, container);
  return tables.filter(isContainerRendered);
}

/**
 * A table without headers only arranges the page if it has other tables, or the fields of a fieldset, in its cells. A table in
 * any other table's cell is content of that one.
 */
function excludeLayoutTables(tables: Element[]): Element[] {
  const isNested = (inner: Element, outer: Element): boolean => inner !== outer && containsElement(outer, inner);
  const isLayoutTable = (table: Element): boolean =>
    (tables.some((other) => isNested(other, table)) || table.matches('fieldset table:has(input,select,textarea)')) &&
    !readTableStructure([table]).columns.some(({ header }) => header);
  const dataTables = tables.filter((table) => !isLayoutTable(table));
  return dataTables.length === 0
    ? tables
    : dataTables.filter((table) => !dataTables.some((other) => isNested(table, other)));
}

/** Returns the tables between the heading `name` and the next heading, which need not share a container. */
function findTablesAfterHeading(name: string, root?: Element): Element[] {
  let isAfterHeading = false;
  return sortInDocumentOrder(queryAll(`${HEADING_SELECTOR},${DATA_TABLE_SELECTOR}`, root)).filter((element) => {
    if (!element.matches(HEADING_SELECTOR)) return isAfterHeading;
    if (isVisible(element))
      isAfterHeading = isHeadingWithSuffix(element, name) || isSameName(getVisibleText(element), name);
    return false;
  });
}
