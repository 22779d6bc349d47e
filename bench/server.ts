// Times a keystroke until the diagnostics that it causes arrive, beside a peer and a server that does nothing.
import assert from "node:assert/strict";
import { empty, ours, peer, start } from "./languageServers";
import { asList, asSpecKit, projectGraph, prose } from "./lists";
import { atLeast, atMost, median, medianOf, ms, printGoals, printTable, timed, times, typingTime } from "./measure";

/** For each number of tasks, how many times faster than the peer an edit of a dependency should be. */
const LEADS = new Map([
  [20, 3],
  [200, 10],
  [1000, 25],
]);
const FRAME = 16;

const KEYSTROKES = 30;
const SERVERS = 3;
const STARTS = 9;

const tasksLabel = (count) => `${count.toLocaleString("en-US")} tasks`;

/** The peer takes half a minute for its keystrokes in a text of this length, so it gets one turn. */
const LONG_FOR_THE_PEER = 50_000;

/** The median over several new servers of the median of their first keystrokes. */
const firstKeystrokes = (server, text, gesture, file = server.file) =>
  medianOf(server === peer && text.length > LONG_FOR_THE_PEER ? 1 : SERVERS, async () => {
    const running = await start(server);
    const document = await running.open(text, file);
    const time = await typingTime(document[gesture], KEYSTROKES);
    running.close();
    return time;
  });

async function dependencies() {
  const rows = [];
  const goals = [];
  for (const [count, goal] of LEADS) {
    const results = [];
    for (const server of [ours, peer, empty])
      results.push(await firstKeystrokes(server, server.write(projectGraph(count)), "keystroke"));
    const lead = results[1] / results[0];
    rows.push([tasksLabel(count), ...results.map(ms), times(lead), `at least ${times(goal)}`]);
    goals.push(atLeast(`editing a dependency, ${tasksLabel(count)}: peer ÷ OrchPlan`, goal, lead, times));
  }
  printTable(["Editing a dependency", "OrchPlan", "Peer", "Empty server", "Peer ÷ OrchPlan", "Goal"], rows);
  printGoals(...goals);
}

/** A file that the server took for no plan would be quick for nothing. */
async function assertIsRead(text, file) {
  const running = await start(ours);
  const { diagnostics } = await running.open(text.replace(/\[task-|depends on T/, "$&9999"), file);
  running.close();
  assert.ok(
    diagnostics.some(({ code }) => code === "unknown_deps"),
    `${file} is not read as a plan`,
  );
}

async function titles() {
  const plans = [
    { name: "a list of 1,000 tasks", file: "tasks.md", text: asList(projectGraph(1000)) },
    { name: "a spec-kit file of 200 tasks", file: "specs/001-product/tasks.md", text: asSpecKit(projectGraph(200)) },
  ];
  const rows = [];
  const goals = [];
  for (const { name, file, text } of plans) {
    await assertIsRead(text, file);
    const time = await firstKeystrokes(ours, text, "typeInTitle", file);
    rows.push([`a title in ${name}`, ms(time), `at most ${ms(FRAME)}`]);
    goals.push(atMost(`typing a title in ${name}`, FRAME, time, ms));
  }
  rows.push(["1 MB of markdown with no list", ms(await firstKeystrokes(ours, prose(1e6), "keystroke")), ""]);
  printTable(["Typing", "OrchPlan", "Goal"], rows);
  printGoals(...goals);
}

async function starts() {
  const samples = [[], [], []];
  for (let run = 0; run < STARTS; run++) {
    for (const [index, server] of [ours, peer, empty].entries()) {
      let running;
      const text = server.write(projectGraph(20));
      samples[index].push(await timed(async () => (running = await start(server)).open(text)));
      running.close();
    }
  }
  const row = samples.map(median);
  printTable(
    ["Start to first diagnostics", "OrchPlan", "Peer", "Empty server", "Goal"],
    [[tasksLabel(20), ...row.map(ms), "ahead of the peer"]],
  );
  printGoals(atMost("start to first diagnostics ÷ the peer's", 1, row[0] / row[1], times));
}

void dependencies().then(titles).then(starts);
