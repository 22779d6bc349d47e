// Builds, then runs every benchmark, or those that are named: npm run bench -- server planQuality
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { node, root } from "./project.mjs";

const all = [
  "server",
  "memory",
  "backlog",
  "commandLine",
  "scaling",
  "planQuality",
  "fileIndex",
  "preview",
  "runs",
  "editorRuns",
  "audit",
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${all.join(", ")}.`);
  process.exit(2);
}

node("scripts/build.mjs");
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}\n`);

const scratch = mkdtempSync(join(tmpdir(), "orchplan-bench-"));
const goals = join(scratch, "goals.md");
writeFileSync(goals, "| Measure | Goal | Measured | Result |\n| --- | --- | --- | --- |\n");
const options = { cwd: root, stdio: "inherit", env: { ...process.env, BENCH_GOALS: goals } };
const broken = [];
for (const name of chosen) {
  const { status } = spawnSync(process.execPath, ["node_modules/tsx/dist/cli.mjs", `bench/${name}.ts`], options);
  if (status !== 0) broken.push(name);
}
console.log(readFileSync(goals, "utf8"));
rmSync(scratch, { recursive: true });

if (broken.length > 0) {
  console.error(`These benchmarks did not finish, so their goals are not all in the table: ${broken.join(", ")}.`);
  process.exitCode = 1;
}
