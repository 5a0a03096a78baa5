import type { LanguageModelMiddleware } from "ai" with { "resolution-mode": "import" };
import { describe } from "../error.js";
import type { Store } from "../store.js";
import { blockFor, checkArguments, type MemoryScope, writerOf } from "./scope.js";

type Call = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0];
type Prompt = Call["params"]["prompt"];

/** The parts of a result, and those of a stream, as far as they are read here. */
interface Part {
  type: string;
  text?: string;
  delta?: string;
  providerExecuted?: boolean | undefined;
}

export interface MiddlewareOptions extends MemoryScope {
  /** The conversation that the exchanges belong to. */
  session?: string | undefined;
  /** Whether to store the exchanges. The default is yes. */
  capture?: boolean | undefined;
  /**
   * Takes a failure to read or write memory, after which the model's call goes on unless this
   * throws. The default emits a process warning.
   */
  onError?: ((error: unknown) => void) | undefined;
}

/** Puts what bears on the user's message in the prompt, and stores each exchange once. */
export function memoryMiddleware(
  store: Store,
  options: MiddlewareOptions = {},
): LanguageModelMiddleware {
  checkArguments(store, options, "session", "capture", "onError");
  const { session, capture = true, onError = warn } = options;

  /** A tool loop has many steps. The first has the user's words, and the last has the answer. */
  async function keep(prompt: Prompt, reply: Reply): Promise<void> {
    const { text, isFirstStep } = lastSaid(prompt);
    const [said, answer] = [isFirstStep ? text : "", reply.answer];
    if (!capture || !(said + answer).trim()) return;
    await store.encode(said, answer, { ...writerOf(options), session }).catch(onError);
  }

  return {
    specificationVersion: "v4",

    async transformParams({ params }) {
      const block = await blockFor(store, options, lastSaid(params.prompt).text).catch(onError);
      return block ? { ...params, prompt: withBlock(params.prompt, block) } : params;
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      const reply = new Reply();
      for (const part of result.content) reply.add(part);
      await keep(params.prompt, reply);
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const reply = new Reply();
      const stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            reply.add(part);
            // Whoever sees the end of the stream can then recall the exchange.
            if (part.type === "finish") await keep(params.prompt, reply);
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}

/** What the model sends in one step. */
class Reply {
  #text = "";
  #isAnswer = true;

  add(part: Part): void {
    if (part.type === "text") this.#text += part.text;
    if (part.type === "text-delta") this.#text += part.delta;
    if (part.type === "error" || (part.type === "tool-call" && !part.providerExecuted)) {
      this.#isAnswer = false;
    }
  }

  /** Words on the way to a tool, or before a failure, are no answer. */
  get answer(): string {
    return this.#isAnswer ? this.#text : "";
  }
}

/** The user's last message, which is never where the block is put. */
function lastSaid(prompt: Prompt): { text: string; isFirstStep: boolean } {
  const at = prompt.findLastIndex(({ role }) => role === "user");
  const message = prompt[at];
  const parts = message?.role === "user" ? message.content : [];
  return {
    text: parts
      .flatMap((part) => (part.type === "text" ? [part.text.toWellFormed()] : []))
      .join("\n"),
    isFirstStep: !prompt.slice(at + 1).some(({ role }) => role === "tool"),
  };
}

/** After the host's own system messages, so that a provider's cache of those still holds. */
function withBlock(prompt: Prompt, content: string): Prompt {
  const at = prompt.findIndex(({ role }) => role !== "system");
  return prompt.toSpliced(at < 0 ? prompt.length : at, 0, { role: "system", content });
}

function warn(error: unknown): void {
  process.emitWarning(
    `The model's call went on without memory: ${describe(error)}`,
    "BrainWarning",
  );
}
