import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, md, scoped } from "../support/engine";
import { gitEnv, needingGit, repositoryWith, workingTree } from "../support/git";

const TASKS = list(scoped("api"), scoped("web"));
const project = (files = {}) =>
  repositoryWith({
    "tasks.md": TASKS,
    "api/a.ts": "the api\n",
    "web/w.ts": "the web\n",
    "README.md": "hello\n",
    ...files,
  });

const run = (cwd, ...args) => orchplan(["verify", ...args], { cwd, env: gitEnv });

function verify({ path }, ...flags) {
  const { status, stdout, stderr } = run(path, "tasks.md", "api", "--format=json", ...flags);
  assert.equal(stderr, "");
  const result = JSON.parse(stdout);
  assert.equal(status, result.ok ? 0 : 1);
  return result;
}
const pathsOf = (changes) => changes.map(({ path }) => path);
const strays = (tree, ...flags) => pathsOf(verify(tree, ...flags).strays);

function assertRefused({ status, stdout, stderr }, message) {
  assert.deepEqual({ status, stdout, lines: stderr.trimEnd().split("\n").length }, { status: 2, stdout: "", lines: 1 });
  assert.match(stderr, message);
}

function worktreeOf(tree, path = join(folderWith(), "work")) {
  tree.git("worktree", "add", "-b", "work", path);
  return workingTree(path);
}

