// Opens and edits one task of a Backlog.md folder of 1,000 files, in a new server each time.
import assert from "node:assert/strict";
import { filesOf, backlogTask } from "../test/support/planFixtures";
import { folderWith } from "../test/support/scratch";
import { ours, start } from "./languageServers";
import { projectGraph } from "./lists";
import { median, ms, printTable, timed, typingTimes } from "./measure";

const FILES = 1000;
const SERVERS = 3;
const KEYSTROKES = 30;

/** Real tasks have a description, criteria and notes. */
const BODY = "\n- [ ] The behaviour is described in the manual, and a test shows that it holds.".repeat(20);

const members = projectGraph(FILES).map(({ needs }, index) => {
  const { path, text } = backlogTask(index, { dependsOn: needs });
  return { path, text: text + BODY };
});
const withDependencies = members.filter(({ text }) => text.includes("[task-"));

async function measure(workspace, othersOpen) {
  const running = await start(ours, workspace);
  const [edited, ...others] = withDependencies.slice(-1 - othersOpen);
  let document;
  const opening = await timed(async () => (document = await running.open(edited.text, edited.path)));
  assert.deepEqual(document.diagnostics, [], "its dependencies in other files were not found");
  for (const { path, text } of others) await running.open(text, path);
  const keystrokes = await typingTimes(document.keystroke, KEYSTROKES);
  running.close();
  return [opening, median(keystrokes), Math.max(...keystrokes)];
}

async function main() {
  const workspace = folderWith(filesOf(...members));
  const rows = [];
  for (const [name, othersOpen] of Object.entries({ "one task open": 0, "ten tasks open": 9 })) {
    const runs = [];
    for (let run = 0; run < SERVERS; run++) runs.push(await measure(workspace, othersOpen));
    rows.push({ name, figures: runs[0].map((_, column) => median(runs.map((run) => run[column]))) });
  }
  printTable(
    ["Backlog.md, 1,000 files", "Opening the first task", "Keystroke", "Slowest of the first 30"],
    rows.map(({ name, figures }) => [name, ...figures.map(ms)]),
  );
}

void main();
