// A mock model server on loopback. It implements the documented HTTP provider, Anthropic and OpenAI formats.
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { servePages } from './project.ts';

// biome-ignore lint/suspicious/noExplicitAny: the request body type depends on the provider under test
export type RequestBody = any;
/** A plan object, raw response text, or a handler that writes the HTTP response. */
export type MockResponse = object | string | ((response: ServerResponse, body: RequestBody) => unknown);

export const createClickStep = (target: string, overrides = {}) => ({ type: 'click', target, ...overrides });
export const createFillStep = (target: string, value: unknown, overrides = {}) => ({
  type: 'fill',
  target,
  value,
  ...overrides,
});
export const createPlan = (...steps: object[]) => ({ narration: 'On it', steps });
export const createPartialPlan = (...steps: object[]) => ({ ...createPlan(...steps), more: true });

export function sendJson(response: ServerResponse, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' }).end(JSON.stringify(body));
}

export const createAnthropicMessage = (text: string, stop_reason = 'end_turn') => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  content: [{ type: 'text', text }],
  stop_reason,
  usage: { input_tokens: 100, output_tokens: 20 },
});

export const createChatCompletion = (
  content: string | null,
  finish_reason = 'stop',
  refusal: string | null = null,
) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion',
  choices: [{ index: 0, finish_reason, message: { role: 'assistant', content, refusal } }],
  usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
});

/**
 * Starts the mock server. A conversation uses the entry of `responsesByKey` whose key occurs in its first user message,
 * and receives one response per call. The last response repeats.
 */
export async function serveMockModel(responsesByKey: Record<string, MockResponse[]>) {
  const calls: { key: string; body: RequestBody; headers: Record<string, unknown> }[] = [];
  const { url } = await servePages({
    async '*'(request, response) {
      const body: RequestBody = await json(request);
      const firstMessage = JSON.stringify(body.messages.find(({ role }: RequestBody) => role === 'user').content).split(
        '<data>',
      )[0];
      const key = Object.keys(responsesByKey).find((candidateKey) => firstMessage?.includes(candidateKey)) ?? '';
      calls.push({ key, body, headers: request.headers });
      const mockResponses = responsesByKey[key] ?? ['No script'];
      const mockResponse =
        mockResponses[body.messages.filter(({ role }: RequestBody) => role === 'assistant').length] ??
        mockResponses.at(-1);
      if (typeof mockResponse === 'function') return mockResponse(response, body);
      const text = typeof mockResponse === 'string' ? mockResponse : JSON.stringify(mockResponse);
      if (request.url?.endsWith('/v1/messages')) return sendJson(response, createAnthropicMessage(text));
      sendJson(response, request.url?.endsWith('/chat/completions') ? createChatCompletion(text) : { text });
    },
  });
  const getCalls = (key: string) => calls.filter((call) => call.key === key);
  /** Returns the content of the last message of each call that matched `key`. */
  const getLastMessages = (key: string): string[] => getCalls(key).map(({ body }) => body.messages.at(-1).content);
  return { url, responsesByKey, calls, getCalls, getLastMessages };
}
