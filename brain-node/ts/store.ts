/// <reference lib="esnext.disposable" preserve="true" />

import { BrainError, describe, invalid } from "./error.js";
import { Operations } from "./generated/operations.js";
import { addon, type NativeStore, type Outcome, unwrap } from "./native.js";
import { type OpenOptions, toPath, toSettings } from "./options.js";
import type { Parsed } from "./wire.js";

/**
 * A brain file. Calls run off the event loop, and those that overlap run in any order. Several
 * processes may have the same file open.
 */
export class Store extends Operations {
  /** The file's absolute path. */
  readonly path: string;
  /** Who the handle acts for, unless it is the file's owner. */
  readonly actor: string | null;
  readonly #native: NativeStore;
  /** Shared with the handles that are narrowed from this one. */
  readonly #running: Set<Promise<unknown>>;
  #closing: Promise<void> | undefined;

  private constructor(native: NativeStore, running = new Set<Promise<unknown>>()) {
    super();
    this.path = native.path;
    this.actor = native.actor;
    this.#native = native;
    this.#running = running;
  }

  /** Opens the file at `path`, creating it if there is none. */
  static async open(path: string | URL, options: OpenOptions = {}): Promise<Store> {
    let opening: Outcome<NativeStore>;
    try {
      opening = addon().open(toPath(path), toSettings(options));
    } catch (thrown) {
      throw thrown instanceof BrainError ? thrown : invalid(describe(thrown));
    }
    return new Store(unwrap(await opening));
  }

  /**
   * A handle on the same file that has only the rights of `person:NAME` or `agent:NAME`. It cannot
   * be made to act as anyone else, and closing it leaves the file open.
   */
  asActor(actor: string): Store {
    if (typeof actor !== "string") throw invalid("actor must be a string");
    return new Store(unwrap(this.#native.asActor(actor)), this.#running);
  }

  /**
   * Waits for the calls under way, then releases the file, its locks and the index in memory. The
   * next call reopens it.
   */
  async suspend(): Promise<void> {
    await Promise.allSettled(this.#running);
    unwrap(await this.#native.suspend());
  }

  /** Waits for the calls under way, then releases the file for good. Later calls fail. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#running).then(async () => {
      unwrap(await this.#native.close());
    });
    return this.#closing;
  }

  /** Closes the store at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected async call(operation: string, request: string): Promise<Parsed> {
    if (this.#closing) throw new BrainError("closed", "the store is closed");
    const outcome = this.#native.call(operation, request);
    this.#running.add(outcome);
    try {
      return JSON.parse(unwrap(await outcome));
    } finally {
      this.#running.delete(outcome);
    }
  }
}
