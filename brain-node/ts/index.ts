export type { ChatEndpoint, ChatMessage, ChatModel } from "./chat.js";
export type { Embedder, Vector } from "./embedder.js";
export { BrainError } from "./error.js";
export type * from "./generated/types.js";
export type { OpenOptions } from "./options.js";
export { Store } from "./store.js";
