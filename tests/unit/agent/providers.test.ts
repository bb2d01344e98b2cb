import { beforeEach, expect, test, vi } from 'vitest';
import { createProvider } from '../../../src/agent/providers/index.ts';
import { resolveOptionalPackage } from '../../../src/shared/optional-packages.ts';
import { Secrets } from '../../../src/shared/secrets.ts';

const MODEL_REQUEST = { system: '', messages: [], schema: {} };

function selectProvider(provider: unknown, planner?: string, secrets?: Secrets) {
  return createProvider({ planner: { provider } } as never, { planner, rootDir: import.meta.dirname }, secrets);
}

beforeEach(() => {
  for (const name of ['OPENAI_API_KEY', 'OPENAI_BASE_URL', 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL'])
    vi.stubEnv(name, undefined);
  return () => void vi.unstubAllEnvs().unstubAllGlobals();
});

test('a configured provider object is used, unless --planner overrides it', async () => {
  const provider = { complete: async () => ({ text: 'configured' }) };
  expect(selectProvider(provider)).toBe(provider);
  vi.stubGlobal('fetch', async (url: string) => Response.json({ text: url }));
  const endpoint = 'http://model.test/plan';
  expect(await selectProvider(provider, endpoint).complete(MODEL_REQUEST)).toEqual({ text: endpoint });
});

test.each([
  [undefined, 'UsageError', 'No planner model is configured'],
  ['other:model', 'UsageError', 'is not anthropic:MODEL'],
  ['openai:', 'UsageError', 'is not anthropic:MODEL'],
  ['openai:model', 'EnvironmentError', 'OPENAI_API_KEY is not set'],
  ['Anthropic:model', 'EnvironmentError', 'ANTHROPIC_API_KEY is not set'],
])('the planner %s throws a %s', (planner, name, message) => {
  expect(() => selectProvider(planner)).toThrow(
    expect.objectContaining({ name, message: expect.stringContaining(message) }),
  );
});

test('an OpenAI-compatible server needs no API key', () => {
  vi.stubEnv('OPENAI_BASE_URL', 'http://model.test/v1');
  expect(selectProvider('openai:model').complete).toBeTypeOf('function');
});

test('the API key is added to the secrets', () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'key-0123456789');
  const secrets = new Secrets();
  selectProvider('anthropic:model', undefined, secrets);
  expect(secrets.redactText('Sent key-0123456789')).toBe('Sent •••');
});

test('a missing SDK is an EnvironmentError that names the install command', () => {
  expect(() => resolveOptionalPackage('missing-sdk' as never)).toThrow(
    expect.objectContaining({
      name: 'EnvironmentError',
      message: expect.stringMatching(/npm install --save-dev missing-sdk$/),
    }),
  );
});
