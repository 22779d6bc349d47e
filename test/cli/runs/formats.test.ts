import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLES, paths } from "../../support/formats";
import { needingShell, shopWith } from "../../support/runs";

/** It writes to the first path that its brief allows, and notes which tasks its worktree has the work of. */
const AGENT = `path=$(sed -n '/^## What you may/,/^## W.* hold/s/^- .\\(.*\\).$/\\1/p' | head -1 | sed 's/[*/]*$//')
  path=\${path:-$ORCHPLAN_TASK}; test -d "$path" && path="$path/new"
  mkdir -p "$(dirname "$path")"; echo $ORCHPLAN_TASK >> "$path"
  git log --format=%s | sed 's/:.*//' > "../../seen-$ORCHPLAN_TASK"`;

/** For each example: the tasks that `run` lands, those that it leaves to a person, and one dependency. */
const RUNS = [
  { file: paths["spec-kit"], lands: "t002 t003 t004 t005 t006 t007", order: ["t003", "t005"] },
  { file: paths.kiro, lands: "1.2 2.2 3", leaves: "2.1", order: ["1.2", "2.2"] },
  { file: paths["task-master"], lands: "2.1 2.2 3 4", order: ["2.2", "4"] },
  { file: paths.beads, lands: "shop-2 shop-3 shop-4", order: ["shop-3", "shop-4"], isTicked: false },
  { file: paths.slices, lands: "sl-2 sl-3", leaves: "sl-1", order: ["sl-2", "sl-3"] },
  { file: paths.headings, lands: "1 2 3 4 5 6", order: ["5", "6"] },
  { file: paths.openspec, lands: "1.2 2.1 2.2 3.1", order: ["2.2", "3.1"] },
  { file: "backlog", lands: "task-2 task-3 task-4", order: ["task-2", "task-4"] },
  { file: ".planning/phases/01-orders", lands: "01-02 01-03", leaves: "01-04" },
];

needingShell.describe("orchplan run, on the files of other tools", () => {
  for (const { file, lands, leaves, order, isTicked = true } of RUNS) {
    it(`carries out ${file}, and ${isTicked ? "ticks it" : "does not write to it"}`, () => {
      const shop = shopWith();
      cpSync(join(EXAMPLES, file), join(shop.path, file), { recursive: true });
      shop.commit();
      const run = () => shop.json("run", file, "--agent", AGENT, "--retries=0");
      if (leaves) {
        assert.equal(run().finished, false);
        shop.run("mark", file, leaves, "done");
      }
      const { finished, tasks } = run();
      assert.deepEqual([finished, tasks.flatMap(({ id, commit }) => (commit ? id : [])).join(" ")], [true, lands]);
      if (order) assert.ok(shop.read(`../seen-${order[1]}`).split("\n").includes(order[0]));
      // Without the history, only the file can say what is done.
      assert.equal(shop.git("status", "--porcelain"), "");
      rmSync(join(shop.path, ".git"), { recursive: true });
      const left = shop.json("plan", file).tasks.map(({ id }) => id);
      assert.deepEqual(
        lands.split(" ").filter((id) => left.includes(id)),
        isTicked ? [] : lands.split(" "),
      );
    });
  }

  it("lands a task's own record, and takes it from no other task", () => {
    const [shop, phase] = [shopWith(), ".planning/phases/01-orders"];
    cpSync(join(EXAMPLES, phase), join(shop.path, phase), { recursive: true });
    const { finished, tasks } = shop
      .commit()
      .json("run", phase, "--agent", `${AGENT}; echo Done. > ${phase}/01-02-SUMMARY.md`, "--retries=0", "--jobs=2");
    assert.deepEqual([finished, ...tasks.map(({ state }) => state)], [false, "done", "done", "failed", "waiting"]);
    assert.equal(shop.read(`${phase}/01-02-SUMMARY.md`), "Done.\n");
    const brief = shop.run("brief", phase, "01-03").stdout;
    assert.match(brief, /You may record the task's outcome in `[^`]*01-03-SUMMARY\.md`/);
    assert.doesNotMatch(brief, /Others may too/);
    const { stdout } = shop.run("status", phase);
    assert.equal(stdout.match(/01-02-SUMMARY\.md/g).length, 2, "The stray has its row, and the cause names it.");
  });
});
