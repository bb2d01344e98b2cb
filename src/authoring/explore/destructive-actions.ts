// Keyword heuristics that identify the actions and URLs that the crawler must skip.
import { unescape as decodePercentEscapes } from 'node:querystring';

const DESTRUCTIVE_KEYWORDS = [
  'delet(e|ion)|remove|destroy|erase|wipe|purge|reset|revoke|terminate|unsubscribe|deactivate|uninstall',
  '(log|sign) ?(me )?(out|off)|end session',
  '(close|cancel) (my |your )?(account|subscription|order|plan)',
  'löschen|entfernen|abmelden|ausloggen|supprimer|effacer|déconne\\S+|eliminar?|borrar|salir|cerrar sesión|esci',
  'excluir|apagar|remover|sair|verwijder\\S*|uitloggen|afmelden|usuń|wyloguj|radera|logga ut|удалить|выйти|выход',
];
const DESTRUCTIVE_SUBSTRING_PATTERN = /删除|刪除|退出|注销|登出|削除|ログアウト|삭제|로그아웃|🗑|^[×✕✖❌x]$/u;
/** Matched against control names only. In a URL these words usually name a page, not an operation. */
const DESTRUCTIVE_NAME_KEYWORDS = 'trash|discard|drop|clear|archive|kill|ban|disable|disconnect|leave|exit|quit';
const SUBMIT_KEYWORDS =
  'save|submit|send|pay|buy|purchase|check ?out|approve|reject|accept|confirm|publish|apply|refund|transfer|yes|ok';

const createWholeWordPattern = (source: string): RegExp => new RegExp(`(?<!\\p{L})(${source})(?!\\p{L})`, 'u');
const DESTRUCTIVE_PATTERN = createWholeWordPattern(DESTRUCTIVE_KEYWORDS.join('|'));
const DESTRUCTIVE_NAME_PATTERN = createWholeWordPattern(DESTRUCTIVE_NAME_KEYWORDS);
const SUBMIT_PATTERN = createWholeWordPattern(SUBMIT_KEYWORDS);

/** Converts `text` such as `deleteUser`, `sign_out` or `/log-out` to lowercase, space-separated words. */
function normalizeWords(text: string): string {
  return text
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[-_./\s]+/gu, ' ')
    .toLowerCase()
    .trim();
}

function hasDestructiveKeyword(text: string): boolean {
  return DESTRUCTIVE_PATTERN.test(normalizeWords(text)) || DESTRUCTIVE_SUBSTRING_PATTERN.test(normalizeWords(text));
}

export function isDestructiveName(name: string): boolean {
  return hasDestructiveKeyword(name) || DESTRUCTIVE_NAME_PATTERN.test(normalizeWords(name));
}

export function hasSubmitKeyword(text: string): boolean {
  return SUBMIT_PATTERN.test(normalizeWords(text));
}

/** Returns true if `url` matches a destructive keyword. Some applications delete data or sign out on a GET request. */
export function isDestructiveUrl(url: string): boolean {
  const { pathname, search, hash } = new URL(url);
  return hasDestructiveKeyword(decodePercentEscapes(pathname + search + hash));
}
