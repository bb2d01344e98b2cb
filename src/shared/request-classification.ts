// Classifies requests. The injected script and the driver both use this module, so that they cannot disagree.
import { getRoute } from './route.ts';

export interface RequestIdentity {
  method: string;
  url: string;
  /** True if the request only reads data although its method is a mutating one. */
  isQuery?: boolean;
  /** Names the operation of an endpoint that serves several: a GraphQL operation, an RPC method or a server action. */
  operation?: string;
  /** Equal for two requests that have the same arguments. */
  argumentsHash?: number;
}

/** Protocols that receive messages through a POST request. */
const POST_RECEIVE_PATTERNS = {
  SockJS: /\/\d+\/[\w-]+\/xhr(_streaming)?(\?|$)/,
  CometD: /\/cometd\/connect\b/,
  Firestore: /\/Listen\/channel\b/,
};
const GRAPHQL_IGNORED_TOKEN_PATTERN = /"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|#.*/g;
const GRAPHQL_OPERATION_PATTERN = /(?:^|\})\s*(?:(query|mutation|subscription)\b\s*(\w*)|(?=\{))/g;
/** A path segment that identifies a record: a number, or a long token with a digit. */
const ID_SEGMENT_PATTERN = /(?<=\/)(?:\d+|(?=[^/]*\d)[^/.]{8,})(?=\/|$)/g;
const LOGIN_PATH_PATTERN =
  /\/(log[-_]?(in|on)|sign[-_]?(in|on)|wp-login|sso|auth(orize|enticate)?|sessions?\/new)(\.\w+)?(\/|$)/i;

export function hasMutatingMethod({ method }: { method: string }): boolean {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

export function isMutatingRequest(request: Pick<RequestIdentity, 'method' | 'isQuery'>): boolean {
  return hasMutatingMethod(request) && !request.isQuery;
}

/** `serverActionId` is the value of the `Next-Action` header, with which a server action is posted to the page's URL. */
export function identifyRequest(method: string, url: string, body = '', serverActionId?: string): RequestIdentity {
  const calls = parseCalls(body);
  const isReceiveRequest = Object.values(POST_RECEIVE_PATTERNS).some((pattern) => pattern.test(url));
  return {
    method,
    url,
    isQuery: isReceiveRequest || (calls.length > 0 && calls.every(({ isQuery }) => isQuery)) || undefined,
    operation: serverActionId ?? (calls.map(({ name }) => name).join() || undefined),
    argumentsHash: computeHash(calls.length > 0 ? JSON.stringify(calls.map(({ args }) => args)) : body),
  };
}

/** Returns a key that is equal for requests to the same resource and operation, whatever their arguments. */
export function getEndpointKey({ method, url, operation = '' }: RequestIdentity): string {
  return `${method} ${url.replace(/[?#].*/s, '')} ${operation}`;
}

/** Returns the method and path of `request`, with `*` for each record id, in the syntax of `ignore.requests`. */
export function getRequestPattern({ method, url }: RequestIdentity): string {
  return `${method} ${new URL(url).pathname.replace(ID_SEGMENT_PATTERN, '*')}`;
}

/**
 * Returns the key under which a long poll is remembered. It includes the operation, the parameter names and
 * `isActionMutation`, because they distinguish a poll from the ordinary requests to the same path.
 */
export function getPollKey(request: RequestIdentity, isActionMutation: boolean): string {
  const { origin, searchParams } = new URL(request.url);
  const parameterNames = [...searchParams.keys()].sort();
  return JSON.stringify([origin, getRequestPattern(request), request.operation, parameterNames, isActionMutation]);
}

export function formatRequestLine({ method, url, operation }: RequestIdentity): string {
  return `${method} ${getRoute(url)}${operation ? ` (${operation})` : ''}`;
}

/** True if one of `patterns`, from `ignore.requests`, matches `request`. */
export function isIgnoredRequest({ method, url }: RequestIdentity, patterns: RegExp[]): boolean {
  return patterns.some((pattern) => [url, getRoute(url)].some((target) => `${method} ${target}`.search(pattern) >= 0));
}

export function isLoginUrl(url: string): boolean {
  const { pathname, hash } = new URL(url);
  return LOGIN_PATH_PATTERN.test(pathname) || LOGIN_PATH_PATTERN.test(hash.replace(/\?.*/s, ''));
}

interface RemoteCall {
  name: string;
  isQuery: boolean;
  args: unknown;
}

/** Returns the GraphQL or JSON-RPC calls in `body`, or none if it contains anything else. */
function parseCalls(body: string): RemoteCall[] {
  if (/^\s*query\b[^=&]*\{/.test(body)) return [{ name: '', isQuery: true, args: body }];
  if (!/"(query|operationName|jsonrpc)"/.test(body)) return [];
  try {
    const calls = [JSON.parse(body)].flat().map(parseCall);
    return calls.every((call) => call !== undefined) ? calls : [];
  } catch {
    return [];
  }
}

function parseCall(fields: Record<string, unknown>): RemoteCall | undefined {
  const { jsonrpc, method, params, query, operationName, variables } = fields;
  if (jsonrpc) return { name: String(method), isQuery: false, args: params };
  const name = typeof operationName === 'string' ? operationName : '';
  // The type of a persisted operation is unknown, so it counts as mutating.
  if (typeof query !== 'string') return name ? { name, isQuery: false, args: variables } : undefined;
  const operations = [...query.replace(GRAPHQL_IGNORED_TOKEN_PATTERN, '').matchAll(GRAPHQL_OPERATION_PATTERN)];
  const operation = operations.find((match) => match[2] === name) ?? operations[0];
  if (!operation || !query.includes('{')) return undefined;
  const [, type, declaredName] = operation;
  return {
    name: name || declaredName || (/\{\s*(\w+)/.exec(query)?.[1] ?? ''),
    isQuery: type !== 'mutation',
    args: name ? variables : [query, variables],
  };
}

/** A 32-bit FNV-1a hash, so that a body that contains secrets need not leave the page. */
function computeHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
