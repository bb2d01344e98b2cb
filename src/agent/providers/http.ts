import * as z from 'zod';
import type { Provider } from '../../shared/language-model.ts';
import { createBaseProvider, type ProviderConnectionOptions } from './base-provider.ts';

const responseSchema = z.object({ text: z.string().nullish(), error: z.unknown().optional() });

/** POSTs `{ system, messages }` to `endpoint`, with `image` in vision mode, and expects `{ text }` or `{ error }`. */
export function createHttpProvider(
  options: Pick<ProviderConnectionOptions, 'timeoutMs'> & { endpoint: string; headers?: Record<string, string> },
): Provider {
  const { endpoint, headers } = options;
  const identity = { name: `at ${new URL(endpoint).origin}` };
  return createBaseProvider(identity, options, async ({ system, messages, image, signal }) => {
    const response = await fetch(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ system, messages, image }),
      signal,
    });
    const { text, error } = responseSchema.safeParse(await response.json().catch(() => null)).data ?? {};
    if (response.ok && !error && typeof text === 'string') return { text };
    const cause = error ?? (response.ok ? 'its response is neither { text } nor { error }' : response.statusText);
    throw Object.assign(new Error(typeof cause === 'string' ? cause : JSON.stringify(cause)), {
      status: response.status,
    });
  });
}
