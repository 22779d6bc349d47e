import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { thisProcess } from "../../../server/src/hosts/node/processes";
import { checkoutAt, item, listOf, needingShell, shopWith, WORK } from "../../support/runs";

const FOLDER = ".git/orchplan/runs/tasks-md-96a8dc37";

/** The repository that goes with the record which version 0.1.0 wrote. */
function shopOfVersionOne(changeRecord = (record) => record) {
  const ids = ["landed", "failed", "byhand", "held", "marked", "stopped"];
  const shop = shopWith({ "tasks.md": listOf(...ids.map((id) => item(id)), item("later", "depends_on: failed")) });
  const first = shop.tip();
  for (const id of ["failed", "byhand", "held", "stopped"]) {
    const path = `${shop.path}.worktrees/${id}`;
    shop.git("worktree", "add", "--quiet", "-b", `orchplan/${id}`, path);
    checkoutAt(path).write({ made: "", [`src/${id}/f`]: id === "byhand" ? "TODO\n" : "x\n" });
    utimesSync(join(path, "made"), 1000, 1000);
  }
  shop.commit({ "src/landed/f": "x\n" });
  const text = readFileSync(join(__dirname, "versionOne.json"), "utf8");
  const record = JSON.parse(
    text.replaceAll("$SHOP", shop.path).replaceAll("$FIRST", first).replace("$LANDED", shop.tip()),
  );
  return shop.write({ [`${FOLDER}/run.json`]: JSON.stringify(changeRecord(record)) });
}

needingShell.describe("a run that version 1 stored", () => {
  it("opens whole, is not written by a look, and can be carried to its end", () => {
    const shop = shopOfVersionOne();
    const { tasks } = shop.status();
    assert.deepEqual(
      tasks.map(({ state, phase, changed, attempts, failure }) => [
        phase ?? state,
        changed.join(),
        attempts,
        failure?.kind,
      ]),
      [
        ["done", "src/landed/f", 1, undefined],
        ["failed", "src/failed/f", 2, "agent"],
        ["working", "src/byhand/f", undefined, undefined],
        ["held", "src/held/f", undefined, undefined],
        ["done", "", undefined, undefined],
        ["stopped", "src/stopped/f", 1, undefined],
        ["waiting", "", undefined, undefined],
      ],
    );
    assert.deepEqual([tasks[0].commit, existsSync(join(shop.path, FOLDER, "journal.jsonl"))], [shop.tip(), false]);

    assert.equal(shop.finish("byhand").failure.kind, "check");
    assert.deepEqual(JSON.parse(shop.read(`${FOLDER}/run.json`)), { version: 2 });
    checkoutAt(tasks[2].worktree).write({ "src/byhand/f": "Done.\n" });
    shop.run("mark", "held", "open");
    assert.deepEqual([shop.finish("byhand").landed, shop.finish("held").changed], [true, ["src/held/f"]]);
    assert.equal(shop.run("run", "--agent", "mkdir -p src/$ORCHPLAN_TASK; echo y >> src/$ORCHPLAN_TASK/f").status, 0);
    assert.deepEqual(
      ["landed", "failed", "stopped"].map((id) => shop.read(`src/${id}/f`)),
      ["x\n", "x\ny\n", "x\ny\n"],
    );
    assert.equal(existsSync(join(shop.path, "made")), false);
  });

  it("is left to the older OrchPlan that is still running it", () => {
    const shop = shopOfVersionOne((record) => ({ ...record, runner: thisProcess() }));
    const before = shop.read(`${FOLDER}/run.json`);
    assert.match(shop.run("mark", "later", "held").stderr, /an older OrchPlan, is at work/);
    assert.equal(shop.read(`${FOLDER}/run.json`), before);
  });
});

needingShell.describe("a journal", () => {
  it("loses only the line that was torn", () => {
    const shop = shopWith();
    shop.run("mark", "tasks.md", "pdf", "held");
    appendFileSync(
      join(shop.path, FOLDER, "journal.jsonl"),
      '{"at":"2026-01-01T00:00:00.000Z","kind":"held","key":"cs',
    );
    assert.equal(shop.states(), "csv:ready pdf:held guide:waiting");
    shop.run("run", "--agent", WORK);
    assert.equal(shop.states(), "csv:done pdf:held guide:done");
  });

  it("that is damaged within gets one sentence, and can be ended", () => {
    const shop = shopWith();
    shop.start("csv");
    appendFileSync(join(shop.path, FOLDER, "journal.jsonl"), "not JSON\n");
    assert.match(shop.run("status").stderr, /^orchplan: .*journal\.jsonl is damaged\. "orchplan end".*\n$/);
    assert.deepEqual([shop.run("end", "tasks.md").status, existsSync(`${shop.path}.worktrees/csv`)], [0, true]);
  });
});
