import { readEnvironment } from '../../scenario/environment.ts';
import { EnvironmentError, UsageError } from '../../shared/diagnostics.ts';
import type { Provider } from '../../shared/language-model.ts';
import type { Secrets } from '../../shared/secrets.ts';
import type { Settings } from '../../shared/settings.ts';
import { createAnthropicProvider } from './anthropic.ts';
import { assertSdkInstalled } from './base-provider.ts';
import { createHttpProvider } from './http.ts';
import { createOpenAICompatibleProvider } from './openai.ts';

/**
 * Creates the provider specified by `--planner`, or else by `settings.planner.provider`, and adds its API key to
 * `secrets`. Throws an EnvironmentError if the key is not set or the provider's SDK is not installed.
 */
export function createProvider(
  settings: Settings,
  runOptions: { planner?: string; rootDir: string },
  secrets?: Secrets,
): Provider {
  const provider = selectProvider(settings, runOptions, secrets);
  assertSdkInstalled(provider);
  return provider;
}

function selectProvider(
  settings: Settings,
  runOptions: { planner?: string; rootDir: string },
  secrets?: Secrets,
): Provider {
  const { provider, timeout: timeoutMs } = settings.planner;
  const selectedProvider = runOptions.planner ?? provider ?? '';
  if (typeof selectedProvider !== 'string') return selectedProvider;
  if (/^https?:\/\//.test(selectedProvider) && URL.canParse(selectedProvider))
    return createHttpProvider({ endpoint: selectedProvider, timeoutMs });
  const [, vendor, model] = /^(anthropic|openai):(.+)$/i.exec(selectedProvider.trim()) ?? [];
  if (!vendor || !model) {
    throw new UsageError({
      message: selectedProvider
        ? 'The planner is not anthropic:MODEL, openai:MODEL or a URL'
        : 'No planner model is configured',
      hint: 'Pass --planner anthropic:MODEL, openai:MODEL or a URL, or set `planner` in cortexOptions.',
    });
  }
  const environment = readEnvironment(runOptions.rootDir);
  const prefix = vendor.toUpperCase();
  const [apiKey = '', baseURL] = [environment[`${prefix}_API_KEY`], environment[`${prefix}_BASE_URL`] || undefined];
  secrets?.addSecret(apiKey);
  if (prefix === 'OPENAI' && (apiKey || baseURL))
    return createOpenAICompatibleProvider({ model, apiKey, endpoint: baseURL, timeoutMs });
  if (apiKey) return createAnthropicProvider({ model, apiKey, baseURL, timeoutMs });
  throw new EnvironmentError(`${prefix}_API_KEY is not set. Set it in the environment or in a .env file.`);
}
