import { pathToRegexp } from 'path-to-regexp';
import type { Diagnostic } from './diagnostics.ts';
import { quoteText } from './text.ts';

export type RouteParams = Record<string, string>;

const PLACEHOLDER_ORIGIN = 'http://route.invalid';
const ORIGIN_PATTERN = /^https?:\/\/[^/?#]+/;
/** Other routers' syntax for a parameter that spans several segments: `:slug*` or `:slug+`. */
const REPEATED_PARAMETER_PATTERN = /(?<=\/):[A-Za-z_][$\p{ID_Continue}]*(?:\*+|\+(?=[/?#]|$))/gu;
/** Each wildcard doubles the alternatives that path-to-regexp compiles, and it rejects more than 256. */
const MAX_WILDCARD_COUNT = 8;

/** True if the URL segment `value` names a form, as in `/customers/new`, and so is not a record's id. */
export function isFormSegment(value: string): boolean {
  return /^(new|create|add|edit)$/i.test(value);
}

export function isRoutePattern(text: string): boolean {
  return /^(\/|#|https?:\/\/)/.test(text);
}

/** Returns the path, query and hash of `url`. */
export function getRoute(url: string): string {
  const { origin, href } = new URL(url, PLACEHOLDER_ORIGIN);
  return href.startsWith(origin) ? href.slice(origin.length) : href;
}

/**
 * Matches the full path of `url` against `pattern` (`:name`, `*`). Origin, query and hash are compared only if
 * `pattern` has them.
 */
export function matchRoute(pattern: string, url: string): RouteParams | undefined {
  const origin = ORIGIN_PATTERN.exec(pattern)?.[0] ?? '';
  if (origin && new URL(origin).origin !== new URL(url, PLACEHOLDER_ORIGIN).origin) return undefined;
  const [expected, expectedHash] = splitAtSeparator(pattern.slice(origin.length), '#');
  const [actual, actualHash = ''] = splitAtSeparator(getRoute(url), '#');
  const params = matchPathAndQuery(expected, actual);
  const hashParams = expectedHash === undefined ? {} : matchPathAndQuery(expectedHash || '/', actualHash);
  return params && hashParams && { ...params, ...hashParams };
}

/** Returns a diagnostic if `pattern` is not a valid route pattern, and undefined otherwise. */
export function findRoutePatternError(pattern: string): Diagnostic | undefined {
  const createError = (cause: string, hint: string): Diagnostic => ({
    message: `${quoteText(pattern)} is not a valid route pattern: ${cause}`,
    hint,
  });
  const origin = ORIGIN_PATTERN.exec(pattern)?.[0] ?? '';
  const route = pattern.slice(origin.length);
  if (origin && (origin.includes('*') || !URL.canParse(origin)))
    return createError('the origin must be a literal URL', `To match any origin, write ${quoteText(route || '/')}.`);
  const correctedRoute = route.replace(REPEATED_PARAMETER_PATTERN, '*');
  if (correctedRoute !== route)
    return createError(
      'a parameter matches one segment and cannot be followed by * or +',
      `To match several segments, write ${quoteText(origin + correctedRoute)}.`,
    );
  const paths = splitAtSeparator(route, '#').map((part = '') => decodePath(splitAtSeparator(part, '?')[0]));
  const wildcardCount = Math.max(...paths.map((path) => path.match(/\*+/g)?.length ?? 0));
  if (wildcardCount > MAX_WILDCARD_COUNT)
    return createError(
      `it has ${wildcardCount} wildcards, and the limit is ${MAX_WILDCARD_COUNT}`,
      'One * matches several segments.',
    );
  return undefined;
}

/** Splits a `requestLine` such as `POST /api/customers`. An undefined `method` matches any method. */
export function parseRequestLine(requestLine: string): { method?: string; pattern: string } {
  const [, method, pattern = ''] = /^(?:([A-Za-z]+)\s+)?(.*)$/s.exec(requestLine.trim()) ?? [];
  return { method: method?.toUpperCase(), pattern };
}

export function matchesRequest(requestLine: string, actual: { method: string; url: string }): boolean {
  const { method = actual.method, pattern } = parseRequestLine(requestLine);
  return method === actual.method && matchRoute(pattern, actual.url) !== undefined;
}

function splitAtSeparator(text: string, separator: string): [string, string?] {
  const index = text.indexOf(separator);
  return index < 0 ? [text] : [text.slice(0, index), text.slice(index + 1)];
}

function matchPathAndQuery(pattern: string, actual: string): RouteParams | undefined {
  const [expectedPath, expectedQuery] = splitAtSeparator(pattern, '?');
  const [path, query] = splitAtSeparator(actual, '?');
  const params = expectedPath ? matchPath(expectedPath, path || '/') : {};
  if (!params) return undefined;
  const searchParams = new URLSearchParams(query);
  for (const [key, expectedValue] of new URLSearchParams(expectedQuery)) {
    const isWildcard = expectedValue === '*' || /^:\w+$/.test(expectedValue);
    const value = searchParams.getAll(key).find((candidate) => isWildcard || candidate === expectedValue);
    if (value === undefined) return undefined;
    if (isWildcard && expectedValue !== '*') params[expectedValue.slice(1)] = value;
  }
  return params;
}

function matchPath(pattern: string, path: string): RouteParams | undefined {
  const escapedPattern = decodePath(pattern)
    // Scenarios cannot use this syntax, but a manifest contains routes in the syntax of the app's router.
    .replace(REPEATED_PARAMETER_PATTERN, '*')
    .replace(/(.)\/$/, '$1')
    .replace(/[{}()[\]+?!\\]|(?<!\/):|:(?![A-Za-z_])/g, '\\$&')
    .replace(/\*+/g, '{*"*"}');
  const { regexp, keys } = pathToRegexp(escapedPattern, { sensitive: true, trailing: false });
  const decodedPath = decodePath(path);
  // The `trailing` option has no effect on a pattern that ends with a slash.
  const values = regexp.exec(decodedPath) ?? regexp.exec(decodedPath.replace(/\/$/, ''));
  if (!values) return undefined;
  const params = keys.flatMap(({ type, name }, index): [string, string][] => {
    const value = values[index + 1];
    return type === 'param' && value !== undefined ? [[name, value]] : [];
  });
  return params.some(([name, value]) => /^id$|Id$|_id$/.test(name) && isFormSegment(value))
    ? undefined
    : Object.fromEntries(params);
}

function decodePath(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    // A percent sign that starts no valid escape is treated as a literal.
    return path;
  }
}
