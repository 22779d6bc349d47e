// Times a keystroke until the diagnostics that it causes arrive, beside a peer and a server that does nothing.
import { empty, ours, peer, start } from "./languageServers";
import { projectGraph, prose } from "./lists";
import { atLeast, atMost, median, ms, printGoals, printTable, timed, times, typingTime } from "./measure";

/** For each number of tasks, how many times faster than the peer the first keystrokes should be. */
const LEADS = new Map([
  [20, 3],
  [200, 10],
  [1000, 25],
]);

const COLD_KEYSTROKES = 30;
const WARM_KEYSTROKES = 11;
const STARTS = 9;

/** A server counts as warm after this many further keystrokes, or after this many milliseconds of them. */
const WARM_UP = { keystrokes: 200, time: 3000 };

const tasksLabel = (count) => `${count.toLocaleString("en-US")} tasks`;

async function coldAndWarm(server, text) {
  const running = await start(server);
  const { keystroke } = await running.open(text);
  const cold = await typingTime(keystroke, COLD_KEYSTROKES);
  const deadline = Date.now() + WARM_UP.time;
  for (let count = 0; count < WARM_UP.keystrokes && Date.now() < deadline; count++) await keystroke();
  const warm = await typingTime(keystroke, WARM_KEYSTROKES);
  running.close();
  return { cold, warm };
}

async function keystrokes() {
  const rows = { cold: [], warm: [] };
  const goals = [];
  for (const [count, lead] of LEADS) {
    const results = [];
    for (const server of [ours, peer, empty])
      results.push(await coldAndWarm(server, server.write(projectGraph(count))));
    const leadWhen = (state) => results[1][state] / results[0][state];
    for (const state of ["cold", "warm"])
      rows[state].push([tasksLabel(count), ...results.map((result) => ms(result[state])), times(leadWhen(state))]);
    goals.push(atLeast(`first 30 keystrokes, ${tasksLabel(count)}: peer ÷ OrchPlan`, lead, leadWhen("cold"), times));
  }
  const [inProse, floor] = [await coldAndWarm(ours, prose(1e6)), await coldAndWarm(empty, prose(1e6))];
  for (const [state, heading] of Object.entries({ cold: "The first 30 keystrokes", warm: "After a warm-up" })) {
    rows[state].push(["1 MB of markdown, no list", ms(inProse[state]), "", ms(floor[state]), ""]);
    printTable([heading, "OrchPlan", "Peer", "Empty server", "Peer ÷ OrchPlan"], rows[state]);
  }
  printGoals(...goals, atMost("first 30 keystrokes, 1 MB of markdown with no list", 5, inProse.cold, ms));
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
    ["Start to first diagnostics", "OrchPlan", "Peer", "Empty server", "OrchPlan ÷ empty"],
    [[tasksLabel(20), ...row.map(ms), times(row[0] / row[2])]],
  );
  printGoals(atMost("start to first diagnostics ÷ the empty server's", 2, row[0] / row[2], times));
}

keystrokes().then(starts);
