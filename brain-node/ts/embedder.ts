import { describe, invalid } from "./error.js";
import type { NativeEmbedder, Reply } from "./native.js";

/** An array or a typed array. It need not be normalised. */
export type Vector = ArrayLike<number>;

/**
 * Turns texts into vectors, in place of the built-in model. If it throws or rejects, the call that
 * needed it fails with the code `model`.
 */
export interface Embedder {
  /** Names the model and its version. When it changes, a brain is embedded again. */
  readonly identity: string;
  /** One vector per text, in order and all of one length. */
  embed(texts: string[]): readonly Vector[] | PromiseLike<readonly Vector[]>;
  /** The vector for a query, for models that treat queries differently. */
  embedQuery?(query: string): Vector | PromiseLike<Vector>;
}

export function adapt(embedder: Embedder): NativeEmbedder {
  if (typeof embedder.identity !== "string" || typeof embedder.embed !== "function") {
    throw invalid("an embedder needs a string `identity` and an `embed` method");
  }
  return {
    identity: embedder.identity,
    embed: (texts, reply) => answer(reply, () => embedder.embed(texts)),
    embedQuery: (query, reply) =>
      answer(reply, async () =>
        embedder.embedQuery ? [await embedder.embedQuery(query)] : embedder.embed([query]),
      ),
  };
}

async function answer(reply: Reply, embed: () => ReturnType<Embedder["embed"]>): Promise<void> {
  try {
    const vectors = await embed();
    if (!Array.isArray(vectors)) throw new TypeError("it did not return an array of vectors");
    reply.resolve(vectors.map((vector) => Float32Array.from(vector)));
  } catch (thrown) {
    reply.reject(describe(thrown));
  }
}
