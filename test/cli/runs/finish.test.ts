import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { needingGit } from "../../support/git";
import { INDEX, item, lines, listOf, needingShell, shopWith, TASKS } from "../../support/runs";

const subjects = (shop) => shop.git("log", "--format=%s", "main").trim().split("\n");

/** The task fails for the given reason, and the base stays where it was. */
function assertKept(shop, id, kind, ...flags) {
  const before = shop.git("rev-parse", "main");
  const { landed, failure } = shop.finish(id, ...flags);
  assert.deepEqual([landed, failure?.kind, shop.git("rev-parse", "main")], [false, kind, before], failure?.text);
  return failure;
}

needingGit.describe("orchplan finish", () => {
  it("lands all the work as one commit, without the worker's tick, and removes its worktree", () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv
      .commit({ "src/csv/a.ts": "a", "tasks.md": TASKS.replace("[ ] Write csv", "[x] Write csv") })
      .write({ "src/csv/b.ts": "b" });
    pdf.write({ "src/pdf/a.ts": "a", "tasks.md": TASKS.replace("[ ] Write pdf", "[x] Write pdf") });
    shop.commit({ "tasks.md": TASKS.replace("Write pdf", "Write pdf well") });
    assert.deepEqual([shop.status().conflicts, shop.run("status").status], [[], 0]);
    assert.match(csv.json("finish").warnings[0], /landed unchecked/);
    assertKept(shop, "pdf", "reworded");
    assert.equal(shop.finish("pdf", "--anyway").changed.join(), "src/pdf/a.ts");
    assert.deepEqual(subjects(shop), ["pdf: Write pdf well", "csv: Write csv", "Work", "Work"]);
    assert.deepEqual([shop.read("src/csv/b.ts"), shop.read("tasks.md").includes("[x]")], ["b", false]);
    assert.deepEqual([shop.git("branch"), existsSync(csv.path), existsSync(pdf.path)], ["* main\n", false, false]);
    assert.match(shop.finish("csv").warnings[0], /done already/);
    assert.match(
      shop.run("brief", "guide").stdout,
      /`csv` \(Write csv\), which changed `src\/csv\/a\.ts` and `src\/csv\/b\.ts`/,
    );
  });

  it("lands nothing for no change, a stray, or another's tick, and takes a scope that was widened", () => {
    const shop = shopWith();
    const { csv } = shop.start("csv");
    assertKept(shop, "csv", "empty");
    csv.write({ "src/csv/a.ts": "a", "tasks.md": TASKS.replace("[ ] Write pdf", "[x] Write pdf") });
    assert.match(assertKept(shop, "csv", "stray").text, /tasks\.md, which only a person may grant/);
    csv.commit({ "tasks.md": TASKS, "src/pdf/a.ts": "a" });
    assert.match(assertKept(shop, "csv", "stray").output, /held by "pdf"/);
    shop.write({ "tasks.md": TASKS.replace("`src/csv/**`", "`src/**`") });
    assert.equal(shop.finish("csv").landed, true);
  });

  it("leaves a conflict open until its markers are gone, with or without git add", () => {
    const shop = shopWith();
    const { csv } = shop.start("csv");
    csv.write({ "index.txt": `csv\n${INDEX}` });
    shop.commit({ "index.txt": `main\n${INDEX}`, "notes.txt": "Newer." });
    assertKept(shop, "csv", "conflict");
    assertKept(shop, "csv", "conflict");
    assert.deepEqual(
      [shop.status().conflicts, shop.status().tasks[0].strays],
      [[{ tasks: ["csv"], files: ["index.txt"] }], []],
    );
    csv.write({ "index.txt": `csv\nmain\n${INDEX}` });
    assert.equal(shop.finish("csv").landed, true);
    assert.equal(shop.read("index.txt"), `csv\nmain\n${INDEX}`);
  });

  it("lands no marker that was committed, and no conflict that has none", () => {
    const shop = shopWith({ "src/pdf/logo.png": "\0one" });
    const { csv, pdf } = shop.start();
    csv.write({ "index.txt": `csv\n${INDEX}` });
    pdf.write({ "src/pdf/logo.png": "\0two" });
    shop.commit({ "index.txt": `main\n${INDEX}`, "src/pdf/logo.png": "\0three" });
    assertKept(shop, "csv", "conflict");
    csv.commit();
    assert.match(assertKept(shop, "csv", "conflict").text, /markers are left in index\.txt/);
    assert.match(assertKept(shop, "pdf", "conflict").text, /no markers in src\/pdf\/logo\.png/);
    assertKept(shop, "pdf", "conflict");
    pdf.git("add", ".");
    assert.equal(shop.finish("pdf").landed, true);
  });

  it("touches nothing that is uncommitted or ignored in the user's checkout", () => {
    const shop = shopWith();
    shop.git("config", "merge.autoStash", "true");
    const { csv, pdf } = shop.start();
    csv.write({ "index.txt": `csv\n${INDEX}` });
    pdf.commit({ "src/pdf/local.json": "Theirs." });
    shop.write({
      "index.txt": "Half typed.",
      "notes.txt": "Staged.",
      "src/pdf/local.json": "Mine.",
      ".git/info/exclude": "local.json",
    });
    shop.git("add", "notes.txt");
    assert.match(assertKept(shop, "csv", "checkout").output, /index\.txt/);
    assertKept(shop, "pdf", "checkout");
    assert.deepEqual(
      [shop.read("index.txt"), shop.read("src/pdf/local.json"), shop.git("stash", "list")],
      ["Half typed.", "Mine.", ""],
    );
    shop.write({ "index.txt": INDEX });
    assert.equal(shop.finish("csv").landed, true);
    assert.equal(shop.git("status", "--porcelain"), "M  notes.txt\n");
  });

  it("lands on the base after the user has switched branch", () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "src/csv/a.ts": "a" });
    shop.git("switch", "--create", "other");
    assert.equal(shop.finish("csv").base, "main");
    assert.deepEqual([subjects(shop)[0], existsSync(join(shop.path, "src"))], ["csv: Write csv", false]);
    assert.equal(shop.start("guide").guide.read("src/csv/a.ts"), "a");
  });

  it("does not bring back a commit that the user took off the base", () => {
    const shop = shopWith().commit({ "secret.txt": "Oops." });
    const { csv } = shop.start("csv");
    shop.git("reset", "--hard", "HEAD~1");
    csv.commit({ "src/csv/a.ts": "a" });
    assert.deepEqual(shop.finish("csv").changed, ["src/csv/a.ts"]);
    assert.deepEqual([subjects(shop).length, existsSync(join(shop.path, "secret.txt"))], [2, false]);
  });

  it("lands each task once when commands race", async () => {
    const shop = shopWith();
    for (const [id, tree] of Object.entries(shop.start())) tree.write({ [`src/${id}/a.ts`]: id });
    await Promise.all(["csv", "pdf", "csv", "pdf"].map((id) => shop.launch(["finish", "tasks.md", id]).ended));
    assert.deepEqual(subjects(shop).sort(), ["Work", "csv: Write csv", "pdf: Write pdf"]);
    assert.deepEqual([shop.states(), shop.git("status", "--porcelain")], ["csv:done pdf:done guide:ready", ""]);
  });

  it("lets a guessed scope reach any file that no running task holds", () => {
    const tasks = lines(
      "## Phase 1: Setup",
      "- [ ] T001 [P] Write src/a.ts",
      "- [ ] T002 [P] Write src/b.ts",
      "- [ ] T003 Write src/c.ts",
    );
    const shop = shopWith({ "tasks.md": tasks });
    const { t001 } = shop.start();
    t001.write({ "src/a.ts": "", "src/b.ts": "", "src/c.ts": "", "new.txt": "" });
    assert.deepEqual(shop.status().tasks[0].strays, ["src/b.ts"]);
    rmSync(join(t001.path, "src/b.ts"));
    assert.equal(shop.finish("T001").changed.length, 3);
  });

  it("lands a folder that became a file, and the reverse", () => {
    const shop = shopWith({ "src/csv/a/x": "x", "src/csv/b": "b" });
    const { csv } = shop.start("csv");
    for (const name of ["a", "b"]) rmSync(join(csv.path, "src/csv", name), { recursive: true });
    csv.write({ "src/csv/a": "file", "src/csv/b/y": "inner" });
    assert.equal(shop.finish("csv").landed, true);
    assert.deepEqual([shop.read("src/csv/a"), shop.read("src/csv/b/y")], ["file", "inner"]);
  });
});

