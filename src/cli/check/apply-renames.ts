// The only module that edits scenario files. It replaces individual scalars, which preserves comments and formatting.

import { readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Scalar, visit, type YAMLMap } from 'yaml';
import { SIGNALS } from '../../signals/index.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import type { RenameEdit } from './find-renames.ts';

/** Matches keys whose value is text or a scope, and never the name of an action or field. */
const NON_TARGET_KEY_PATTERN =
  /^(?:label|value|in|as|text|message|error|dialog|state|outcome|kind|entity|id|form|screen)$/;
const PLAIN_SCALAR_PATTERN = /^[\p{L}\p{N}](?:[\p{L}\p{N} ._-]*[\p{L}\p{N}])?$/u;

function findTargetScalars(node: unknown): Scalar[] {
  if (isScalar(node)) return [node];
  if (isSeq(node)) return node.items.flatMap(findTargetScalars);
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    const keyName = isScalar(key) ? String(key.value) : '';
    if (getBuiltInTraits(keyName).fillsFields && isMap(value))
      return value.items.flatMap((field) => findTargetScalars(field.key));
    const isNonTargetSignal = SIGNALS.some(({ kind, namesControl }) => kind === keyName && !namesControl);
    return isNonTargetSignal || NON_TARGET_KEY_PATTERN.test(keyName) ? [] : findTargetScalars(value);
  });
}

function formatScalar(name: string, { type }: Scalar): string {
  const text = name.replaceAll('${', '$$${');
  if (type === 'QUOTE_SINGLE') return `'${text.replaceAll("'", "''")}'`;
  return type === 'PLAIN' && PLAIN_SCALAR_PATTERN.test(text) && text !== 'null' ? text : JSON.stringify(text);
}

function applyRenamesToFile(file: string, renameEdits: RenameEdit[]): RenameEdit[] {
  const [, byteOrderMark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(readFileSync(file, 'utf8')) ?? [];
  const lineCounter = new LineCounter();
  const stepNodesByPosition = new Map<string, YAMLMap>();
  visit(parseDocument(text, { schema: 'failsafe', lineCounter }), {
    Map(_, map) {
      const { line, col: column } = lineCounter.linePos(map.range?.[0] ?? 0);
      stepNodesByPosition.set(`${line}:${column}`, map);
    },
  });
  const editsByScalar = new Map<Scalar, RenameEdit>();
  for (const renameEdit of renameEdits) {
    const targetScalars = findTargetScalars(
      stepNodesByPosition.get(`${renameEdit.position.line}:${renameEdit.position.column}`),
    );
    for (const scalar of targetScalars.filter(({ value }) => value === renameEdit.from))
      editsByScalar.set(scalar, renameEdit);
  }
  const updatedText = [...editsByScalar]
    .sort(([leftScalar], [rightScalar]) => (rightScalar.range?.[0] ?? 0) - (leftScalar.range?.[0] ?? 0))
    .reduce(
      (editedText, [scalar, { to }]) =>
        editedText.slice(0, scalar.range?.[0]) + formatScalar(to, scalar) + editedText.slice(scalar.range?.[1]),
      text,
    );
  if (updatedText !== text) writeFileAtomic.sync(file, byteOrderMark + updatedText);
  return [...new Set(editsByScalar.values())];
}

/** Applies `renameEdits` and returns the applied ones. Names that come from a variable or a YAML alias are skipped. */
export function applyRenameEdits(renameEdits: RenameEdit[]): RenameEdit[] {
  return [...Map.groupBy(renameEdits, ({ position }) => position.file)].flatMap(([file, fileEdits]) =>
    applyRenamesToFile(file, fileEdits),
  );
}
