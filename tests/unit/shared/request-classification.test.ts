import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findEnvelopeError, listErrorMessages } from '../../../src/shared/error-envelopes.ts';
import {
  getPollKey,
  getRequestPattern,
  identifyRequest,
  isIgnoredRequest,
  isMutatingRequest,
} from '../../../src/shared/request-classification.ts';
import { convertToRegExp } from '../../../src/shared/settings.ts';
import { listCallIds, listReplyIds } from '../../../src/shared/socket-protocols.ts';

const API_URL = 'https://app.test/api';
const identifyPost = (body: unknown, url = API_URL) => identifyRequest('POST', url, JSON.stringify(body));

describe('identifyRequest', () => {
  test.each([
    [{ query: '{ issues { id } }' }, false],
    [{ query: '# mutation\nquery Issues($a: Int) { issues(filter: "} mutation") { id } }' }, false],
    [{ query: 'fragment F on Issue { id }\nmutation Close { close { ...F } }' }, true],
    [{ query: 'query A { a } mutation B { b }', operationName: 'A' }, false],
    [{ query: 'query A { a } mutation B { b }', operationName: 'B' }, true],
    [[{ query: '{ a }' }, { query: 'mutation { b }' }], true],
    [{ operationName: 'Persisted', extensions: {} }, true],
    [{ query: 'lamp', saveSearch: true }, true],
    [{ jsonrpc: '2.0', method: 'list', id: 1 }, true],
  ])('a POST of %j is mutating: %s', (body, isMutating) => {
    expect(isMutatingRequest(identifyPost(body))).toBe(isMutating);
  });

  test('the receiving request of SockJS is not mutating, unlike its sending request', () => {
    expect(isMutatingRequest(identifyPost('', `${API_URL}/123/abc/xhr_streaming?t=1`))).toBe(false);
    expect(isMutatingRequest(identifyPost('', `${API_URL}/123/abc/xhr_send?t=1`))).toBe(true);
  });

  test('a persisted operation has the identity of its repeat with the full query', () => {
    const call = { operationName: 'Save', variables: { id: 1 } };
    const { operation, argumentsHash } = identifyPost(call);
    expect(identifyPost({ ...call, query: 'mutation Save { save }' })).toMatchObject({ operation, argumentsHash });
    expect(identifyPost({ ...call, variables: { id: 2 } }).argumentsHash).not.toBe(argumentsHash);
  });

  test('no JSON body throws, and none makes a request without a query non-mutating', async () => {
    await fc.assert(
      fc.property(fc.jsonValue(), (value) => isMutatingRequest(identifyPost([value, { operationName: value }]))),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('request patterns', () => {
  test('a poll key ignores ids and parameter values, but not parameter names or operations', () => {
    const getKey = (path: string, operation?: string) =>
      getPollKey({ method: 'GET', url: API_URL + path, operation }, false);
    expect(getKey('/rooms/12/poll?since=1')).toBe(getKey('/rooms/9f8e7d6c5b/poll?since=2'));
    expect(new Set([getKey('/v1'), getKey('/v2'), getKey('/v1?watch=1'), getKey('/v1', 'Slow')]).size).toBe(4);
  });

  test('the pattern that a hint suggests ignores its request', async () => {
    await fc.assert(
      fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
        const request = { method: 'PUT', url: new URL(url).href };
        return isIgnoredRequest(request, [convertToRegExp(getRequestPattern(request))]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('findEnvelopeError', () => {
  const errors = [{ message: 'Locked' }];
  const rpcError = { code: -32603, message: 'Locked' };

  test.each([
    [{ errors }, 'GraphQL'],
    [{ errors, data: { close: null } }, 'GraphQL'],
    [[{ data: { a: 1 } }, { errors, data: null }], 'GraphQL'],
    [
      [
        { jsonrpc: '2.0', id: 1, result: 1 },
        { jsonrpc: '2.0', id: 2, error: rpcError },
      ],
      'JSON-RPC',
    ],
    [[{ error: { json: rpcError } }], 'tRPC'],
    [{ errors, data: { issue: { avatar: null } } }, undefined],
    [{ errors: [], data: null }, undefined],
    [{ id: 4, errors }, undefined],
    [{ jsonrpc: '2.0', id: 1, result: true, error: null }, undefined],
    [{ result: { data: { error: rpcError } } }, undefined],
  ])('%j is an error of %s', (body, protocol) => {
    const envelopeError = findEnvelopeError(JSON.stringify(body), 'application/json');
    expect(envelopeError).toEqual(protocol && expect.objectContaining({ protocol, messages: ['Locked'] }));
  });

  test('finds an error in a later line of a streamed batch', () => {
    const body = `{"0":[[0],[null,0,0]]}\n${JSON.stringify([0, 0, [[{ error: rpcError }]]])}\n`;
    expect(findEnvelopeError(body, 'application/json')?.protocol).toBe('tRPC');
  });

  test.each([
    ['1:E{"digest":"123"}', 'server action'],
    ['1:E{"digest":"NEXT_REDIRECT;push;/tasks"}', undefined],
    ['1:{"note":"1:E{ is text"}', undefined],
  ])('the server action row %s is an error of %s', (row, protocol) => {
    expect(findEnvelopeError(`0:{"a":"$@1"}\n${row}\n`, 'text/x-component')?.protocol).toBe(protocol);
  });

  test('a GraphQL error is a server error unless it stands for a 4xx status', () => {
    const isServerError = (error: object) =>
      findEnvelopeError(JSON.stringify({ errors: [error] }), 'json')?.isServerError;
    expect(isServerError({ message: 'Database is down' })).toBe(true);
    expect(isServerError({ message: 'No', extensions: { code: 'UNAUTHENTICATED' } })).toBe(false);
  });

  test('the messages of an error response exclude echoed values and HTML', () => {
    expect(listErrorMessages('{"title":"Call Kim","errors":[{"detail":"Too long"}]}')).toEqual(['Too long']);
    expect(listErrorMessages('<h1>Server Error</h1>')).toEqual([]);
  });
});

test.each([
  ['421["send","hi"]', '431[{"ok":true}]'],
  ['42/team,17["send"]', '42["push"]\x1e43/team,17[]'],
  ['40/team,', '40/team,{"sid":"a"}'],
  ['["4","9","lv:1","event",{}]', '["4","9","lv:1","phx_reply",{}]'],
])('the socket message %j is answered by %j', (call, reply) => {
  expect(listCallIds(call)).toHaveLength(1);
  expect(listReplyIds(reply)).toEqual(listCallIds(call));
});

test('a socket message without an acknowledgement id expects no reply', () => {
  expect(['42["typing"]', '3', '[null,"5","phoenix","heartbeat",{}]', '{"type":"ping"}'].flatMap(listCallIds)).toEqual(
    [],
  );
});
