import type { ModelMessage, Provider } from '../../shared/language-model.ts';
import { formatCount, truncateText } from '../../shared/text.ts';
import { createPlanFailure, PLAN_JSON_SCHEMA, type Plan, parsePlanResponse } from './plan-schema.ts';

const CHARACTERS_PER_TOKEN = 4;
const MAX_STORED_RESPONSE_LENGTH = 8000;

/** The message history and token usage of the model requests for one goal. */
export class Conversation {
  callCount = 0;
  /** Reported by the provider, or estimated from the text length if it reports none. */
  tokenCount = 0;
  private isTokenCountEstimated = false;
  private readonly messages: ModelMessage[] = [];

  constructor(
    private readonly provider: Provider,
    private readonly systemPrompt: string,
  ) {}

  /** Returns a lower-bound estimate of `tokenCount` after `content` is sent. */
  estimateTotalTokens(content: string): number {
    return this.tokenCount + this.estimateRequestTokens(content);
  }

  /** Sends `content` and parses the response. Throws a `plan-failed` StepFailure if it is not a valid plan. */
  async requestPlan(content: string, signal?: AbortSignal): Promise<Plan> {
    const { systemPrompt, messages } = this;
    messages.push({ role: 'user', content });
    const { text, tokens, stopped } = await this.provider.complete({
      system: systemPrompt,
      messages: [...messages],
      schema: PLAN_JSON_SCHEMA,
      signal,
    });
    this.callCount++;
    this.tokenCount += tokens ? tokens.input + tokens.output : this.estimateRequestTokens(text);
    this.isTokenCountEstimated ||= !tokens;
    messages.push({
      role: 'assistant',
      content: truncateText(text.trim(), MAX_STORED_RESPONSE_LENGTH) || '(empty response)',
    });
    if (stopped)
      throw createPlanFailure(stopped === 'refused' ? 'The model refused the request' : 'The response was truncated');
    return parsePlanResponse(text);
  }

  get usageSummary(): string {
    return `${formatCount(this.callCount, 'call')}, ${this.isTokenCountEstimated ? 'about ' : ''}${formatCount(this.tokenCount, 'token')}`;
  }

  private estimateRequestTokens(additionalText: string): number {
    const texts = [this.systemPrompt, ...this.messages.map(({ content }) => content), additionalText];
    return Math.ceil(texts.join('').length / CHARACTERS_PER_TOKEN);
  }
}
