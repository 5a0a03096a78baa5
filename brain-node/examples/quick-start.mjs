// Remembers a fact, changes it, and recalls it by meaning.
// Run it with `node quick-start.mjs`. The first run downloads the model.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Store } from "brain-memory";

const folder = await mkdtemp(join(tmpdir(), "brain-"));
const store = await Store.open(join(folder, "agent.brain"), {
  onProgress: ({ task, done, total }) => process.stderr.write(`${task}: ${done} of ${total}\r`),
});

const spring = new Date("2024-03-01");
await store.remember("I build websites in React", { key: "stack", validFrom: spring });
await store.remember("I build websites in Svelte", { key: "stack" });
await store.ingest([
  { text: "We adopted a beagle called Miso", speaker: "user", session: "monday" },
]);

for (const question of ["Which frontend framework?", "Any pets?"]) {
  const { hits, mode } = await store.recall(question, { limit: 1 });
  console.log(`${question} ${hits[0].memory.text} (${mode})`);
}

const then = await store.recall("Which frontend framework?", { asOf: "2024-06-01", limit: 1 });
console.log(`In June 2024: ${then.hits[0].memory.text}`);

await store.close();
await rm(folder, { recursive: true });
