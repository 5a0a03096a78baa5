import { describe, invalid } from "./error.js";
import type { NativeChatModel } from "./native.js";
import { isObject, unknownName } from "./wire.js";

/** One message for a chat model. */
export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

/** A language model that proposes facts, summaries and profiles during `maintain`. */
export interface ChatModel {
  /** Names the model. It is recorded with what the model proposed. */
  readonly name: string;
  /** The assistant's next message. */
  complete(messages: ChatMessage[], maxTokens: number): string | PromiseLike<string>;
}

/** A server with OpenAI's chat completions API, such as Ollama or llama.cpp. */
export interface ChatEndpoint {
  /** What comes before `/chat/completions`, such as `http://localhost:11434/v1`. */
  baseUrl: string | URL;
  /** The model's name on the server. */
  model: string;
  /** Sent as a bearer token. */
  apiKey?: string | undefined;
  /** How long one attempt may take. The default is 60,000. */
  timeoutMs?: number | undefined;
}

export function adaptChatModel(model: ChatModel): NativeChatModel {
  if (typeof model.name !== "string" || typeof model.complete !== "function") {
    throw invalid("a chat model needs a string `name` and a `complete` method");
  }
  return {
    name: model.name,
    async complete(messages, maxTokens, reply) {
      try {
        const text = await model.complete(messages, maxTokens);
        if (typeof text !== "string") throw new TypeError("it did not return a string");
        reply.resolve(text);
      } catch (thrown) {
        reply.reject(describe(thrown));
      }
    },
  };
}

const ENDPOINT_FIELDS = ["baseUrl", "model", "apiKey", "timeoutMs"];

export function adaptEndpoint(endpoint: ChatEndpoint): object {
  if (!isObject(endpoint)) throw invalid("chatEndpoint must be an object");
  const stray = Object.keys(endpoint).find((name) => !ENDPOINT_FIELDS.includes(name));
  if (stray !== undefined) throw unknownName(stray, ENDPOINT_FIELDS);
  const { baseUrl } = endpoint;
  return { ...endpoint, baseUrl: baseUrl instanceof URL ? baseUrl.href : baseUrl };
}
