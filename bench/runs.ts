// Times `guard`, `status` and `run` through the built command, each beside what it cannot beat.
// Name some of the three, or of the scenes of `run`, to time only those: tsx bench/runs.ts guard chain
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../test/support/cli";
import { item, listOf, shopWith } from "../test/support/runs";
import { atMost, median, ms, printGoals, printTable, timed, times } from "./measure";

const WORKTREES = 20;
const FILES = 20_000;

const idsUpTo = (count) => Array.from({ length: count }, (_, index) => `t${index}`);

/** Forty files to a folder, and 25 such folders to a task. */
const sourceFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `src/t${index % WORKTREES}/m${Math.floor(index / WORKTREES) % 25}/f${index}.ts`,
      `export const value = ${index};\n`.repeat(20),
    ]),
  );

/** The median time of each of `works`. They take turns, so that a busy moment hits all alike. */
async function mediansInTurn(rounds, works) {
  const samples = works.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, work] of works.entries()) samples[index].push(await work());
  return samples.map(median);
}

async function guard() {
  const shop = shopWith({ "tasks.md": listOf(...idsUpTo(50).map((id) => item(id))), "empty.cjs": "" });
  const { t0 } = shop.start("t0", "t1");
  // Node reads these certificates at every start, which would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const node = (args, input, status) =>
    timed(() => assert.equal(spawnSync(process.execPath, args, { env, input }).status, status));
  const edit = ({ path: cwd }, file_path, status) =>
    node([executable, "guard"], JSON.stringify({ cwd, tool_name: "Write", tool_input: { file_path } }), status);
  const cases = {
    "Node with an empty script": () => node([join(shop.path, "empty.cjs")], "", 0),
    "an edit outside any task's worktree": () => edit(shop, "notes.txt", 0),
    "the first edit after the plan has changed": () => {
      utimesSync(join(shop.path, "tasks.md"), new Date(), new Date());
      return edit(t0, "src/t0/a.ts", 0);
    },
    "an edit in scope": () => edit(t0, "src/t0/a.ts", 0),
    "an edit that is denied": () => edit(t0, "src/t1/a.ts", 2),
  };
  const medians = await mediansInTurn(21, Object.values(cases));
  printTable(
    ["`guard`, with a plan of 50 tasks", "Time", "Ratio"],
    Object.keys(cases).map((name, index) => [name, ms(medians[index]), times(medians[index] / medians[0])]),
  );
  const [bare, outside, first, ...later] = medians;
  printGoals(
    atMost("`guard` ÷ a bare start of Node", 3, Math.max(outside, ...later) / bare, times),
    atMost("the same for a task's first edit after the plan has changed", 3, first / bare, times),
  );
}

async function status() {
  const ids = idsUpTo(WORKTREES);
  const shop = shopWith({ "tasks.md": listOf(...ids.map((id) => item(id))), ...sourceFiles(FILES) });
  const trees = Object.values(shop.start());
  const rows = [];
  const ratios = [];
  const measure = async (name, conflicts) => {
    const [ours, plain] = await mediansInTurn(3, [
      () => timed(() => assert.equal(shop.status().conflicts.length, conflicts)),
      () => timed(() => trees.forEach((tree) => tree.git("status"))),
    ]);
    rows.push([name, ms(ours), ms(plain), times(ours / plain)]);
    ratios.push(ours / plain);
  };
  const index = (id, line) => ({ "index.txt": shop.read("index.txt").split("\n").with(line, id).join("\n") });

  trees.forEach((tree, n) => tree.commit({ [`src/t${n}/a.ts`]: "a" }).write({ [`src/t${n}/b.ts`]: "b" }));
  await measure("each has a commit and an untracked file", 0);
  trees.slice(0, 5).forEach((tree, n) => tree.write(index(ids[n], Math.min(n, 3) * 4)));
  await measure("five also edit one shared file, and two of those conflict", 1);
  printTable(
    [`${WORKTREES} worktrees of ${FILES.toLocaleString("en-US")} files`, "`status`", "`git status` in each", "Ratio"],
    rows,
  );
  printGoals(atMost("`status` ÷ `git status` in each of 20 worktrees", 2, Math.max(...ratios), times));
}

/** How many seconds each task's agent sleeps, and what the task depends on. */
const FEATURE = {
  schema: [5],
  styles: [15],
  fixtures: [4],
  api: [9, "schema"],
  store: [3, "schema"],
  jobs: [12, "store", "fixtures"],
  client: [6, "api"],
  page: [7, "client", "styles"],
  guide: [8, "api"],
  e2e: [3, "page", "jobs"],
};

/** `setup` and `check` are seconds, and `goal` is the most that the run may take, in times the limit. */
const SCENES = {
  wide: {
    name: "eight independent tasks of 10 s, a check of 8 s, `--jobs 8`",
    tasks: Object.fromEntries(idsUpTo(8).map((id) => [id, [10]])),
    ...{ check: 8, jobs: 8, goal: 1.7 },
  },
  chain: {
    name: "a chain of four tasks of 8 s, a set-up of 6 s, a check of 2 s",
    tasks: { t0: [8], t1: [8, "t0"], t2: [8, "t1"], t3: [8, "t2"] },
    ...{ setup: 6, check: 2, goal: 1.15 },
  },
  small: { name: "ten tasks of 3 to 15 s, in 500 files", tasks: FEATURE, goal: 1.15 },
  large: { name: "the same in 20,000 files", tasks: FEATURE, files: FILES, goal: 1.3 },
};

async function timeScene({ name, tasks, files = 500, setup = 0, check = 0, jobs = 4, goal }) {
  const ids = Object.keys(tasks);
  const needsOf = (id) => tasks[id].slice(1);
  const endOf = (id) => tasks[id][0] + check + Math.max(0, ...needsOf(id).map(endOf));
  const limit = 1000 * (setup + Math.max(...ids.map(endOf)));

  const items = ids.map((id) => item(id, `depends_on: [${needsOf(id).join(", ")}]`));
  const shop = shopWith({ "tasks.md": listOf(...items), ...sourceFiles(files) });
  const sleeps = ids.map((id) => `${id}) sleep ${tasks[id][0]};;`);
  const agent = `case $ORCHPLAN_TASK in ${sleeps.join(" ")} esac; mkdir -p src/$ORCHPLAN_TASK; cat > src/$ORCHPLAN_TASK/a.md`;
  const commands = Object.entries({ setup, check }).flatMap(([flag, seconds]) =>
    seconds ? `--${flag}=sleep ${seconds}` : [],
  );
  const time = await timed(() =>
    assert.ok(shop.json("run", "tasks.md", "--agent", agent, `--jobs=${jobs}`, ...commands).finished),
  );
  return {
    row: [name, ms(limit), ms(time), times(time / limit)],
    goal: atMost(`\`run\` ÷ the limit: ${name}`, goal, time / limit, times),
  };
}

/** The limit is one set-up, and then the longest chain of work and checks. */
async function run(scenes) {
  const results = [];
  for (const scene of scenes) results.push(await timeScene(scene));
  printTable(
    ["Agents and commands that only sleep", "The limit", "`run`", "Ratio"],
    results.map(({ row }) => row),
  );
  printGoals(...results.map(({ goal }) => goal));
}

async function main() {
  const named = process.argv.slice(2);
  const isWanted = (...names) => named.length === 0 || names.some((name) => named.includes(name));
  for (const [name, bench] of Object.entries({ guard, status })) if (isWanted(name)) await bench();
  const scenes = Object.keys(SCENES).filter((name) => isWanted("run", name));
  if (scenes.length > 0) await run(scenes.map((name) => SCENES[name]));
}

main();
