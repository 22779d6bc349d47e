// Times a keystroke until the diagnostics that it causes arrive, beside a peer and a server that does nothing.
import { empty, ours, peer, start } from "./languageServers";
import { projectGraph, prose } from "./lists";
import { median, ms, printTable, timed, times, typingTime } from "./measure";

const COLD_KEYSTROKES = 30;
const WARM_KEYSTROKES = 15;

/** A server counts as warm after this many further keystrokes, or after this many milliseconds of them. */
const WARM_UP = { keystrokes: 200, time: 3000 };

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

async function printKeystrokes() {
  const rows = { cold: [], warm: [] };
  for (const count of [20, 200, 1000]) {
    const results = [];
    for (const server of [ours, peer, empty])
      results.push(await coldAndWarm(server, server.write(projectGraph(count))));
    for (const state of ["cold", "warm"]) {
      const row = results.map((result) => result[state]);
      rows[state].push([`${count.toLocaleString("en-US")} tasks`, ...row.map(ms), times(row[1] / row[0])]);
    }
  }
  const [inProse, floor] = [await coldAndWarm(ours, prose(1e6)), await coldAndWarm(empty, prose(1e6))];
  for (const [state, heading] of Object.entries({ cold: "The first 30 keystrokes", warm: "After a warm-up" })) {
    rows[state].push(["1 MB of markdown, no list", ms(inProse[state]), "", ms(floor[state]), ""]);
    printTable([heading, "OrchPlan", "Peer", "Empty server", "Peer ÷ OrchPlan"], rows[state]);
  }
}

async function printStarts() {
  const starts = [[], [], []];
  for (let run = 0; run < 15; run++) {
    for (const [index, server] of [ours, peer, empty].entries()) {
      let running;
      const text = server.write(projectGraph(20));
      starts[index].push(await timed(async () => (running = await start(server)).open(text)));
      running.close();
    }
  }
  const row = starts.map(median);
  printTable(
    ["Start to first diagnostics", "OrchPlan", "Peer", "Empty server", "OrchPlan ÷ empty"],
    [["20 tasks", ...row.map(ms), times(row[0] / row[2])]],
  );
}

printKeystrokes().then(printStarts);
