import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { orchplan } from "../../support/cli";
import { needingGit } from "../../support/git";
import { checkoutAt, item, lines, listOf, needingShell, shopWith, TASKS } from "../../support/runs";
import { folderWith } from "../../support/scratch";

function assertRefused({ status, stderr }, message) {
  assert.match(stderr, message);
  assert.deepEqual([status, stderr.trimEnd().split("\n").length], [2, 1]);
}

needingGit.describe("orchplan start", () => {
  it("gives each ready task a worktree beside the repository, once, and says why another cannot start", () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    assert.deepEqual([dirname(csv.path), dirname(pdf.path)], Array(2).fill(`${shop.path}.worktrees`));
    assert.deepEqual([shop.start(), shop.git("status", "--porcelain")], [{}, ""]);
    assert.equal(csv.states(), "csv:running pdf:running guide:waiting");
    assertRefused(shop.run("start", "guide"), /"guide" cannot start\. It waits for "csv"/);
    assertRefused(shop.run("start", "tasks.md", "csv"), /running already/);
  });

  it("gives every task one worktree when commands race", async () => {
    const shop = shopWith();
    const results = await Promise.all([1, 2, 3].map(() => shop.launch(["start", "tasks.md", "--format=json"]).ended));
    assert.deepEqual(results.flatMap(({ stdout }) => JSON.parse(stdout).started.map(({ id }) => id)).sort(), [
      "csv",
      "pdf",
    ]);
    assert.equal(shop.git("worktree", "list").trim().split("\n").length, 3);
  });

  it("takes ids that are no valid branch names, beside branches and folders that are in the way", () => {
    const ids = ["a..b", "a b", "x.lock", "-f", "con", "日本", "中文", "@{u}", "../up", "l".repeat(300)];
    const beads = ids.map((id, index) => JSON.stringify({ id, title: `Edit src/f${index}/**`, status: "open" }));
    const shop = shopWith({ ".beads/issues.jsonl": lines(beads) }).write({ "../shop.worktrees/a-b/mine.txt": "Mine." });
    shop.git("branch", "orchplan");
    const { started, failed } = shop.json("start", ".beads/issues.jsonl", "--assume-disjoint");
    assert.deepEqual([started.map(({ id }) => id).sort(), failed], [ids.toSorted(), []]);
    assert.equal(new Set(started.map(({ branch }) => branch)).size, ids.length);
    assert.ok(started.every(({ worktree }) => dirname(worktree) === `${shop.path}.worktrees`));
    assert.equal(shop.read("../shop.worktrees/a-b/mine.txt"), "Mine.");
  });

  it("starts a worktree that was deleted by hand again, with its commits", () => {
    const shop = shopWith();
    for (const [id, tree] of Object.entries(shop.start()))
      rmSync(tree.commit({ [`src/${id}/a.ts`]: id }).path, { recursive: true });
    assert.match(shop.status().tasks[0].failure.text, /is gone\. Start it again to go on from its last commit/);
    assert.equal(shop.run("status").status, 1);
    assert.equal(shop.finish("csv").failure.kind, "worktree");
    assert.equal(shop.start("csv").csv.read("src/csv/a.ts"), "csv");
    shop.git("worktree", "prune");
    assert.equal(shop.start().pdf.read("src/pdf/a.ts"), "pdf");
  });

  it("leaves a folder that is no longer a worktree alone, and follows one that was moved", () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    rmSync(join(csv.write({ "src/csv/a.ts": "Unsaved." }).path, ".git"));
    shop.git("worktree", "prune");
    shop.git("worktree", "move", pdf.write({ "src/pdf/a.ts": "Moved." }).path, "../moved");
    const again = shop.start();
    assert.notEqual(again.csv.path, csv.path);
    assert.deepEqual([csv.read("src/csv/a.ts"), again.pdf.read("src/pdf/a.ts")], ["Unsaved.", "Moved."]);
  });

  it("claims an agent's own worktree and never removes it, but never claims the user's", () => {
    const shop = shopWith();
    assertRefused(shop.run("start", "tasks.md", "csv", "--here"), /your own checkout/);
    shop.git("worktree", "add", "--detach", "../theirs");
    const theirs = checkoutAt(join(shop.path, "../theirs")).write({ "src/csv/a.ts": "a" });
    theirs.start("csv", "--here");
    assert.equal(shop.status().file, join(shop.path, "tasks.md"));
    assertRefused(theirs.run("start", "pdf", "--here"), /belongs to "csv"/);
    assert.equal(theirs.json("finish").landed, true);
    theirs.start("pdf", "--here");
    assert.equal(theirs.write({ "src/pdf/a.ts": "a" }).json("finish").changed.join(), "src/pdf/a.ts");
    assert.deepEqual([shop.json("end").kept, existsSync(theirs.path)], [[], true]);
  });

  it("starts a named task although a rival that nobody started comes first", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("pdf")).replace("src/pdf", "src/csv") });
    assert.equal(shop.states(), "csv:ready pdf:waiting");
    shop.start("pdf");
    assert.equal(shop.states(), "csv:waiting pdf:running");
  });

  it("keeps a plan that is not committed, in a project below the top", () => {
    const shop = shopWith({ "app/readme.md": "" }).write({ "app/plan.md": TASKS });
    const { started } = shop.json("start", "app/plan.md", "csv", "--root", "app");
    const csv = checkoutAt(started[0].worktree).write({ "app/src/csv/a.ts": "", "src/csv/a.ts": "" });
    const { changed, strays } = csv.json("status").tasks[0];
    assert.deepEqual([changed.sort(), strays], [["../src/csv/a.ts", "src/csv/a.ts"], ["../src/csv/a.ts"]]);
  });

  it("says what it leaves out: another list, a faulty task and an uncommitted file", () => {
    const shop = shopWith({
      "tasks.md": `${listOf(item("csv"), item("pdf", "depends_on: nope"))}\n# Later\n\n${TASKS}`,
    });
    const { stderr } = shop.write({ "spec.md": "" }).run("start", "tasks.md");
    assert.match(stderr, /has 2 lists[^]*finds 1 fault in tasks\.md[^]*uncommitted changes to spec\.md/);
  });

  it("says in a line what it lacks", () => {
    assertRefused(orchplan(["start", "tasks.md"], { cwd: folderWith({ "tasks.md": TASKS }) }), /in no git repository/);
    const shop = shopWith();
    assertRefused(shop.run("start", "tasks.md", "--base", "nope"), /"nope" is no local branch/);
    assertRefused(shop.run("finish", "tasks.md", "csv"), /No run of tasks\.md has begun/);
    const { failed } = shop.write({ "../shop.worktrees": "A file." }).json("start", "tasks.md", "csv");
    assert.match(failed[0].failure.text, /shop\.worktrees cannot be written/);
    assert.equal(shop.run("end").status, 0);
    shop.git("checkout", "--detach");
    assertRefused(shop.run("start", "tasks.md"), /on no branch/);
  });
});

