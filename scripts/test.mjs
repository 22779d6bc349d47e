// Installs, builds and runs the tests, or those in the files and folders given. Flags go to Mocha as --name=value.
// With --real first, the tests are those against real programs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { summaryOf } from "../test/support/testSummary.cjs";
import { node, root } from "./project.mjs";
import { testsAndFlags } from "./testFiles.mjs";
import { jobsOf, runJobs } from "./testJobs.mjs";

const isReal = process.argv[2] === "--real";
const { files, flags } = testsAndFlags(process.argv.slice(isReal ? 3 : 2), [isReal ? "test/real" : "test"]);
const jobs = jobsOf(files);
const jobNamed = (name) => jobs.find((job) => job.name === name);
const needsEditor = jobNamed("editor") ?? jobNamed("real/editor");

const scratch = mkdtempSync(join(tmpdir(), "orchplan-tests-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

node("scripts/build.mjs");
await packageOnce();
await downloadLargePrograms();
if (jobNamed("editor")) delegateToEditor(jobNamed("editor"));

const results = await runJobs(jobs, flags, scratch);
console.log(`${process.uptime().toFixed(1).padStart(6)} s  in all`);
console.log(summaryOf(results));
if (results.some(({ failed }) => failed > 0) || !results.some(({ passed }) => passed > 0)) process.exitCode = 1;

/** Before any test starts, because `npm pack` builds dist/ anew. */
async function packageOnce() {
  const { writeTarball, writeVsixQuietly } = await import("./archives.mjs");
  if (jobNamed("package")) process.env.ORCHPLAN_TARBALL = writeTarball(scratch);
  if (jobNamed("package") || needsEditor) process.env.ORCHPLAN_VSIX = await writeVsixQuietly(scratch);
}

/** So that they count against no test's time limit. */
async function downloadLargePrograms() {
  if (jobNamed("browser") || needsEditor) (await import("./programs.mjs")).program("chromium");
  if (needsEditor || jobNamed("grammar")) await (await import("./editor/choose.mjs")).chooseEditor();
}

/** The files directly in test/editor import `vscode`, so one test runs them all inside the editor and reports for them. */
function delegateToEditor(job) {
  const inEditor = job.files.filter((file) => dirname(file) === join(root, "test", "editor"));
  if (inEditor.length === 0) return;
  process.env.ORCHPLAN_EDITOR_TESTS = JSON.stringify(inEditor);
  job.files = [...job.files.filter((file) => !inEditor.includes(file)), join(root, "test/support/editor/suite.ts")];
}
