// Runs scenarios/ through the typed methods. Its README gives the format.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { callByName, newStore } from "./support/index.mjs";

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const isObject = (value) => value?.constructor === Object;

/** Gives a value as Node has it: camelCase, with `Date`s, and with references replaced. */
function resolve(value, kept) {
  if (Array.isArray(value)) return value.map((item) => resolve(item, kept));
  if (isObject(value)) {
    const field = ([key, item]) => [camel(key), key === "metadata" ? item : resolve(item, kept)];
    return Object.fromEntries(Object.entries(value).map(field));
  }
  if (typeof value !== "string") return value;
  if (value.startsWith("$")) {
    const keys = camel(value.slice(1)).split(".");
    return keys.reduce((found, key) => found[key], kept);
  }
  return /^[\d-]{10}T[\d:.]+Z$/.test(value) ? new Date(value) : value;
}

function assertHolds(actual, expected, place) {
  if (Array.isArray(expected)) {
    assert.equal(actual.length, expected.length, `the length of ${place}`);
  } else if (!isObject(expected) || place.endsWith(".metadata")) {
    assert.deepEqual({ [place]: actual }, { [place]: expected });
    return;
  }
  for (const [key, item] of Object.entries(expected)) {
    assertHolds(actual[key], item, `${place}.${key}`);
  }
}

const folder = new URL("../../scenarios/", import.meta.url);
const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
assert.notEqual(files.length, 0);

for (const file of files) {
  const { about, steps } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
  test(about, async (context) => {
    const store = await newStore(context);
    const kept = { scratch: `${store.path}.scratch` };
    for (const [index, step] of steps.entries()) {
      const place = `${file} step ${index}`;
      const handle = step.as ? store.asActor(step.as) : store;
      const call = callByName(handle, camel(step.op), resolve(step.args, kept));
      if (step.error) {
        await assert.rejects(call, { code: step.error }, place);
        continue;
      }
      const answer = await call;
      assertHolds(answer, resolve(step.expect ?? {}, kept), place);
      if (step.name) kept[camel(step.name)] = answer;
    }
  });
}
