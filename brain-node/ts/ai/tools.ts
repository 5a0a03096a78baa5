import type { Tool } from "ai" with { "resolution-mode": "import" };
import type { Store } from "../store.js";
import { blockFor, checkArguments, type MemoryScope, writerOf } from "./scope.js";

/** A type and not an interface, so that it passes for a `ToolSet`. */
export type MemoryTools = {
  searchMemory: Tool<{ query: string }, string>;
  saveMemory: Tool<{ text: string }, string>;
};

/** Tools that are bound to one user. What the model saves is `learned`, and never `told`. */
export function memoryTools(store: Store, scope: MemoryScope = {}): MemoryTools {
  checkArguments(store, scope);
  return {
    searchMemory: {
      description: "Looks up what is remembered of the user and of earlier conversations.",
      inputSchema: oneString(
        "query",
        'A question or some keywords. It may name a time, such as "last week".',
      ),
      execute: async ({ query }) =>
        (await blockFor(store, scope, query)) || "Nothing is remembered about that.",
    },
    saveMemory: {
      description: "Remembers a lasting fact or preference for later conversations.",
      inputSchema: oneString(
        "text",
        'One statement that stands alone, as the user would say it: "I live in Ghent".',
      ),
      async execute({ text }) {
        const saved = await store.remember(text, { ...writerOf(scope), layer: "learned" });
        if (saved.memory.review) return "Saved as unconfirmed, until the user reviews it.";
        return ["duplicate", "reinforced"].includes(saved.outcome) ? "Already known." : "Saved.";
      },
    },
  };
}

/** A Standard Schema for an object of one string, which the SDK takes in place of a Zod one. */
function oneString<Name extends string>(name: Name, description: string) {
  const schema = () => ({
    type: "object",
    properties: { [name]: { type: "string", description } },
    required: [name],
    additionalProperties: false,
  });
  const validate = (input: unknown) => {
    const value: unknown = Object(input)[name];
    return typeof value === "string"
      ? { value: { [name]: value } as Record<Name, string> }
      : { issues: [{ message: `${name} must be a string` }] };
  };
  const jsonSchema = { input: schema, output: schema };
  return { "~standard": { version: 1, vendor: "brain-memory", validate, jsonSchema } as const };
}
