// Times `plan` in every format, on plans whose files all have one name.
import assert from "node:assert/strict";
import { orchplan } from "../test/support/cli";
import { tasksOf, withSharedName, writers } from "../test/support/largePlans";
import { folderWith } from "../test/support/scratch";
import { atMost, medianOf, ms, printGoals, printTable, timed, times } from "./measure";

function timeToPlan({ path, filesOf }, count) {
  const cwd = folderWith(filesOf(tasksOf(count, withSharedName)));
  return medianOf(3, () => timed(() => assert.equal(orchplan(["plan", path], { cwd }).status, 0)));
}

async function main() {
  const rows = [];
  for (const [kind, writer] of Object.entries(writers))
    rows.push({ kind, small: await timeToPlan(writer, 2500), large: await timeToPlan(writer, 10_000) });
  printTable(
    ["`plan`, each file an `index.ts`", "2,500 tasks", "10,000 tasks", "Ratio"],
    rows.map(({ kind, small, large }) => [kind, ms(small), ms(large), times(large / small)]),
  );
  const worst = Math.max(...rows.map(({ small, large }) => large / small));
  printGoals(atMost("`plan`, 10,000 tasks ÷ 2,500, files of one name, worst format", 5, worst, times));
}

main();
