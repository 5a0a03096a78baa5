// Builds the addon for this machine, and puts it where the package looks for it.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";

const build = ["build", "--release", "--locked", "--package", "brain-node"];
const messages = execFileSync("cargo", [...build, "--message-format", "json-render-diagnostics"], {
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
  maxBuffer: Number.POSITIVE_INFINITY,
});
const library = messages
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .find(({ reason, target }) => reason === "compiler-artifact" && target.name === "brain_node")
  .filenames.find((name) => /\.(so|dylib|dll)$/.test(name));

const addon = new URL(`../brain.${process.platform}-${process.arch}.node`, import.meta.url);
// Writing over the old file would crash any process that has it loaded.
rmSync(addon, { force: true });
copyFileSync(library, addon);
