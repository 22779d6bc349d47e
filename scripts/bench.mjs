// Builds, then runs every benchmark, or those that are named: npm run bench -- server planQuality
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { node, root } from "./project.mjs";

const all = ["server", "memory", "backlog", "commandLine", "planQuality", "fileIndex", "preview", "audit", "runs"];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !existsSync(join(root, "bench", `${name}.ts`)));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${all.join(", ")}.`);
  process.exit(2);
}

node("scripts/build.mjs");
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}\n`);
for (const name of chosen) node("node_modules/tsx/dist/cli.mjs", `bench/${name}.ts`);
