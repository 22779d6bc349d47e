// Reads each server's resident memory while a plan of 200 tasks is edited. No time is taken, so all run at once.
import { empty, ours, peer, start } from "./languageServers";
import { asSpecKit, projectGraph } from "./lists";
import { atMost, megabytes, printGoals, printTable, times } from "./measure";

const MARKS = [0, 250, 500, 1000, 2000, 3000];

/** The peer takes half a minute for its 500 edits, so it stops there. */
const servers = [
  { name: "OrchPlan", server: ours, edits: 3000 },
  {
    name: "OrchPlan, typing a title in spec-kit",
    server: { ...ours, file: "specs/001-product/tasks.md", write: asSpecKit },
    edits: 3000,
    gesture: "typeInTitle",
  },
  { name: "Peer", server: peer, edits: 500 },
  { name: "Empty server", server: empty, edits: 3000 },
];

async function memoryAtMarks({ server, edits, gesture = "keystroke" }) {
  const running = await start(server);
  const document = await running.open(server.write(projectGraph(200)));
  const readings = [];
  for (let count = 0; count <= edits; count++) {
    if (MARKS.includes(count)) readings.push(running.megabytes());
    await document[gesture]();
  }
  running.close();
  return readings;
}

async function main() {
  const readings = await Promise.all(servers.map(memoryAtMarks));
  printTable(
    ["Resident memory at 200 tasks, after edits", ...MARKS.map((mark) => mark.toLocaleString("en-US"))],
    readings.map((row, index) => [
      servers[index].name,
      ...MARKS.map((_, mark) => (row[mark] ? megabytes(row[mark]) : "")),
    ]),
  );
  const [inList, inSpecKit, peers] = readings;
  const growth = (row) => row.at(-1) / row[MARKS.indexOf(1000)];
  printGoals(
    atMost("peak memory ÷ the peer's", 1, Math.max(...inList, ...inSpecKit) / Math.max(...peers), times),
    atMost("memory after 3,000 edits ÷ after 1,000", 1.1, Math.max(growth(inList), growth(inSpecKit)), times),
  );
}

void main();
