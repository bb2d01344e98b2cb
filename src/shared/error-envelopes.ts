// Reads the errors in response bodies, including those that a protocol reports with a 2xx status.

export interface EnvelopeError {
  /** The protocol's name, for messages. */
  protocol: string;
  messages: string[];
  /** True if the error is the protocol's equivalent of a 5xx status. */
  isServerError?: boolean;
}

/** The content types in which a 2xx response can contain an error envelope. NDJSON is excluded, because it may never end. */
export const ENVELOPE_CONTENT_TYPE_PATTERN = /[/+]json|text\/x-component/;

/** Next.js implements these control-flow features with error rows. */
const CONTROL_FLOW_DIGEST_PATTERN = /NEXT_REDIRECT|BAILOUT_TO_CLIENT_SIDE_RENDERING/;
/** GraphQL has no statuses. These codes and messages are the equivalents of 4xx. */
const CLIENT_ERROR_PATTERN =
  /authenticat|authori[sz]|forbidden|permission|denied|not.?found|bad.user.input|(log|sign)(ged|ed)?.in/i;
const MESSAGE_KEYS = ['message', 'error', 'errors', 'detail', 'error_description', 'errorMessage'];
/** tRPC's streamed batches nest a result this deep in arrays. */
const MAX_NESTING_DEPTH = 6;

/** Returns the standard error envelope in `body`, which is JSON, JSON Lines or a React Server Components stream. */
export function findEnvelopeError(body: string, contentType: string): EnvelopeError | undefined {
  if (contentType.includes('text/x-component')) return findServerActionError(body);
  if (!/"errors?"/.test(body)) return undefined;
  const wholeValue = parseJson(body);
  return findErrorInValue(wholeValue ?? body.split('\n').map(parseJson), 0);
}

/** Returns the human-readable messages in the `body` of an error response. */
export function listErrorMessages(body: string): string[] {
  const value = parseJson(body);
  if (value !== undefined) return collectMessages(value, 0);
  return body.trim() === '' || body.includes('<') ? [] : [body.trim()];
}

function findServerActionError(body: string): EnvelopeError | undefined {
  const errorRow = [...body.matchAll(/^[0-9a-f]+:E(\{.*)/gm)].find(([row]) => !CONTROL_FLOW_DIGEST_PATTERN.test(row));
  return errorRow && { protocol: 'server action', messages: listErrorMessages(errorRow[1] ?? '') };
}

function findErrorInValue(value: unknown, depth: number): EnvelopeError | undefined {
  if (typeof value !== 'object' || value === null || depth > MAX_NESTING_DEPTH) return undefined;
  if (Array.isArray(value))
    return value
      .values()
      .map((item) => findErrorInValue(item, depth + 1))
      .find(Boolean);
  const { errors, data, error, jsonrpc, json } = Object(value);
  const hasOnlyKeys = (...keys: string[]): boolean => Object.keys(value).every((key) => keys.includes(key));
  // superjson, which tRPC uses, wraps each value in `json`.
  if (json && hasOnlyKeys('json', 'meta')) return findErrorInValue(json, depth + 1);
  const hasNoData = Object.values(data ?? {}).every((field) => field === null);
  if (Array.isArray(errors) && errors.length > 0 && hasNoData && hasOnlyKeys('errors', 'data', 'extensions')) {
    const isServerError = !errors.every((item) =>
      CLIENT_ERROR_PATTERN.test(`${item?.extensions?.code} ${item?.message}`),
    );
    return { protocol: 'GraphQL', messages: collectMessages(errors, 0), isServerError };
  }
  const rpcError = error?.json ?? error;
  const isRpcError = jsonrpc
    ? Boolean(rpcError)
    : typeof rpcError?.code === 'number' && hasOnlyKeys('error', 'id', 'result');
  return isRpcError ? { protocol: jsonrpc ? 'JSON-RPC' : 'tRPC', messages: collectMessages(rpcError, 0) } : undefined;
}

function collectMessages(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return value ? [value] : [];
  if (typeof value !== 'object' || value === null || depth > MAX_NESTING_DEPTH) return [];
  const children = Array.isArray(value) ? value : MESSAGE_KEYS.map((key) => Reflect.get(value, key));
  return children.flatMap((child) => collectMessages(child, depth + 1));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
