// Whatever goes wrong is a rejection with a code.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";
import { BrainError, Store } from "brain-memory";
import { letters, newPath, newStore } from "./support/index.mjs";

const INVALID = { name: "BrainError", code: "invalid_input" };

test("a bad argument is invalid input and stores nothing", async (context) => {
  const store = await newStore(context);
  const cycle = {};
  cycle.self = cycle;
  const calls = [
    [],
    [5],
    ["lone \ud800"],
    ["fine", "not options"],
    ["fine", null],
    ["fine", { kind: "gossip" }],
    ["fine", { tags: "not a list" }],
    ["fine", { confidence: Number.NaN }],
    ["fine", { validFrom: new Date("soon") }],
    ["fine", { valid_from: new Date() }],
    ["fine", { toString: 1 }],
    ["fine", { evidence: [{ identifier: "x" }] }],
    ["fine", { metadata: { x: [Number.POSITIVE_INFINITY] } }],
    ["fine", { metadata: { x: 1n } }],
    ["fine", { metadata: { x: () => 1 } }],
    ["fine", { metadata: new Map([["x", 1]]) }],
    ["fine", { metadata: { "\udfff": 1 } }],
    ["fine", { metadata: cycle }],
  ];
  for (const args of calls) await assert.rejects(store.remember(...args), INVALID, inspect(args));
  assert.equal((await store.stats()).memories, 0);
});

test("a bad option is invalid input and creates nothing", async () => {
  const path = newPath();
  const mistakes = [
    { threads: -1 },
    { cacheBytes: "lots" },
    { busyTimeoutMs: Number.NaN },
    { timeZone: "Nowhere/Land" },
    { modelFolder: 5 },
    { embedder: () => [] },
    { embedder: letters, noModel: true },
    { onProgress: "log" },
    { no_model: true },
  ];
  for (const options of mistakes) {
    await assert.rejects(Store.open(path, options), INVALID, inspect(options));
  }
  await assert.rejects(Store.open(), INVALID);
  await assert.rejects(Store.open(`${path}\ud800`), INVALID);
  assert.equal(existsSync(path), false);
});

test("an error's stack leads to the caller", async (context) => {
  const store = await newStore(context);
  const error = await (async function myOwnFunction() {
    await store.get("nothing");
  })().catch((thrown) => thrown);
  assert.ok(error instanceof BrainError && error instanceof Error);
  assert.equal(error.code, "not_found");
  assert.match(error.stack, /myOwnFunction/);
});

test("a closed store says so", async (context) => {
  const store = await newStore(context);
  await store[Symbol.asyncDispose]();
  await assert.rejects(store.recall("tea"), { code: "closed" });
});

test("a file that is not a brain is refused and left alone", async () => {
  const path = newPath();
  writeFileSync(path, "a shopping list");
  await assert.rejects(Store.open(path), { code: "corrupt" });
  assert.equal(readFileSync(path, "utf8"), "a shopping list");
});

test("damage that makes the storage engine panic is an error", async (context) => {
  const store = await newStore(context);
  await store.remember("I like tea");
  await store.suspend();
  writeFileSync(store.path, readFileSync(store.path).fill(0xa5, 4096));
  await assert.rejects(store.recall("tea"), BrainError);
});