needingShell.describe("orchplan start, with other programs", () => {
  const script = (folder, name, body) => {
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`);
    chmodSync(join(folder, name), 0o755);
    return folder;
  };

  it("refuses a git that is too old, and never runs a project's own git", () => {
    const shop = shopWith();
    const old = script(folderWith(), "git", "echo git version 2.34.1");
    assertRefused(
      orchplan(["start", "tasks.md"], { cwd: shop.path, env: { PATH: old } }),
      /needs git 2\.38 or later.*2\.34\.1/,
    );
    script(shop.path, "git", "touch ran");
    const { status } = orchplan(["start", "tasks.md"], {
      cwd: shop.path,
      env: { PATH: ["", ".", process.env.PATH].join(delimiter) },
    });
    assert.deepEqual([status, existsSync(join(shop.path, "ran"))], [0, false]);
  });

  it("remembers the setup, tries it again after a failure, and lands none of the files that it left", () => {
    const shop = shopWith({ "package.json": "{}" });
    const setup = "echo secret > .env && echo installing && test -f ../../go";
    const [{ failure }] = shop.json("start", "tasks.md", "csv", "--setup", setup).failed;
    assert.deepEqual(
      [failure.kind, failure.output, shop.states()],
      ["setup", "installing", "csv:failed pdf:ready guide:waiting"],
    );
    const { csv } = shop.write({ "../go": "" }).start("csv");
    assert.deepEqual(csv.write({ "src/csv/a.ts": "" }).status().tasks[0].changed, ["src/csv/a.ts"]);
    assert.deepEqual([shop.finish("csv").changed, existsSync(csv.path)], [["src/csv/a.ts"], false]);
    assert.equal(shop.start("pdf").pdf.read(".env"), "secret\n");
  });

  it("keeps what a person put in a worktree whose checkout hook refused", () => {
    const shop = shopWith();
    shop.hook("post-checkout", "test -f mended");
    assert.equal(shop.json("start", "tasks.md", "csv").failed[0].failure.kind, "worktree");
    assert.equal(shop.write({ "../shop.worktrees/csv/mended": "Yes." }).start("csv").csv.read("mended"), "Yes.");
  });
});

needingGit.describe("the stored state of a run", () => {
  const recordOf = (shop) => {
    const runs = join(shop.path, ".git/orchplan/runs");
    return join(runs, readdirSync(runs)[0], "run.json");
  };

  it("opens as version 1 wrote it, in a repository that has been moved since", () => {
    const shop = shopWith();
    shop.run("mark", "tasks.md", "csv", "held");
    const tasks = [
      { key: "csv", id: "csv", title: "Write csv", landed: { commit: shop.tip(), changed: ["index.txt"] } },
      { key: "pdf", id: "pdf", title: "Write pdf", hasFailed: true, failure: { kind: "agent", text: "It broke." } },
      { key: "guide", id: "guide", title: "Write guide", mark: "held" },
    ];
    const place = { checkout: "..", file: "tasks.md", root: "", list: 1, planOptions: {} };
    writeFileSync(
      recordOf(shop),
      JSON.stringify({ version: 1, ...place, base: "main", startedAt: "2026-01-01T00:00:00.000Z", tasks }),
    );
    renameSync(shop.path, `${shop.path}-moved`);
    assert.equal(checkoutAt(`${shop.path}-moved`).states(), "csv:done pdf:failed guide:held");
  });

  it("is left alone if a newer OrchPlan wrote it, and can be ended if it is damaged", () => {
    const shop = shopWith();
    const { csv } = shop.start("csv");
    const newer = readFileSync(recordOf(shop), "utf8").replace('"version":2', '"version":3');
    writeFileSync(recordOf(shop), newer);
    for (const command of ["start", "status", "end", "next"])
      assertRefused(shop.run(command, "tasks.md"), /A newer OrchPlan/);
    for (const words of [["status"], ["brief"], ["finish", "csv"]])
      assertRefused(csv.run(...words), /A newer OrchPlan/);
    assert.equal(shop.write({ "other.md": TASKS }).run("next", "other.md").status, 0);
    assert.equal(readFileSync(recordOf(shop), "utf8"), newer);
    writeFileSync(recordOf(shop), "{");
    assertRefused(shop.run("status", "tasks.md"), /is damaged/);
    assert.deepEqual(
      [shop.run("end", "tasks.md").status, existsSync(csv.path), shop.status().hasRun],
      [0, true, false],
    );
  });
});
