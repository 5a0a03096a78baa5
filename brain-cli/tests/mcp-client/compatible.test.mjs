// The same calls go to the reference memory server and to `brain mcp --compat`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { workspace } from "./support.mjs";

const GRAPH = { uri: "memory://knowledge-graph" };

const NAMES = [
  "Ada",
  "ada",
  "Ada Lovelace",
  "京都",
  "Locker 214",
  "Locker 215",
  " ",
  "",
  "Dr. İnce",
];
const TYPES = ["person", "Place", "medication", ""];
const VERBS = ["works_at", "works at", "lives in", "owes money to", ""];
// Each would be merged, replaced, held back or timed out if it were an ordinary memory.
const FACTS = [
  "Lives in Porto",
  "Lives in Ghent",
  "lives in ghent.",
  "No longer lives in Porto",
  "Was diagnosed with asthma",
  "Remind her to take warfarin",
  "Earns a salary of 90,000 euros",
  "Needs to call the bank by tomorrow",
  "Called the bank",
  "Will move to Turku in 2091",
  "Worked at Fernway until 2019",
  "Always answer in French",
  'Says "hi"\n\ton two lines \\ 🐝\u0007',
  "  padded  ",
  "",
];

async function both(t) {
  const { serve, serveReference } = workspace(t);
  const clients = await Promise.all([serve("--compat"), serveReference()]);
  const same = async (ask, label) => {
    const [ours, theirs] = await Promise.all(clients.map(ask));
    assert.deepEqual(ours, theirs, label);
    return ours;
  };
  const call = (name, args) =>
    same((it) => it.callTool({ name, arguments: args }), `${name} ${JSON.stringify(args)}`);
  return { clients, same, call };
}

/** The descriptions are our own, and no tool runs as a task. */
const shape = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, part) =>
      ["description", "execution"].includes(key) ? undefined : part,
    ),
  );

function randomCalls(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const pick = (list) => list[below(list.length)];
  const some = (make) => Array.from({ length: below(4) }, make);
  const name = () => pick(NAMES);
  const facts = () => some(() => pick(FACTS));
  const relations = () => some(() => ({ from: name(), to: name(), relationType: pick(VERBS) }));
  const entity = (name) => ({ name, entityType: pick(TYPES), observations: facts() });
  const calls = {
    create_entities: () => ({ entities: [...new Set(some(name))].map(entity) }),
    create_relations: () => ({ relations: relations() }),
    add_observations: () => ({
      observations: some(() => ({ entityName: name(), contents: facts() })),
    }),
    delete_entities: () => ({ entityNames: some(name).slice(1) }),
    delete_observations: () => ({
      deletions: some(() => ({ entityName: name(), observations: facts() })),
    }),
    delete_relations: () => ({ relations: [...relations(), ...relations()] }),
    read_graph: () => ({}),
    search_nodes: () => ({ query: pick([...NAMES, "GHENT", "place", "i̇", "warfarin", "s in"]) }),
    open_nodes: () => ({ names: some(name) }),
  };
  return () => {
    const tool = pick(Object.keys(calls));
    return [tool, calls[tool]()];
  };
}

test("the tools and the resource are declared alike", async (t) => {
  const { same } = await both(t);
  await same((it) => it.getServerVersion().name);
  await same((it) => it.getServerCapabilities().resources.subscribe);
  assert.equal((await same(async (it) => shape(await it.listTools()))).tools.length, 9);
  await same(async (it) => shape(await it.listResources()));
  await same((it) => it.listResourceTemplates());
});

for (const seed of [1, 20_011, 777_773]) {
  test(`random calls give the same results (seed ${seed})`, async (t) => {
    const { same, call } = await both(t);
    const next = randomCalls(seed);
    for (let count = 0; count < 200; count++) await call(...next());
    const { contents } = await same((it) => it.readResource(GRAPH));
    assert.ok(JSON.parse(contents[0].text).relations.length > 0);
  });
}

test("awkward facts outlast maintenance, and can be deleted", async (t) => {
  const { serve, brain } = workspace(t);
  const client = await serve("--compat");
  const observations = ["Stopped taking warfarin", "Is allergic to penicillin", ...FACTS];
  const entities = NAMES.map((name) => ({ name, entityType: "person", observations }));
  await client.callTool({ name: "create_entities", arguments: { entities } });
  brain("maintain");
  const deletion = { name: "delete_entities", arguments: { entityNames: ["Ada"] } };
  assert.equal((await client.callTool(deletion)).structuredContent.success, true);
  const { structuredContent } = await client.callTool({ name: "read_graph", arguments: {} });
  const others = entities.filter(({ name }) => name !== "Ada");
  assert.deepEqual(structuredContent, { entities: others, relations: [] });
});

test("faults are reported alike", async (t) => {
  const { same, call } = await both(t);
  const missing = { observations: [{ entityName: "Nobody", contents: ["x"] }] };
  assert.ok((await call("add_observations", missing)).isError);
  assert.ok((await call("no_such_tool", {})).isError);
  await call("create_entities", {
    entities: [{ name: "A", entityType: "b", observations: [], x: 1 }],
  });
  await same((it) => it.readResource({ uri: "memory://other" }).catch((error) => error.message));

  // After this lead-in each gives its own validator's words.
  const lead = await same(async (it) => {
    const { isError, content } = await it.callTool({ name: "open_nodes", arguments: { names: 1 } });
    return isError && content[0].text.match(/^.*?open_nodes: /)[0];
  });
  assert.match(lead, /Input validation error/);
});

test("only a subscriber hears of changes", async (t) => {
  const { same, call, clients } = await both(t);
  const heard = clients.map((client) => {
    const uris = [];
    client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => {
      uris.push(params.uri);
    });
    return uris;
  });
  const change = () => call("delete_entities", { entityNames: ["A"] });
  await change();
  await same((it) => it.subscribeResource(GRAPH));
  await change();
  await call("read_graph", {});
  await same((it) => it.unsubscribeResource(GRAPH));
  await change();
  assert.deepEqual(heard, [[GRAPH.uri], [GRAPH.uri]]);
});
