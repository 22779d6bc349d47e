// Reads each server's resident memory while a list of 200 tasks is edited. No time is taken, so all run at once.
import { empty, ours, peer, start } from "./languageServers";
import { projectGraph } from "./lists";
import { printTable } from "./measure";

const MARKS = [0, 250, 500, 1000, 2500, 5000];

/** The peer takes about a minute for its thousand edits, so it stops there. */
const servers = [
  { name: "OrchPlan", server: ours, edits: 5000 },
  { name: "Peer", server: peer, edits: 1000 },
  { name: "Empty server", server: empty, edits: 5000 },
];

async function memoryRow({ name, server, edits }) {
  const running = await start(server);
  const { keystroke } = await running.open(server.write(projectGraph(200)));
  const cells = MARKS.map(() => "");
  for (let count = 0; count <= edits; count++) {
    if (MARKS.includes(count)) cells[MARKS.indexOf(count)] = `${running.megabytes().toFixed(0)} MB`;
    await keystroke();
  }
  running.close();
  return [name, ...cells];
}

Promise.all(servers.map(memoryRow)).then((rows) =>
  printTable(["Resident memory at 200 tasks, after edits", ...MARKS.map((mark) => mark.toLocaleString("en-US"))], rows),
);