needingGit.describe("orchplan verify", () => {
  it("passes work that stays in scope, and leaves ignored files out", () => {
    const tree = project({ ".gitignore": "*.log\n" }).write({ "api/a.ts": "new", "api/new/.b": "", "debug.log": "" });
    assert.deepEqual(run(tree.path, "tasks.md", "api"), {
      status: 0,
      stdout: "api: 2 changed files, none outside its scope.\n",
      stderr: "",
    });
  });

  it("names staged, unstaged, untracked and deleted strays, and who holds them", () => {
    const tree = project().write({ "web/staged.ts": "", "web/w.ts": "new", "new/deep/x": "", "api/a.ts": "new" });
    tree.git("add", "web/staged.ts");
    rmSync(join(tree.path, "README.md"));
    assert.deepEqual(run(tree.path, "tasks.md", "api"), {
      status: 1,
      stdout: md`
        api: 5 changed files, 4 outside its scope:
          README.md (deleted): No task holds it.
          new/deep/x (added): No task holds it.
          web/staged.ts (added): It is held by "web".
          web/w.ts (modified): It is held by "web".
      `,
      stderr: "",
    });
  });

  it("sees a staged change that the working tree has taken back", () => {
    const tree = project().write({ "README.md": "new" });
    tree.git("add", ".");
    assert.deepEqual(strays(tree.write({ "README.md": "hello\n" })), ["README.md"]);
  });

  it("holds both sides of a rename to the scope, staged or committed", () => {
    const tree = project();
    tree.git("mv", "web/w.ts", "api/w.ts");
    tree.git("mv", "api/a.ts", "a.ts");
    const expected = [
      { path: "a.ts", change: "added", renamedFrom: "api/a.ts", heldBy: [], text: "No task holds it." },
      { path: "web/w.ts", change: "deleted", renamedTo: "api/w.ts", heldBy: ["web"], text: 'It is held by "web".' },
    ];
    assert.deepEqual(verify(tree).strays, expected);
    assert.deepEqual(verify(tree.commit(), "--base=HEAD~1").strays, expected);
  });

  it("sees a rename that git was not told of", () => {
    const tree = project();
    renameSync(join(tree.path, "web/w.ts"), join(tree.path, "api/w.ts"));
    assert.deepEqual(strays(tree), ["web/w.ts"]);
  });

  it("reads odd file names exactly, and prints them safely", () => {
    const names = [
      " a b",
      "-rf",
      "[id].ts",
      "日本é",
      ...(process.platform === "win32" ? [] : ['a -> "b"', "b\\c", "c\n\x1b[2J"]),
    ].sort();
    const tree = project().write(
      Object.fromEntries(
        names.flatMap((name) => [
          [name, name],
          [`api/${name}`, ""],
        ]),
      ),
    );
    assert.deepEqual(strays(tree), names);
    assert.deepEqual(strays(tree.commit(), "--base=HEAD~1"), names);
    const { stdout } = run(tree.path, "tasks.md", "api", "--base=HEAD~1");
    assert.equal(stdout.trimEnd().split("\n").length, names.length + 1);
    assert.ok(!stdout.includes("\x1b"));
  });

  it("is not blinded by git's settings", () => {
    const tree = project().write({ "new/x": "" });
    tree.git("config", "status.showUntrackedFiles", "no");
    tree.git("config", "status.renames", "copies");
    tree.git("config", "status.branch", "true");
    tree.write({ "api/copy.ts": "the web\n", "web/w.ts": "the web\nmore\n" }).git("add", "api", "web");
    assert.deepEqual(strays(tree), ["new/x", "web/w.ts"]);
  });

  it("leaves git's index as it is", () => {
    const tree = project().write({ "api/a.ts": "new" });
    utimesSync(join(tree.path, "README.md"), 1, 1);
    const index = () => readFileSync(join(tree.path, ".git/index"));
    const before = index();
    assert.deepEqual(strays(tree, "--base=main"), []);
    assert.deepEqual(index(), before);
  });

  it("counts paths from a root below git's, and sees strays above it", () => {
    const tree = repositoryWith({ "app/tasks.md": TASKS }).write({
      "app/api/a": "",
      "api/a": "",
      "app/tasks.md": `${TASKS}\n`,
    });
    const { allowed, strays } = verify({ path: join(tree.path, "app") }, "--root=.");
    assert.deepEqual([pathsOf(allowed), pathsOf(strays)], [["api/a", "tasks.md"], ["../api/a"]]);
  });

  it("works from a subfolder, through a link, and on a list from standard input", () => {
    const tree = project().write({ "web/w.ts": "new" });
    const link = join(folderWith(), "link");
    symlinkSync(tree.path, link, "junction");
    const fromStdin = orchplan(["verify", "-", "api"], { cwd: join(tree.path, "api"), input: TASKS });
    tree.write({ "tasks.md": `${TASKS}\n` });
    for (const { stdout } of [
      run(join(tree.path, "api"), "../tasks.md", "api"),
      run(dirname(link), "link/tasks.md", "api"),
      fromStdin,
    ])
      assert.match(stdout, /1 outside its scope:\n {2}web\/w\.ts /);
  });

  it("works before the first commit", () => {
    const tree = repositoryWith().write({ "tasks.md": TASKS, "api/a": "", "web/w": "", loose: "" });
    tree.git("add", "web");
    assert.deepEqual(strays(tree), ["loose", "web/w"]);
    assertRefused(run(tree.path, "tasks.md", "api", "--base=main"), /no commit yet/);
  });

  it("counts a submodule as one file", () => {
    const tree = project();
    tree.git("-c", "protocol.file.allow=always", "submodule", "add", repositoryWith({ a: "" }).path, "vendor/lib");
    assert.deepEqual(strays(tree.commit().write({ "vendor/lib/a": "new" })), ["vendor/lib"]);
  });

  describe("in a worktree", () => {
    it("counts commits only with a base, and says so", () => {
      const work = worktreeOf(project()).commit({ "web/w.ts": "new" });
      assert.match(verify(work).warnings[0], /give the base/);
      assert.deepEqual(strays(work.write({ extra: "" }), "--base=main"), ["extra", "web/w.ts"]);
    });

    it("does not blame the task for what the base has gained, before or after merging it", () => {
      const main = project();
      const work = worktreeOf(main).commit({ "api/a.ts": "new" });
      const fork = main.git("rev-parse", "HEAD").trim();
      main.commit({ "web/w.ts": "new" });
      const { ok, base, allowed } = verify(work, "--base=main");
      assert.deepEqual([ok, base, pathsOf(allowed)], [true, fork, ["api/a.ts"]]);
      work.git("merge", "--no-edit", "main");
      assert.deepEqual(strays(work, "--base=main"), []);
    });

    it("takes the list from one worktree and the work from another", () => {
      const main = project();
      const work = worktreeOf(main).write({ "web/w.ts": "new", "tasks.md": `${TASKS}\n` });
      assert.deepEqual(strays(main, `--root=${work.path}`), ["web/w.ts"]);
      assert.match(run(work.path, join(main.path, "tasks.md"), "api").stderr, /This read the task file's worktree/);
    });

    it("does not take a worktree inside the tree for a change", () => {
      const main = project();
      worktreeOf(main, join(main.path, ".worktrees/work")).write({ "web/w.ts": "new" });
      assert.deepEqual(strays(main), []);
    });

    it("reads the tree that was asked for when a git hook runs it", () => {
      const env = { GIT_DIR: join(project().path, ".git"), GIT_INDEX_FILE: "nowhere" };
      const { stdout } = orchplan(["verify", "tasks.md", "api"], { cwd: project().write({ "api/b": "" }).path, env });
      assert.equal(stdout, "api: 1 changed file, none outside its scope.\n");
    });
  });

  describe("when the task file has changed", () => {
    const widened = { "tasks.md": TASKS.replace("scope: api/", "scope: api/, README.md"), "README.md": "new" };

    it("lets a worker tick its task off", () => {
      const work = worktreeOf(project()).commit({ "tasks.md": TASKS.replace("Do api", "[x] Do api") });
      const { ok, warnings } = verify(work, "--base=main");
      assert.deepEqual([ok, warnings], [true, []]);
    });

    it("does not let a branch widen its own scope", () => {
      const { strays } = verify(worktreeOf(project()).commit(widened), "--base=main");
      assert.deepEqual(pathsOf(strays), ["README.md"]);
      assert.match(strays[0].text, /widened the scope/);
    });

    it("follows an uncommitted edit of the scope, with a warning", () => {
      const { ok, warnings } = verify(project().write(widened));
      assert.deepEqual(
        [ok, warnings],
        [true, ['Only an uncommitted edit of the task file puts "README.md" in scope.']],
      );
    });
  });

  it("refuses what it cannot judge", () => {
    const tree = project();
    assertRefused(run(tree.path, "tasks.md", "apis"), /Did you mean "api"/);
    assertRefused(run(tree.path, "tasks.md", "api", "--base=nope"), /"nope" is no branch, tag or commit/);
    assertRefused(run(tree.path, "tasks.md", "api", "--base=--all"), /"--all" is no branch/);
    assertRefused(run(folderWith({ "tasks.md": TASKS }), "tasks.md", "api"), /git rev-parse failed in/);
    assertRefused(
      orchplan(["verify", "tasks.md", "api"], { cwd: tree.path, env: { PATH: folderWith() } }),
      /cannot run git/,
    );
    tree.git("checkout", "--orphan", "unrelated");
    assertRefused(run(tree.commit({ x: "" }).path, "tasks.md", "api", "--base=main"), /no commit in common/);
  });
});
