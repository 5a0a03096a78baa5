// Opening, closing and exiting.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { Store } from "brain-memory";
import { newPath, newStore, runNode } from "./support/index.mjs";

test("close waits for the calls under way", async (context) => {
  const store = await newStore(context);
  const writes = Array.from({ length: 20 }, (_, number) => store.remember(`note ${number}`));
  await store.close();
  await Promise.all(writes);

  const reopened = await Store.open(pathToFileURL(store.path), { noModel: true });
  assert.equal((await reopened.stats()).memories, 20);
  await reopened.close();
});

test("a call after suspend reopens the file", async (context) => {
  const store = await newStore(context);
  const { memory } = await store.remember("I like tea");
  await store.suspend();
  assert.equal((await store.recall("tea")).hits[0].memory.id, memory.id);
});

test("a store that is left open, and is still embedding, lets Node exit", async () => {
  const program = `
    const { Store } = require("brain-memory");
    const alive = setInterval(() => {}, 1000);
    const embed = () => new Promise(() => { console.log("asked"); clearInterval(alive); });
    Store.open(process.argv[1], { embedder: { identity: "silent", embed }, onProgress() {} })
      .then((store) => (globalThis.store = store).remember("tea", { deferEmbedding: true }));
  `;
  assert.equal(await runNode("--eval", program, newPath()), "asked\n");
});

test("a worker thread can be ended in the middle of a call", async (context) => {
  const store = await newStore(context);
  const program = `
    const { parentPort, workerData: [entry, path] } = require("node:worker_threads");
    const embed = () => new Promise(() => parentPort.postMessage("asked"));
    import(entry)
      .then(({ Store }) => Store.open(path, { embedder: { identity: "silent", embed } }))
      .then((store) => store.remember("from the worker"));
  `;
  const workerData = [new URL("../dist/index.mjs", import.meta.url).href, store.path];
  const worker = new Worker(program, { eval: true, workerData });
  await once(worker, "message");
  await worker.terminate();
  assert.equal((await store.remember("I like tea")).outcome, "stored");
});

test("a narrowed handle cannot widen itself or close the file", async (context) => {
  const store = await newStore(context);
  const agent = store.asActor("agent:a");
  assert.deepEqual([agent.actor, store.actor], ["agent:a", null]);
  assert.throws(() => agent.asActor("person:mei"), { code: "denied" });
  assert.throws(() => store.asActor(7), { code: "invalid_input" });
  await agent.close();
  assert.equal((await store.stats()).memories, 0);
});
