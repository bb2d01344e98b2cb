import type { ContractNode, EntityNode, NodeIdentifiers } from '../../model/page-contract.ts';
import { SECRET_MASK } from '../../shared/secrets.ts';
import { convertToKebabCase, isGeneratedId, isSameName, normalizeName } from '../../shared/text.ts';
import { DATA_PLACEHOLDER, type SnapshotNode } from '../snapshot-node.ts';
import { stripNumbers, stripValues, UUID_PATTERN } from './strip-data.ts';

export type NamedNode = Exclude<ContractNode, EntityNode>;
export type NodeIdentity = Pick<SnapshotNode, 'id' | 'declared' | 'labels' | 'aliases' | 'hints'>;

const COUNTER_PATTERN = /\d{3}|#\d|\(\d+\)|\bpage\b/i;

/**
 * Replaces record identifiers in `id`, as in `delete-c_17`, with the data placeholder. `rowTexts` is set for an element
 * in a row.
 */
function normalizeId(id: string, recordIds: string[], rowTexts?: string[]): string {
  const recordValues = [...recordIds, ...(rowTexts ?? []).flatMap((text) => [text, convertToKebabCase(text)])];
  const normalizedId = stripValues(
    id.replace(UUID_PATTERN, DATA_PLACEHOLDER).replaceAll(SECRET_MASK, DATA_PLACEHOLDER),
    recordValues.filter((text) => text !== id && (/\d/.test(text) || /[-_:.]/.test(id.at(-text.length - 1) ?? ''))),
  );
  return normalizedId.replace(rowTexts ? /[a-z\d]*\d[a-z\d]*/gi : /\d{3,}/g, DATA_PLACEHOLDER);
}

/**
 * Returns the ID, labels and aliases of `node`, or undefined if it has no usable name. `label` is already normalized.
 */
export function getNodeIdentity(
  node: NodeIdentifiers,
  label: string,
  recordIds: string[],
  rowTexts?: string[],
): NodeIdentity | undefined {
  const [declaredId, ...otherIds] = [node.declaredId, node.testId, node.elementId].flatMap((id) =>
    id ? normalizeId(id, recordIds, rowTexts) : [],
  );
  const fallbacks = rowTexts && label ? [] : (node.fallbacks ?? []).filter((fallback) => !isGeneratedId(fallback));
  // It comes last, so that it does not change the ID that an earlier snapshot derived from an attribute.
  if (node.inferredLabel) fallbacks.push(stripNumbers(node.inferredLabel));
  const id = declaredId ?? convertToKebabCase(label || (fallbacks[0] ?? ''));
  if (id === '') return undefined;
  return {
    id,
    declared: declaredId !== undefined,
    labels: label ? [label] : [],
    aliases: [...otherIds, ...fallbacks].filter((alias) => alias !== id && !isSameName(alias, label)),
  };
}

/**
 * Returns the name of each sibling in `items` without numbers, except numbers that distinguish static siblings, as in
 * "Address 2".
 */
export function normalizeSiblingNames<Item>(
  items: Item[],
  describeItem: (item: Item) => { name: string; kind: string },
): Map<Item, string> {
  const entries = items
    .map((item) => ({ item, ...describeItem(item) }))
    .map((entry) => ({ ...entry, baseName: stripNumbers(entry.name) }));
  const labels = new Map<Item, string>();
  for (const group of Map.groupBy(entries, ({ kind, baseName }) => `${kind} ${normalizeName(baseName)}`).values()) {
    const hasDistinctNames = group.some(({ name }) => name !== group[0].name);
    for (const { item, name, kind, baseName } of group) {
      // A button whose name is only a number is a pagination link or a calendar day.
      const isStatic = kind === 'field' || (baseName !== DATA_PLACEHOLDER && !COUNTER_PATTERN.test(name));
      labels.set(item, hasDistinctNames && isStatic ? name : baseName);
    }
  }
  return labels;
}
