// Node's side of `cargo xtask overhead`.

import { createInterface } from "node:readline";
import { Store } from "brain-memory";

const store = await Store.open(process.env.BRAIN_FILE);
console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [mode, ...queries] = line.split("\t");
  const times = [];
  for (const query of queries) {
    const start = process.hrtime.bigint();
    const recalled = await store.recall(query, { mode });
    times.push(process.hrtime.bigint() - start);
    if (recalled.mode !== mode) throw new Error(`the recall was not ${mode}: ${recalled.notices}`);
  }
  console.log(times.join(" "));
}
await store.close();
