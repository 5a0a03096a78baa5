// The package, as a user loads it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as imported from "brain-memory";
import { newStore, runNode } from "./support/index.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("import and require give the same classes", () => {
  assert.deepEqual({ ...imported }, { ...createRequire(import.meta.url)("brain-memory") });
});

test("the package has the workspace's version", () => {
  const [, version] = read("../../Cargo.toml").match(/^version = "(.+)"$/m);
  assert.equal(JSON.parse(read("../package.json")).version, version);
});

test("a metadata key called __proto__ is only a key", async (context) => {
  const store = await newStore(context);
  const metadata = JSON.parse('{"__proto__": {"admin": true}}');
  const { memory } = await store.remember("I like tea", { metadata });
  assert.deepEqual(Object.entries(memory.metadata), [["__proto__", { admin: true }]]);
});

test("the example recalls by meaning with the real model", async () => {
  assert.equal(await runNode("examples/quick-start.mjs"), read("../../scenarios/quick_start.txt"));
});
