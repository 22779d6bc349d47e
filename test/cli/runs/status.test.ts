import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../../support/cli";
import { eventually } from "../../support/eventually";
import { gitEnv, needingGit } from "../../support/git";
import { INDEX, item, listOf, shopWith, TASKS } from "../../support/runs";
import { folderWith } from "../../support/scratch";

needingGit.describe("orchplan status", () => {
  it("finds a conflict between untracked files, and writes nothing to the repository or the temporary folder", () => {
    const shop = shopWith({ "tasks.md": TASKS.replace("`index.txt`", "`new.txt`") });
    for (const [id, tree] of Object.entries(shop.start())) tree.write({ "new.txt": id });
    const stamps = () =>
      readdirSync(join(shop.path, ".git"), { recursive: true }).map(
        (name) => `${name} ${statSync(join(shop.path, ".git", name)).mtimeMs}`,
      );
    const [before, TMPDIR] = [stamps(), folderWith()];
    const { status, stdout } = orchplan(["status"], { cwd: shop.path, env: { ...gitEnv, TMPDIR } });
    assert.match(stdout, /^"csv" and "pdf" conflict in new\.txt\.$/m);
    assert.deepEqual([status, stamps(), readdirSync(TMPDIR)], [1, before, []]);
  });

  it("does not blame a task for another's conflict with the base", () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "index.txt": `csv\n${INDEX}` });
    shop
      .commit({ "index.txt": `main\n${INDEX}` })
      .start("pdf")
      .pdf.write({ "src/pdf/a.ts": "" });
    assert.deepEqual(shop.status().conflicts, [{ tasks: ["csv"], files: ["index.txt"] }]);
  });

  const waysToMerge = {
    "a fast-forward": (shop, branch) => shop.git("merge", "--ff-only", branch),
    "a merge commit": (shop, branch) => shop.commit({ other: "" }).git("merge", "--no-edit", branch),
    "a cherry-pick": (shop, branch) => shop.commit({ other: "" }).git("cherry-pick", branch),
    "a squash that is edited afterwards": (shop, branch) => {
      shop.git("merge", "--squash", branch);
      shop.commit().commit({ "src/csv/a.ts": "Rewritten." });
    },
  };
  for (const [way, merge] of Object.entries(waysToMerge)) {
    it(`takes work that reached the base by ${way} for done, until there is more`, () => {
      const shop = shopWith();
      const { csv, pdf } = shop.start();
      csv.commit({ "src/csv/a.ts": "a" });
      merge(shop, "orchplan/csv");
      // Catching up with the base is no work.
      pdf.git("merge", "main");
      assert.equal(shop.states(), "csv:done pdf:running guide:ready");
      csv.write({ "src/csv/b.ts": "b" });
      assert.equal(shop.states(), "csv:running pdf:running guide:waiting");
    });
  }

  it("knows a merge by hand after its worktree and branch are deleted", () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv.commit({ "src/csv/a.ts": "a" });
    shop.git("merge", "orchplan/csv");
    for (const { path } of [csv, pdf]) shop.git("worktree", "remove", path);
    shop.git("branch", "-d", "orchplan/csv", "orchplan/pdf");
    assert.equal(shop.states(), "csv:done pdf:failed guide:ready");
  });

  it("reports the worktree of a task that was renamed", () => {
    const shop = shopWith();
    const { pdf } = shop.start("pdf");
    const { orphans, tasks } = shop.write({ "tasks.md": listOf(item("csv"), item("print")) }).status();
    assert.deepEqual([orphans[0].worktree, tasks[1].state, shop.run("status").status], [pdf.path, "ready", 1]);
    assert.equal(shop.write({ "tasks.md": TASKS }).states(), "csv:ready pdf:running guide:waiting");
  });

  it("keeps itself up to date under --watch, from before the run until after it", async () => {
    const shop = shopWith();
    const { child, ended, output } = shop.launch(["status", "tasks.md", "--watch", "--format=json"]);
    const shows = (check) => eventually(() => assert.ok(check(JSON.parse(output().trimEnd().split("\n").at(-1)))));
    try {
      await shows(({ hasRun }) => !hasRun);
      const { csv, pdf } = shop.start();
      await shows(({ progress }) => progress.running === 2);
      csv.write({ "index.txt": "csv", "deep/er/stray.txt": "" });
      pdf.write({ "index.txt": "pdf" });
      await shows(({ conflicts, tasks }) => conflicts.length === 1 && tasks[0].strays.length === 1);
      shop.run("end");
      await shows(({ hasRun }) => !hasRun);
    } finally {
      child.kill();
      await ended;
    }
  });

  it("lets verify, in a task's worktree, judge by the plan that counts", () => {
    const shop = shopWith();
    const { csv } = shop.start("csv");
    assert.match(csv.json("verify").warnings[0], /no work to verify/);
    csv.commit({ "notes.txt": "Theirs.", "tasks.md": TASKS.replace("`src/csv/**`", "`**`") });
    assert.deepEqual(
      csv.json("verify").strays.map(({ path }) => path),
      ["notes.txt", "tasks.md"],
    );
  });
});

needingGit.describe("orchplan mark and end", () => {
  it("holds a task with its locks, and loses no work through any mark", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("pdf")).replace("src/pdf", "src/csv") });
    shop.start().csv.write({ "src/csv/a.ts": "a" });
    const mark = (state) =>
      shop
        .json("mark", "csv", state)
        .tasks.map((task) => task.state)
        .join(" ");
    assert.deepEqual(["held", "done", "open"].map(mark), ["held waiting", "done ready", "running waiting"]);
    assert.equal(shop.finish("csv", "--keep").changed.join(), "src/csv/a.ts");
    assert.equal(mark("open"), "ready waiting");
    assert.deepEqual(shop.start("csv").csv.status().tasks[0].changed, []);
  });

  it("says when a mark leaves work behind, and what a new run would do again", () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "src/csv/a.ts": "a" });
    assert.match(shop.json("mark", "csv", "done").warnings[0], /The work of "csv" has not landed/);
    assert.match(shop.json("end").warnings[0], /No commit says that "csv" is done/);
  });

  it("ends a run without its task file, and keeps exactly the work that has not landed", () => {
    const shop = shopWith({
      "tasks.md": listOf(...["dirty", "committed", "lost", "empty", "merged"].map((id) => item(id))),
    });
    const { dirty, committed, lost, merged } = shop.start();
    dirty.write({ "src/dirty/a": "" });
    for (const [id, tree] of Object.entries({ committed, lost, merged })) tree.commit({ [`src/${id}/a`]: "" });
    shop.git("merge", "orchplan/merged");
    rmSync(lost.path, { recursive: true });
    rmSync(join(shop.path, "tasks.md"));
    assert.deepEqual(
      shop.json("end", "tasks.md").kept.map(({ id }) => id),
      ["dirty", "committed", "lost"],
    );
    assert.deepEqual(readdirSync(`${shop.path}.worktrees`), ["committed", "dirty", "orchplan-worktrees.txt"]);
    assert.equal(shop.git("branch", "--format=%(refname:lstrip=-1)"), "main\ncommitted\ndirty\nlost\n");
    assert.ok(existsSync(join(dirty.path, "src/dirty/a")));
  });
});
