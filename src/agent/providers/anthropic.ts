import type { ModelAnswer, Provider } from '../../shared/language-model.ts';
import { loadOptionalPackage } from '../../shared/optional-packages.ts';
import { createBaseProvider, MAX_OUTPUT_TOKEN_COUNT, type ProviderConnectionOptions } from './base-provider.ts';

const STOP_REASONS: Record<string, ModelAnswer['stopped']> = {
  refusal: 'refused',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  schema_enforcement_failed: 'cut-off',
};

export function createAnthropicProvider(
  options: ProviderConnectionOptions & { model: string; apiKey: string; baseURL?: string },
): Provider {
  const { model, apiKey, baseURL } = options;
  const identity = { name: `anthropic:${model}`, sdkPackage: '@anthropic-ai/sdk' } as const;
  return createBaseProvider(identity, options, async ({ system, messages, schema, image, signal }) => {
    const { Anthropic } = loadOptionalPackage<typeof import('@anthropic-ai/sdk')>(identity.sdkPackage);
    const imageBlock =
      image && ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data: image } } as const);
    const { content, usage, stop_reason } = await new Anthropic({ apiKey, baseURL, authToken: null }).messages.create(
      {
        model,
        system,
        max_tokens: MAX_OUTPUT_TOKEN_COUNT,
        messages: messages.map(({ role, content: text }, index) => ({
          role,
          content: imageBlock && index === messages.length - 1 ? [imageBlock, { type: 'text', text }] : text,
        })),
        output_config: { format: { type: 'json_schema', schema } },
      },
      { signal },
    );
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      tokens: { input: usage.input_tokens, output: usage.output_tokens },
      stopped: STOP_REASONS[stop_reason ?? ''],
    };
  });
}
