import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const BRAIN = process.env.BRAIN_BINARY ?? here("../../../target/release/brain");
const REFERENCE = here("node_modules/@modelcontextprotocol/server-memory/dist/index.js");

/** A temporary folder, and the servers and commands that work in it. All end with the test. */
export function workspace(test) {
  const cwd = mkdtempSync(join(tmpdir(), "brain-mcp-"));
  const file = join(cwd, "test.brain");
  const env = {
    ...process.env,
    HOME: cwd,
    BRAIN_FILE: file,
    BRAIN_MODEL: "none",
    BRAIN_WORKER: "off",
    MEMORY_FILE_PATH: join(cwd, "memory.jsonl"),
  };
  const clients = [];
  test.after(async () => {
    await Promise.all(clients.map((client) => client.close()));
    rmSync(cwd, { recursive: true });
  });

  async function connect(command, args) {
    const client = new Client({ name: "test", version: "1" });
    clients.push(client);
    await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
    // The client checks each result against the schemas that it has been shown.
    await client.listTools();
    return client;
  }
  const run = (command, args) => execFileSync(command, args, { cwd, env, encoding: "utf8" });

  return {
    file,
    referenceFile: env.MEMORY_FILE_PATH,
    serve: (...flags) => connect(BRAIN, ["mcp", ...flags]),
    serveReference: () => connect(process.execPath, [REFERENCE]),
    brain: (...args) => run(BRAIN, args),
    python: (code, ...args) => run("python3", ["-c", code, ...args]),
  };
}
