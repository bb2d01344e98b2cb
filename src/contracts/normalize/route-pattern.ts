import { unescape as decode } from 'node:querystring';
import { type ContractNode, type Screen, walkNodes } from '../../model/page-contract.ts';
import { SECRET_MASK } from '../../shared/secrets.ts';
import { normalizeName } from '../../shared/text.ts';
import { UUID_PATTERN } from './strip-data.ts';

const ID_SEGMENT_PATTERNS = [
  /^\d+$/,
  /\d{3}/,
  /^[a-z]{1,8}_[a-z]*\d\w*$/i,
  /^(?=.*\d)[\da-f]{8,}$/i,
  /^(?=(?:.*?\d[a-z]){2})[a-z\d]{8,}$/i,
  /@/,
  /\.(?:pdf|txt|csv|eml|zip|png|jpe?g|docx?|xlsx?)$/i,
  UUID_PATTERN,
  // Random mixed-case letters, excluding camel-case words such as "apiKeys" or "OAuth2Clients".
  /^(?=.*[a-z])(?=.+[A-Z])(?!(?:(?:[A-Z]{0,4}[a-z]{2,}|[A-Z][a-z])(?![a-z])\d?)+(?:[A-Z]{2,4})?$)[A-Za-z\d]{8,32}$/,
];

/**
 * Returns the route of `screen` with record IDs replaced by `:id`. `dataKeys` has the normalized texts classified as
 * data.
 */
export function inferRoutePattern(
  screen: Pick<Screen, 'url' | 'entityId'>,
  dataKeys = new Set<string>(),
  masks: RegExp[] = [],
): string {
  const { pathname, hash } = new URL(screen.url);
  const isRecordId = (segment: string, index: number): boolean =>
    segment === screen.entityId ||
    segment.includes(SECRET_MASK) ||
    [...ID_SEGMENT_PATTERNS, ...masks].some((pattern) => segment.search(pattern) >= 0) ||
    (index > 0 && dataKeys.has(normalizeName(segment)));
  const replaceIdSegments = (path: string): string =>
    `/${path
      .split('/')
      .filter(Boolean)
      .map((segment, index) => (isRecordId(decode(segment), index) ? ':id' : segment))
      .join('/')}`;
  const [, hashPrefix = '', hashPath = ''] = /^(#!?)(\/[^?]*)/.exec(hash) ?? [];
  const hashPattern = replaceIdSegments(hashPath);
  return replaceIdSegments(pathname) + (hashPattern === '/' ? '' : hashPrefix + hashPattern);
}

/**
 * Returns the last path segments of row links that share a prefix and a length. This detects random IDs that resemble
 * words.
 */
export function findRowLinkIds(nodes: ContractNode[]): string[] {
  const links = [...walkNodes(nodes)].flatMap(([node, parents]) =>
    node.kind === 'action' && node.href && parents.some(({ kind }) => kind === 'entity') ? node.href : [],
  );
  const splitLinks = [...new Set(links)].map((href) => {
    const segmentStartIndex = href.lastIndexOf('/') + 1;
    return { prefix: href.slice(0, segmentStartIndex), id: href.slice(segmentStartIndex) };
  });
  return [...Map.groupBy(splitLinks, ({ prefix, id }) => `${prefix} ${id.length}`).values()]
    .map((group) => group.map(({ id }) => id))
    .filter((ids) => ids.length > 1 && ids.some((id) => /^(?=.+[A-Z\d])[A-Za-z\d]{8,}$/.test(id)))
    .flat();
}

/**
 * Returns the substrings of `heading` that may be a record's name, as in "Customer Alan Turing" or "Acme: invoices".
 */
export function extractRecordNames(heading: string, route: string): string[] {
  const afterFirstWord = /^\S+ (\p{Lu}\S* .+)/u.exec(heading)?.[1] ?? '';
  const segments = heading.split(/:\s|\s[-–—·|]\s/).filter((segment) => /^\P{Ll}/u.test(segment));
  return [heading, afterFirstWord, ...segments].filter((text) => !normalizeName(route).includes(normalizeName(text)));
}
