// What a run costs the language server: a keystroke beside streaming agents, an idle run, and a write until its diagnostic.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { eventually } from "../test/support/eventually";
import { startServer } from "../test/support/lsp";
import { checkoutAt, INDEX, shopWith } from "../test/support/runs";
import { folderWith } from "../test/support/scratch";
import { acpStandIn } from "../test/support/acpStandIn";
import { ours, start } from "./languageServers";
import { asList, shapes } from "./lists";
import { atMost, median, ms, printGoals, printTable, timed, times, typingTimes } from "./measure";

const WORKTREES = 10;
const TASKS = 50;
const FILES = 1_000;
const ACTIVITY_INTERVAL_MS = 50;
const ACTIVITIES_FOR_EACH_WRITE = 5;
const IDLE_MS = 8_000;
const ROUNDS = 3;
const KEYSTROKES = 100;

const tasks = shapes["all independent"](TASKS).map((task, index) => ({
  ...task,
  needs: index < WORKTREES ? [] : [`task-${index - WORKTREES}`],
}));
const plan = asList(tasks).replace("\n", "\nshared: [`index.txt`]\n");
const sources = Array.from({ length: FILES }, (_, index) => [`src/module-${index % TASKS}/${index}.ts`, `${index}\n`]);
const files = { "tasks.md": plan, ...Object.fromEntries(sources) };

const percent = (value) => `${value.toFixed(1)} %`;
const percentile95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)];

const busySign = join(folderWith(), "busy");

/** While the sign is there, it tells of one tool call after another, and some of them rewrite a file. */
const agent = acpStandIn(`
  const file = "src/module-" + id.replace("task-", "") + "/work.ts";
  write(file, "");
  for (let count = 1; ; count++) {
    const isBusy = fs.existsSync(${JSON.stringify(busySign)});
    if (isBusy) count % ${ACTIVITIES_FOR_EACH_WRITE} ? read(file) : write(file, String(count));
    await pause(isBusy ? ${ACTIVITY_INTERVAL_MS} : 400);
  }`);

/** Sets all agents going. Gives a function that has them rest. */
function keepBusy() {
  writeFileSync(busySign, "");
  return () => rmSync(busySign);
}

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];

/** Milliseconds that processes, and the children that they have waited for, have used. Linux counts in hundredths. */
function processorTime(pids) {
  const fieldsOf = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return pids.flatMap((pid) => fieldsOf(pid).slice(11, 15)).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

async function typeIn(checkout) {
  // Our own client is also sent each change of a run.
  const server = await start(ours, checkout.path, { orchplanRuns: { isTrusted: true } });
  const { keystroke } = await server.open(plan);
  for (let count = 0; count < 200; count++) await keystroke();
  return { ...server, keystroke };
}

async function idleUse(without, within, runner) {
  if (process.platform !== "linux") return console.log("Processor use is measured on Linux only.\n");
  const processes = {
    "Server, no run": [without.pid],
    "Server, a run": [within.pid, ...childrenOf(within.pid)],
    "The runner": [runner.pid],
  };
  const before = Object.values(processes).map(processorTime);
  const span = await timed(() => pause(IDLE_MS));
  const used = Object.values(processes).map((pids, index) => (100 * (processorTime(pids) - before[index])) / span);
  printTable(
    ["Idle, in parts of one core", ...Object.keys(processes)],
    [["With its git processes", ...used.map(percent)]],
  );
  printGoals(atMost("The language server during an idle run, of one core", 1, used[1], percent));
}

async function keystrokes(without, within) {
  const [quiet, busy] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    quiet.push(...(await typingTimes(without.keystroke, KEYSTROKES)));
    const stop = keepBusy();
    await pause(500);
    busy.push(...(await typingTimes(within.keystroke, KEYSTROKES)));
    stop();
    // The last look at the worktrees must not fall into the quiet round.
    await pause(1_000);
  }
  const row = (name, measure) => [name, ms(measure(quiet)), ms(measure(busy)), times(measure(busy) / measure(quiet))];
  printTable(
    [`A keystroke at ${TASKS} tasks`, "No run", `${WORKTREES} agents streaming`, "Ratio"],
    [row("Median", median), row("95th percentile", percentile95)],
  );
  const goal = (name, most, measure) =>
    atMost(`A keystroke with ten agents streaming ÷ with no run, ${name}`, most, measure(busy) / measure(quiet), times);
  printGoals(goal("median", 1.25, median), goal("95th percentile", 2, percentile95));
}

async function writeToDiagnostic(shop, worktrees) {
  const server = await startServer({ rootUri: pathToFileURL(shop.path).href });
  const uri = pathToFileURL(join(shop.path, "tasks.md")).href;
  const [first, second] = worktrees;
  const until = (code, isShown, write) =>
    timed(() => {
      const shown = server.nextDiagnostics(
        uri,
        (all) => all.diagnostics.some((each) => each.code === code) === isShown,
      );
      write();
      return shown;
    });
  const steps = {
    "A stray comes": () => until("outside_scope", true, () => first.write({ "stray.txt": "a\n" })),
    "It goes": () => until("outside_scope", false, () => rmSync(join(first.path, "stray.txt"))),
    "A conflict comes": () => until("merge_conflict", true, () => second.write({ "index.txt": `2${INDEX}` })),
    "It goes again": () => until("merge_conflict", false, () => second.write({ "index.txt": INDEX })),
  };
  first.write({ "index.txt": `1${INDEX}` });
  await server.write(uri, plan);
  const stop = keepBusy();
  const samples = Object.keys(steps).map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, step] of Object.values(steps).entries()) {
      // Each write falls at another point between two of the server's looks.
      await pause(60 * round + 25 * index);
      const time = await step();
      // The first round holds the server's start.
      if (round > 0) samples[index].push(time);
    }
  }
  stop();
  await server.stop();
  printTable(
    [`From the write to the diagnostic, ${WORKTREES} agents streaming`, "Median", "Slowest"],
    Object.keys(steps).map((name, index) => [name, ms(median(samples[index])), ms(Math.max(...samples[index]))]),
  );
  printGoals(atMost("The slowest live diagnostic, from the write", 3_000, Math.max(...samples.flat()), ms));
}

async function main() {
  const [plain, shop] = [shopWith(files), shopWith(files)];
  const runner = shop.launch(["run", "tasks.md", `--jobs=${WORKTREES}`, `--agent=${agent}`]);
  try {
    const worktrees = tasks.slice(0, WORKTREES).map(({ id }) => checkoutAt(`${shop.path}.worktrees/${id}`));
    const isAtWork = ({ path }, index) => existsSync(join(path, `src/module-${index}/work.ts`));
    await eventually(() => assert.ok(worktrees.every(isAtWork)));
    const [without, within] = [await typeIn(plain), await typeIn(shop)];
    await keystrokes(without, within);
    await idleUse(without, within, runner.child);
    for (const server of [without, within]) server.close();
    await writeToDiagnostic(shop, worktrees);
  } finally {
    runner.child.kill("SIGINT");
    await runner.ended;
  }
}

void main();
