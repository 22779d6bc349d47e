// Times `plan` in every format, or in those that are named, on plans whose files all have one name.
import assert from "node:assert/strict";
import { orchplan } from "../test/support/cli";
import { tasksOf, withSharedName, writers } from "../test/support/largePlans";
import { folderWith } from "../test/support/scratch";
import { atMost, ms, printGoals, printTable, times } from "./measure";

const TELL_USAGE = `process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))`;
const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(TELL_USAGE)}` };

/** Of the whole command. A ratio of processor times holds on a busy machine too. */
function processorTime({ path, filesOf }, count) {
  const cwd = folderWith(filesOf(tasksOf(count, withSharedName)));
  const { status, stderr } = orchplan(["plan", path], { cwd, env });
  assert.equal(status, 0);
  const { user, system } = JSON.parse(stderr.trimEnd().split("\n").at(-1));
  return (user + system) / 1000;
}

const kinds = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(writers);
const rows = kinds.map((kind) => ({
  kind,
  small: processorTime(writers[kind], 2500),
  large: processorTime(writers[kind], 10_000),
}));
printTable(
  ["`plan`, each file an `index.ts`", "2,500 tasks", "10,000 tasks", "Ratio"],
  rows.map(({ kind, small, large }) => [kind, ms(small), ms(large), times(large / small)]),
);
const worst = Math.max(...rows.map(({ small, large }) => large / small));
printGoals(atMost("`plan`, 10,000 tasks ÷ 2,500, files of one name, worst format", 5, worst, times));
