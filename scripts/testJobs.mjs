// Runs test files in jobs, a few at a time. Each job is one Mocha process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, constants, setPriority } from "node:os";
import { dirname, join, relative } from "node:path";
import { root } from "./project.mjs";

/** Each job waits for part of its time, so two cores have room for three. */
const AT_ONCE = Number(process.env.ORCHPLAN_TEST_JOBS ?? Math.min(3, availableParallelism() + 1));

/** An editor's steps have time limits, so the other jobs give way to it. */
const WITH_EDITOR = ["editor", "real/editor"];

/** These start first, so that the last job to end is a short one. */
const LONGEST = ["editor", "cli/runs", "cli", "browser", "lsp", "unit", "cli/git", "package", "growth", "real/agents"];

/** Their subfolders share a process: the editor's so that one editor runs at a time, the others' to load once. */
const UNDIVIDED = ["editor", "browser", "unit"];

function jobNameOf(file) {
  const folder = relative(join(root, "test"), dirname(file)).replaceAll("\\", "/");
  return UNDIVIDED.find((name) => folder.split("/")[0] === name) ?? folder;
}

/** `{ name, files }` for each folder of tests, the longest first. */
export function jobsOf(files) {
  const names = new Set([...LONGEST, ...files.map(jobNameOf)]);
  return [...names]
    .map((name) => ({ name, files: files.filter((file) => jobNameOf(file) === name) }))
    .filter((job) => job.files.length > 0);
}

/** What the reporter wrote for each job. `scratch` is a folder for its files. */
export async function runJobs(jobs, flags, scratch) {
  const waiting = jobs.entries();
  const results = [];
  async function takeJobs() {
    for (const [index, job] of waiting) results[index] = await runJob(job, flags, join(scratch, `job-${index}.json`));
  }
  await Promise.all(Array.from({ length: AT_ONCE }, takeJobs));
  return results;
}

async function runJob({ name, files }, flags, resultsFile) {
  const reporter = ["--reporter=test/support/reporter.cjs", `--reporter-option=results=${resultsFile}`];
  // A filter may leave one job with no test, so the caller checks that the whole run had some.
  const args = ["node_modules/mocha/bin/mocha.js", ...reporter, "--no-fail-zero", ...flags, ...files];
  // Node reads that file at each of the thousands of starts, and only real programs are downloaded.
  const env = name.startsWith("real") ? process.env : { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const mocha = spawn(process.execPath, args, { cwd: root, env, stdio: "inherit" });
  if (!WITH_EDITOR.includes(name)) setPriority(mocha.pid, constants.priority.PRIORITY_BELOW_NORMAL);
  const [status, signal] = await once(mocha, "exit");
  const results = existsSync(resultsFile) ? JSON.parse(readFileSync(resultsFile, "utf8")) : undefined;
  if (results && (status === 0 || results.failed > 0)) return results;
  const failure = `Mocha broke off in test/${name}, with ${signal ?? `status ${status}`}. Its output is above.`;
  return { passed: 0, skipped: [], ...results, failed: 1, failures: [failure] };
}