needingShell.describe("orchplan finish, with hooks and checks", () => {
  it("obeys the user's commit hooks, even if the worker has committed everything", () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv.write({ "src/csv/a.ts": "a" });
    pdf.commit({ "src/pdf/a.ts": "a" });
    shop.hook("pre-commit", "test ! -f src/csv/a.ts || { echo Lint failed.; exit 1; }");
    assert.equal(assertKept(shop, "csv", "commit").output, "Lint failed.");
    assert.equal(csv.read("src/csv/a.ts"), "a");
    shop.hook("pre-commit", "exit 0");
    shop.hook("commit-msg", 'grep -Eq "^SHOP-" "$1" && printf "\\nChange-Id: 1\\n" >> "$1"');
    assertKept(shop, "pdf", "message");
    assert.equal(shop.finish("pdf", "--message", "SHOP-1 {id}: {title}").landed, true);
    assert.match(shop.git("log", "-1", "--format=%B"), /^SHOP-1 pdf: Write pdf\n[^]*^Change-Id: 1$/m);
  });

  it("does not land a stray that a hook adds", () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "src/csv/a.ts": "a" });
    shop.hook("pre-commit", "echo formatted > notes.txt; git add notes.txt");
    assertKept(shop, "csv", "stray");
  });

  it("checks the merged result, and again if the base moves meanwhile", () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "src/csv/a.ts": "a" });
    const moveBase = `touch '${shop.path}/bad' && git -C '${shop.path}' add bad && git -C '${shop.path}' commit -qm Bad`;
    const { failure } = shop.finish("csv", "--check", `test ! -f bad && ${moveBase}`);
    assert.deepEqual([failure.kind, subjects(shop)[0]], ["check", "Bad"]);
  });

  it("keeps a worktree that was written to while the check ran", () => {
    const shop = shopWith();
    shop.git("config", "status.showUntrackedFiles", "no");
    const { csv } = shop.start("csv");
    const { changed, warnings } = csv
      .write({ "src/csv/a.ts": "a" })
      .finish("csv", "--check", `echo Late. > '${csv.path}/src/csv/late.ts'`);
    assert.deepEqual([changed, csv.read("src/csv/late.ts")], [["src/csv/a.ts"], "Late.\n"]);
    assert.match(warnings[0], /stays/);
    assert.deepEqual(
      shop.json("end").kept.map(({ id }) => id),
      ["csv"],
    );
  });

  it("runs a document's validation only when asked to", () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv", "validation: [`exit 3`]")) });
    shop.start().csv.write({ "src/csv/a.ts": "a" });
    assert.match(assertKept(shop, "csv", "check", "--validate").text, /`exit 3` ended with status 3/);
    assert.equal(shop.finish("csv").landed, true);
  });
});
