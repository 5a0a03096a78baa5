// Answers lines as `brain call` does, through the typed methods. brain-py's test of sharing a file
// drives it.

import { createInterface } from "node:readline";
import { Store } from "brain-memory";
import { callByName } from "./index.mjs";

const store = await Store.open(process.argv[2]);
for await (const line of createInterface({ input: process.stdin })) {
  const { op, args } = JSON.parse(line);
  console.log(JSON.stringify({ ok: await callByName(store, op, args) }));
}
await store.close();
