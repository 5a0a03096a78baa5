// Packs a release: one package for each addon, and a main one that has them as optional
// dependencies, so that npm installs only the one that fits.
//
// usage: node scripts/pack-release.mjs FOLDER_OF_ADDONS OUTPUT_FOLDER

import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import "./copy-documents.mjs";

const [addons, output] = process.argv.slice(2).map((path) => resolve(path));
const root = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const { name, version, license } = manifest;

function pack(fields, files) {
  const folder = mkdtempSync(join(tmpdir(), "brain-pack-"));
  const licences = { "LICENSE-APACHE": root, "LICENSE-MIT": root };
  for (const [file, from] of Object.entries({ ...licences, ...files })) {
    cpSync(join(from, file), join(folder, file), { recursive: true });
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify(fields, null, 2));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", output], {
    cwd: folder,
    stdio: "inherit",
  });
  rmSync(folder, { recursive: true });
}

mkdirSync(output, { recursive: true });
const optionalDependencies = {};
for (const file of readdirSync(addons)) {
  const [, os, cpu] = file.match(/^brain\.(\w+)-(\w+)\.node$/) ?? [];
  if (!os) continue;
  const fields = {
    name: `${name}-${os}-${cpu}`,
    version,
    license,
    main: file,
    os: [os],
    cpu: [cpu],
  };
  const description = `The ${os}-${cpu} addon of ${name}`;
  pack({ ...fields, description, ...(os === "linux" && { libc: ["glibc"] }) }, { [file]: addons });
  optionalDependencies[fields.name] = version;
}
if (Object.keys(optionalDependencies).length === 0) throw new Error(`${addons} holds no addon`);

const { scripts: _scripts, devDependencies: _devDependencies, ...published } = manifest;
pack({ ...published, optionalDependencies }, { dist: root, "README.md": root });
