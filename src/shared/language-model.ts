export interface ModelMessage {
  role: 'user' | 'assistant';
  content: string;
}

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  /** The JSON Schema of the response: an object root, no additional properties, and every property required. */
  schema: Record<string, unknown>;
  /** A base64-encoded PNG that is attached to the last message. */
  image?: string;
  signal?: AbortSignal;
}

export interface ModelAnswer {
  text: string;
  /** Token usage, if the provider reports it. */
  tokens?: { input: number; output: number };
  /** The reason that `text` is incomplete. */
  stopped?: 'refused' | 'cut-off';
}

/** A language model client. `complete` rejects on a transport error, but not on an invalid response. */
export interface Provider {
  complete(request: ModelRequest): Promise<ModelAnswer>;
}

/** Returns a JSON Schema that requires all of `properties` and permits no others, as structured output requires. */
export function createStrictObjectSchema(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
