// Takes the phases of real GSD projects through `run`, with the edits that real agents made for them.
// Give it clones, and to replay only some phases a part of their name: tsx bench/replay.ts [--phase=03-] ../shop…
import { rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { quote } from "shell-quote";
import { executable, orchplan } from "../test/support/cli";
import { gitEnv, workingTree } from "../test/support/git";
import { folderWith } from "../test/support/scratch";
import { printTable } from "./measure";

/** GSD's commits name their plan, as in `feat(03-02):`. */
const PLAN_IN_SUBJECT = /^\w+\((\d+(?:\.\d+)?-\d+)\):/;
const PLAN_FILE = /^\.planning\/phases\/[^/]+\/(\d+(?:\.\d+)?-\d+)-PLAN\.md$/;

const linesOf = (text) => text.split("\n").filter(Boolean);

/** A file as a commit left it. It has no `blob` if it was deleted. */
function editsOf(source, commit) {
  const raw = source.git("diff-tree", "-r", "-z", "--root", "--no-renames", "--no-commit-id", commit);
  return [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)]
    .map(([, mode, blob, status, path]) => ({ path, mode, blob: status === "D" ? undefined : blob }))
    .filter(({ path }) => !path.startsWith(".planning/"));
}

const plansAt = (source, commit) =>
  linesOf(source.git("ls-tree", "-r", "--name-only", commit, "--", ".planning/phases")).filter((path) =>
    PLAN_FILE.test(path),
  );

/** By their folder. Each plan has its text from its first commit, and the last version of each file that it changed. */
function phasesOf(source) {
  const phases = new Map();
  let withoutPlan = 0;
  for (const line of linesOf(source.git("log", "--reverse", "--topo-order", "--no-merges", "--format=%H %s"))) {
    const [commit, id] = [line.split(" ")[0], PLAN_IN_SUBJECT.exec(line.replace(/^\w+ /, ""))?.[1]];
    if (!id) continue;
    const file = plansAt(source, commit).find((path) => PLAN_FILE.exec(path)[1] === id);
    if (!file) {
      withoutPlan++;
      continue;
    }
    const folder = dirname(file);
    if (!phases.has(folder)) phases.set(folder, { folder, base: `${commit}^`, plans: new Map() });
    const { plans } = phases.get(folder);
    if (!plans.has(id)) plans.set(id, { file, text: source.git("show", `${commit}:${file}`), edits: new Map() });
    for (const edit of editsOf(source, commit)) plans.get(id).edits.set(edit.path, edit);
  }
  return { phases: [...phases.values()], withoutPlan };
}

/** The project as it was before the phase, with all of the phase's plans open and autonomous. */
function projectBefore(source, { folder, base, plans }) {
  const project = workingTree(join(folderWith(), "project"));
  source.git("clone", "--quiet", "--shared", "--no-checkout", ".", project.path);
  project.git("checkout", "--quiet", "-B", "replay", base);
  project.git("rm", "-r", "--quiet", "--ignore-unmatch", `${folder}/*-SUMMARY.md`);
  for (const { file, text } of plans.values())
    project.write({ [file]: text.replace(/^autonomous: *false.*/m, "autonomous: true") });
  // No commit names these, so they had no edits.
  const unnamed = plansAt(project, "HEAD").filter(
    (file) => dirname(file) === folder && !plans.has(PLAN_FILE.exec(file)[1]),
  );
  for (const file of unnamed)
    project.write({
      [file]: project.git("show", `HEAD:${file}`).replace(/^autonomous: *false.*/m, "autonomous: true"),
    });
  project.git("add", "--force", folder);
  return project.commit();
}

/** The files that are not as the real agent left them, in the commit that landed a task. */
function lostEdits(project, commit, edits) {
  const listed = project.git("ls-tree", "-r", "-z", commit).matchAll(/\w+ \w+ (\w+)\t([^\0]+)\0/g);
  const blobs = new Map([...listed].map(([, blob, path]) => [path, blob]));
  return edits.filter(({ path, blob }) => blobs.get(path) !== blob).map(({ path }) => path);
}

function replay(source, phase) {
  const project = projectBefore(source, phase);
  const edits = Object.fromEntries([...phase.plans].map(([id, plan]) => [id, [...plan.edits.values()]]));
  const scratch = folderWith({ "edits.json": JSON.stringify(edits) });
  const env = { ...gitEnv, REPLAY_EDITS: join(scratch, "edits.json"), REPLAY_ORCHPLAN: executable };
  const agent = quote([process.execPath, join(__dirname, "replayAgent.mjs")]);
  const { status, stdout, stderr } = orchplan(["run", phase.folder, "--agent", agent, "--format=json"], {
    cwd: project.path,
    env,
    timeout: 900_000,
  });
  const tasks = stdout ? JSON.parse(stdout).tasks : [];
  const faults = tasks.flatMap(({ id, state, reason, commit }) =>
    state === "done"
      ? lostEdits(project, commit, edits[id] ?? []).map((path) => `${id} lost ${path}`)
      : `${id} is ${state}. ${reason ?? ""}`,
  );
  const isComplete = status === 0 && faults.length === 0;
  console.error(`${basename(phase.folder)}: ${isComplete ? "complete" : `\n${stderr}${faults.join("\n")}`}`);
  rmSync(dirname(project.path), { recursive: true });
  return { isComplete, tasks };
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { phase: { type: "string" } } });
if (positionals.length === 0) throw new Error("Name a clone of a GSD project.");
const rows = positionals.map((path) => {
  const source = workingTree(resolve(path));
  const { phases, withoutPlan } = phasesOf(source);
  const results = phases
    .filter(({ folder }) => folder.includes(values.phase ?? ""))
    .map((phase) => replay(source, phase));
  const complete = results.filter(({ isComplete }) => isComplete);
  if (complete.length < results.length) process.exitCode = 1;
  const tasks = results.flatMap((result) => result.tasks);
  const count = (isCounted) => tasks.filter(isCounted).length;
  return [
    `${basename(source.path)} at ${source.git("rev-parse", "--short", "HEAD").trim()}`,
    `${complete.length} of ${results.length}`,
    `${count(({ state }) => state === "done")} of ${tasks.length}`,
    count(({ claims }) => claims.length > 0),
    count(({ attempts }) => attempts > 1),
    withoutPlan,
  ];
});
printTable(["Project", "Phases complete", "Plans done", "With a claim", "With a retry", "Commits left out"], rows);
