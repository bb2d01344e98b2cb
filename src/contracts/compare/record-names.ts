// A control matched by position may be the same control renamed, or a link to a different record. Rewriting a scenario
// for the latter would target the wrong record, so a rename requires evidence that no data changed.
import { convertToKebabCase } from '../../shared/text.ts';
import type { LocatedNode } from '../snapshot-node.ts';

/** English words that commonly start the label of a command. */
const COMMAND_WORDS = new Set(
  `accept activate add apply approve archive assign attach back buy cancel change choose clear clone close complete
  confirm connect continue copy create deactivate decline delete deny disable discard disconnect dismiss done download
  duplicate edit enable exit export filter find finish generate hide import invite join leave load log login logout
  manage modify move new next ok open pay place post preview previous print proceed publish refresh register reject
  reload remove rename reply reset restore retry return save search select send share show sign skip start stop submit
  subscribe undo unsubscribe update upload verify view`.split(/\s+/),
);
/** Field types that lists render once per record, labelled with the record's name. */
const PER_RECORD_FIELD_TYPES = ['checkbox', 'radio', 'select', 'number'];
const PROPER_NAME_PATTERN = /^\p{Lu}\S* \p{Lu}/u;

function splitWords(name: string): string[] {
  return convertToKebabCase(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).split('-');
}

function isFormInput({ node, parents }: LocatedNode): boolean {
  const isPerRecord = node.types?.some((type) => PER_RECORD_FIELD_TYPES.includes(type));
  return node.kind === 'field' && !isPerRecord && parents.some(({ kind }) => kind === 'form');
}

/**
 * Returns false only if `from` and `to`, the previous and current names of `control`, cannot be the names of two
 * different records.
 */
export function canBeRecordNames(control: LocatedNode, { from, to }: { from: string; to: string }): boolean {
  const [fromWords, toWords] = [splitWords(from), splitWords(to)];
  const [fromSubject, toSubject] = [fromWords, toWords].map((words) =>
    words.slice(Number(COMMAND_WORDS.has(words[0] ?? ''))).join(''),
  );
  // Only the command word changed, as from "New customer" to "Add customer".
  if (fromSubject === toSubject) return false;
  // The command's subject was added or removed, as from "Export" to "Export CSV".
  if (fromWords[0] === toWords[0] && !(fromSubject && toSubject)) return false;
  // A form input's label is static text, unless it is a template such as "Note for Acme".
  const hasSharedWord = fromWords.some((word) => toWords.includes(word));
  return !isFormInput(control) || hasSharedWord || PROPER_NAME_PATTERN.test(from) || PROPER_NAME_PATTERN.test(to);
}
