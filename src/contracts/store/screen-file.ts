import { Document, visit } from 'yaml';
import { convertToKebabCase } from '../../shared/text.ts';
import type { NodeDifference } from '../compare/tree-diff.ts';
import { computeHash, FORMAT_VERSION } from '../contracts.ts';
import { sortNodes } from '../merge.ts';
import type { LocatedNode, SnapshotNode } from '../snapshot-node.ts';
import { serializeNode, storedScreenSchema } from './node-serialization.ts';
import { parseContractFile } from './parse-contract-file.ts';

const FILE_HEADER = '# Written by `cortex-test snapshot`. A * stands for data.\n';
const WINDOWS_RESERVED_NAME_PATTERN = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;
const MAX_FILE_STEM_LENGTH = 60;
const MAX_EXCERPT_LINE_COUNT = 20;

/** Returns true if `text` contains the header at any offset, since a formatter or a merge conflict may move it. */
export function hasScreenHeader(text: string): boolean {
  return text.includes(FILE_HEADER.slice(0, FILE_HEADER.indexOf('.')));
}

/**
 * Returns true if `text` is a screen contract, even a corrupt one, and not other YAML such as an OpenAPI description.
 */
export function isScreenText(text: string): boolean {
  return hasScreenHeader(text) || (/^["']?screen["']?\s*:/m.test(text) && /^["']?version["']?\s*:\s*1\s*$/m.test(text));
}

/**
 * Returns a portable file name derived only from the screen's `id`. Simple IDs and routes are used without a hash
 * suffix.
 */
export function getScreenFileName({ id }: SnapshotNode): string {
  const route = id === '/' ? '_' : id.replaceAll('/:', '/@').replaceAll('/', '_');
  const isPlain = /^[a-z\d][a-z\d-]*$/.test(id) || /^\/$|^(?:\/:?[a-z\d-]+)+$/.test(id);
  if (isPlain && id.length <= MAX_FILE_STEM_LENGTH && !WINDOWS_RESERVED_NAME_PATTERN.test(id)) return `${route}.yaml`;
  const fileStem = convertToKebabCase(id)
    .replace(/[^a-z\d-]/g, '')
    .slice(0, MAX_FILE_STEM_LENGTH)
    .replace(/^-+|-+$/g, '');
  return `${fileStem || 'screen'}+${computeHash(id)}.yaml`;
}

/** Serializes `data` as YAML with one line per leaf node, so that a changed node is one line in a diff. */
function serializeYaml(data: unknown): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Map(key, map) {
      map.flow = typeof key === 'number' && !map.has('parts');
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: false });
}

export function serializeScreen(screen: SnapshotNode): string {
  return FILE_HEADER + serializeYaml({ version: FORMAT_VERSION, ...serializeNode(screen) });
}

export function parseScreen(file: string, text: string): SnapshotNode {
  return parseContractFile(file, text, storedScreenSchema);
}

/** Returns the contract YAML of the changed `node`, truncated to `MAX_EXCERPT_LINE_COUNT` lines. */
export function formatExcerpt({ node, parents }: LocatedNode, { before, after, isMoved }: NodeDifference): string {
  const changedNode = before && after ? { ...node, parts: undefined } : node;
  const parent = isMoved ? parents.at(-1) : undefined;
  const excerptRoot = parent ? { kind: parent.kind, id: parent.id, parts: [changedNode] } : changedNode;
  const lines = serializeYaml(sortNodes([excerptRoot]).map(serializeNode))
    .trimEnd()
    .split('\n');
  return (lines.length > MAX_EXCERPT_LINE_COUNT ? [...lines.slice(0, MAX_EXCERPT_LINE_COUNT), '…'] : lines).join('\n');
}
