import { EnvironmentError } from '../../shared/diagnostics.ts';
import { formatDuration } from '../../shared/duration.ts';
import type { ModelAnswer, ModelRequest, Provider } from '../../shared/language-model.ts';
import { type OptionalPackageName, resolveOptionalPackage } from '../../shared/optional-packages.ts';
import { Secrets } from '../../shared/secrets.ts';
import { normalizeWhitespace, truncateText } from '../../shared/text.ts';

export const MAX_OUTPUT_TOKEN_COUNT = 8192;
const DEFAULT_TIMEOUT_MS = 120_000;

export interface ProviderConnectionOptions {
  apiKey?: string;
  /** The timeout of one model request, including retries. */
  timeoutMs?: number;
}

function describeHttpStatus(status: number | undefined): string {
  if (status === undefined) return 'could not be reached';
  if (status === 401 || status === 403) return `rejected the API key (${status})`;
  if (status === 429) return 'reported an exceeded rate limit or quota (429)';
  return status >= 500 ? `returned a server error (${status})` : `rejected the request (${status})`;
}

function getRootCauseMessage(error: unknown): string {
  return error instanceof Error ? (error.cause ? getRootCauseMessage(error.cause) : error.message) : String(error);
}

const sdkPackageByProvider = new WeakMap<Provider, OptionalPackageName | undefined>();

/** Throws an EnvironmentError if `provider` is a built-in provider whose SDK is not installed. */
export function assertSdkInstalled(provider: Provider): void {
  const sdkPackage = sdkPackageByProvider.get(provider);
  if (sdkPackage) resolveOptionalPackage(sdkPackage);
}

/**
 * Wraps `sendRequest` in a Provider that enforces `timeoutMs` and rethrows each failure as an EnvironmentError with
 * `apiKey` redacted. A missing `sdkPackage` fails the first request and not this call, because a configuration that
 * creates a provider must still replay saved plans.
 */
export function createBaseProvider(
  { name, sdkPackage }: { name: string; sdkPackage?: OptionalPackageName },
  { apiKey = '', timeoutMs = DEFAULT_TIMEOUT_MS }: ProviderConnectionOptions,
  sendRequest: (request: ModelRequest & { signal: AbortSignal }) => Promise<ModelAnswer>,
): Provider {
  const secrets = new Secrets();
  secrets.addSecret(apiKey);
  const provider: Provider = {
    async complete(request) {
      assertSdkInstalled(provider);
      const timeoutSignal = AbortSignal.timeout(timeoutMs);
      const signal = AbortSignal.any([timeoutSignal, ...(request.signal ? [request.signal] : [])]);
      try {
        signal.throwIfAborted();
        // An SDK ignores `signal` while it waits for a `retry-after` delay, so reject on abort here.
        return await new Promise<ModelAnswer>((resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason));
          sendRequest({ ...request, signal }).then(resolve, reject);
        });
      } catch (error) {
        request.signal?.throwIfAborted();
        const detail = truncateText(normalizeWhitespace(secrets.redactText(getRootCauseMessage(error))), 300);
        const reason = timeoutSignal.aborted
          ? `did not respond within ${formatDuration(timeoutMs)}`
          : `${describeHttpStatus((error as { status?: number }).status)}: ${detail}`;
        throw new EnvironmentError(`The model provider ${name} ${reason}`);
      }
    },
  };
  sdkPackageByProvider.set(provider, sdkPackage);
  return provider;
}
