import type { ChatCompletion, ChatCompletionMessageParam } from 'openai/resources';
import type { ModelAnswer, ModelRequest, Provider } from '../../shared/language-model.ts';
import { loadOptionalPackage } from '../../shared/optional-packages.ts';
import { createBaseProvider, MAX_OUTPUT_TOKEN_COUNT, type ProviderConnectionOptions } from './base-provider.ts';

/** `endpoint` is the full chat-completions URL, or the base before `/chat/completions`. A local server needs no key. */
export function createOpenAICompatibleProvider(
  options: ProviderConnectionOptions & { model: string; endpoint?: string },
): Provider {
  const { model, apiKey, endpoint } = options;
  let isJsonSchemaSupported = true;
  const identity = { name: `openai:${model}`, sdkPackage: 'openai' } as const;
  return createBaseProvider(identity, options, async (request) => {
    const { OpenAI, BadRequestError } = loadOptionalPackage<typeof import('openai')>(identity.sdkPackage);
    const client = new OpenAI({ apiKey: apiKey || 'none', baseURL: endpoint?.replace(/\/chat\/completions\/?$/, '') });
    const { schema, signal } = request;
    const requestCompletion = (): Promise<ChatCompletion> =>
      client.chat.completions.create(
        {
          model,
          messages: convertMessages(request),
          max_completion_tokens: MAX_OUTPUT_TOKEN_COUNT,
          response_format: isJsonSchemaSupported
            ? { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } }
            : { type: 'json_object' },
        },
        { signal },
      );
    const completion = await requestCompletion().catch((error) => {
      // Some OpenAI-compatible servers support only the `json_object` response format.
      const isFormatRejected = error instanceof BadRequestError && /response_format|json_schema/.test(error.message);
      if (!isFormatRejected || !isJsonSchemaSupported) throw error;
      isJsonSchemaSupported = false;
      return requestCompletion();
    });
    return parseCompletion(completion);
  });
}

function convertMessages({ system, messages, image }: ModelRequest): ChatCompletionMessageParam[] {
  const imagePart = { type: 'image_url', image_url: { url: `data:image/png;base64,${image}` } } as const;
  const chatMessages = messages.map(
    (message, index): ChatCompletionMessageParam =>
      image && index === messages.length - 1
        ? { role: 'user', content: [imagePart, { type: 'text', text: message.content }] }
        : message,
  );
  return [{ role: 'system', content: system }, ...chatMessages];
}

function parseCompletion({ choices, usage }: ChatCompletion): ModelAnswer {
  if (!choices?.[0]) throw new Error('its response is not a chat completion');
  const { message, finish_reason: reason } = choices[0];
  const isRefused = Boolean(message.refusal) || reason === 'content_filter';
  return {
    text: message.content ?? message.refusal ?? '',
    tokens: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
    stopped: isRefused ? 'refused' : reason === 'length' ? 'cut-off' : undefined,
  };
}
