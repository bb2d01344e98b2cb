import { extractElementEdges } from '../../shared/text-match.ts';
import { memoizeQuery } from '../dom/query-cache.ts';
import { queryAll } from '../dom/tree.ts';
import { invalidateLayoutCache } from '../dom/visibility.ts';
import { recordEvent } from '../event-buffer.ts';
import type { EntityRecord } from '../protocol.ts';
import { buildFlagSelector, getSensitiveLines } from '../read/annotations.ts';
import { ENTITY_SELECTOR, getEntity, getEntityTypes, getInferredRowTypes } from '../read/entities.ts';
import { findInferredRows } from '../read/inferred-rows.ts';
import { filterDistinctRows, getRowParts, getRowText } from '../read/split-rows.ts';
import { canAffectSelector, createListDiffer, type DomChange } from './watcher.ts';

const getRecordKey = ({ entity, id, text, edgeOffsets }: EntityRecord): string =>
  `${entity}\n${id}\n${text}\n${edgeOffsets}`;
const diffEntities = createListDiffer(getRecordKey);
const diffInferredRows = createListDiffer(getRecordKey);
const recordCache = new WeakMap<Element, { cacheKey: string; records: EntityRecord[] }>();

const hasSensitiveElements = memoizeQuery((_document: Document) => queryAll(buildFlagSelector('sensitive')).length > 0);

/** Computing visible text is slow, so the result is cached until the entity ID or `textContent` changes. */
function getEntityRecords(element: Element, getTypes: (element: Element) => string[]): EntityRecord[] {
  const cacheKey = `${element.getAttribute('data-ai-entity-id')}${getRowParts(element).map((part) => part.textContent)}`;
  let entry = recordCache.get(element);
  if (entry?.cacheKey !== cacheKey) {
    const types = getTypes(element);
    const textWithEdges = extractElementEdges(types.length > 0 ? getRowText(element) : '', 400);
    // The row may be removed before the page is scanned for sensitive values, so they are recorded now.
    for (const value of hasSensitiveElements(document) ? getSensitiveLines(element) : [])
      recordEvent({ type: 'secret', value });
    entry = {
      cacheKey,
      records: types.map((entity, index) => ({
        entity,
        id: index === 0 ? getEntity(element)?.id : undefined,
        ...textWithEdges,
      })),
    };
    recordCache.set(element, entry);
  }
  return entry.records;
}

let isStale = true;
let areInferredRowsStale = true;
let areInferredRowEventsEnabled = true;
let isImmediateDiffRequired: (() => boolean) | undefined;

export function setInferredRowEventsEnabled(isEnabled: boolean): void {
  areInferredRowEventsEnabled = isEnabled;
}

/** While `isRequired` returns true, each DOM change is diffed at once, so that its event has its own cause. */
export function setImmediateDiffCondition(isRequired: () => boolean): void {
  isImmediateDiffRequired = isRequired;
}

export function invalidateEntities(changes: DomChange[]): void {
  isStale ||= changes.some((change) => canAffectSelector(change, ENTITY_SELECTOR));
  areInferredRowsStale = true;
  if (isImmediateDiffRequired?.()) flushEntityChanges();
}

export function flushEntityChanges(): void {
  const { added, removed } = takeEntityChanges();
  if (added.length + removed.length > 0) recordEvent({ type: 'entities', added, removed });
}

/** Returns the changes since the previous call, without recording them. */
export function takeEntityChanges(): { added: EntityRecord[]; removed: EntityRecord[] } {
  areInferredRowsStale &&= areInferredRowEventsEnabled;
  if (areInferredRowsStale) invalidateLayoutCache();
  const differences = [isStale && diffSemanticEntities(), areInferredRowsStale && diffRowsWithoutMarkup()];
  isStale = areInferredRowsStale = false;
  return {
    added: differences.flatMap((difference) => (difference ? difference.added : [])),
    removed: differences.flatMap((difference) => (difference ? difference.removed : [])),
  };
}

function diffSemanticEntities(): ReturnType<typeof diffEntities> {
  const elements = queryAll(ENTITY_SELECTOR).filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const isRepeatedPart = (element: Element): boolean => {
    const parts = getRowParts(element);
    return parts.length > 1 && parts.find(getEntity) !== element;
  };
  return diffEntities(
    elements.flatMap((element) => (isRepeatedPart(element) ? [] : getEntityRecords(element, getEntityTypes))),
  );
}

/** The types are assigned after the comparison, so that a table that appears does not remove the other rows. */
function diffRowsWithoutMarkup(): ReturnType<typeof diffEntities> {
  const { added, removed } = diffInferredRows(
    filterDistinctRows(findInferredRows()).flatMap((row) => getEntityRecords(row, () => ['row'])),
  );
  const types = added.length + removed.length > 0 ? getInferredRowTypes() : [];
  const assignTypes = (records: EntityRecord[]): EntityRecord[] =>
    records.flatMap((record) => types.map((entity) => ({ ...record, entity })));
  return { added: assignTypes(added), removed: assignTypes(removed) };
}
