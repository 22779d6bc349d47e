import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, scoped } from "../support/engine";
import { exampleOf, EXAMPLES, paths } from "../support/formats";
import { gitEnv, needingGit, repositoryWith } from "../support/git";
import { assertValidPlan } from "../support/schema";

const SLICES = exampleOf("slices");

function plan(args, options) {
  const { status, stdout, stderr } = orchplan(["plan", ...args, "--format", "json"], options);
  assert.equal(status, 0, stderr);
  return { ...assertValidPlan(JSON.parse(stdout)), stderr };
}

describe("other tools' files on the command line", () => {
  for (const [kind, path] of Object.entries(paths))
    it(`plans ${kind} and its import the same`, () => {
      // Only its place tells OpenSpec's file from an ordinary checklist.
      const original =
        kind === "openspec"
          ? plan([path], { cwd: EXAMPLES })
          : plan(["-"], { input: exampleOf(kind), cwd: folderWith() });
      const imported = plan(["-"], { input: orchplan(["import", path], { cwd: EXAMPLES }).stdout });
      assert.deepEqual([original.source.kind, imported.source.kind, imported.waves], [kind, "list", original.waves]);
    });

  it("fails a check on a parallel conflict, and --fix leaves the file alone", () => {
    const text = `${exampleOf("spec-kit")}- [ ] T007 Again\n`;
    const cwd = folderWith({ [paths["spec-kit"]]: text, "plan-1.md": "Prose." });
    const { status, stdout } = orchplan(["check", ".", "--fix", "--format", "json"], { cwd });
    assert.deepEqual([status, JSON.parse(stdout).map(({ code }) => code)], [1, ["parallel_conflict", "duplicate_id"]]);
    assert.equal(readFileSync(join(cwd, paths["spec-kit"]), "utf8"), text);
  });

  it("refuses broken JSON with its line", () => {
    const cwd = folderWith({ "tasks.json": '{"tasks": [\n{"id": 1 "title": "A", "status": "done"}]}' });
    for (const command of ["plan", "check", "import"]) {
      const { status, stderr } = orchplan([command, "tasks.json"], { cwd });
      assert.deepEqual(
        [status, stderr],
        [2, "orchplan: tasks.json:2: This is not valid JSON, so nothing is planned: comma expected.\n"],
      );
    }
  });

  it("names the tags of a Task Master file, and takes --assume-disjoint", () => {
    const tasks = [1, 2].map((id) => ({ id, title: "A", status: "pending" }));
    const input = JSON.stringify({ master: { tasks: [] }, next: { tasks } });
    assert.match(plan(["-"], { input }).stderr, /2 lists \(1 master and 2 next\)/);
    const { waves, warnings } = plan(["-", "--list", "2", "--assume-disjoint"], { input });
    assert.deepEqual([waves.length, warnings], [1, ["assumed_disjoint: [1, 2]"]]);
  });
});

describe("orchplan plan with no file", () => {
  const notes = { "plan-2.md": "Old.", "plan-10.md": "New." };
  const sourceIn = (files) => plan([], { cwd: folderWith(files) }).source;

  it("takes SLICES.md first, and a marked list in it before its slices", () => {
    assert.deepEqual(sourceIn({ ...notes, "SLICES.md": SLICES }), { kind: "slices", locator: "SLICES.md:5" });
    assert.equal(sourceIn({ "SLICES.md": `${SLICES}\n${list(scoped("a"))}` }).kind, "list");
  });

  it("then the highest plan-N.md, which gives an empty plan and the way out", () => {
    const { source, tasks, warnings } = plan([], { cwd: folderWith({ ...notes, "SLICES.md": "Only prose." }) });
    assert.deepEqual([source, tasks], [{ kind: "plan", locator: "plan-10.md:1" }, []]);
    assert.match(warnings.join(), /^no_tasks: .*Use \$select:/);
  });

  it("refuses when there is neither", () => {
    const { status, stderr } = orchplan(["plan"], { cwd: folderWith() });
    assert.equal(status, 2);
    assert.match(stderr, /no SLICES.md .* no plan-N.md/);
  });
});

needingGit.describe("triage in a git repository", () => {
  function repository(message) {
    const { path, git } = repositoryWith({ "SLICES.md": SLICES, "src/a.ts": "" });
    git("commit", "--allow-empty", "--message", message);
    return { cwd: path, git };
  }
  const triageIn = (cwd, ...args) => /- triage: (.*)/.exec(plan(args, { cwd }).stderr)[1];

  it("continues a slice that a recent commit names, from any folder, and writes nothing", () => {
    const { cwd, git } = repository("Start the model\n\nPart of sl-1.");
    assert.match(triageIn(join(cwd, "src")), /^continue sl-1 \(commit \w+\)$/);
    assert.equal(triageIn(cwd, "--mode", "new"), "skipped");
    assert.equal(git("status", "--porcelain"), "");
  });

  it("does not count an old commit, but does a branch", () => {
    const { cwd, git } = repository("Start");
    const env = { ...process.env, ...gitEnv, GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" };
    execFileSync("git", ["commit", "--amend", "--allow-empty", "--message=Start sl-1"], { cwd, env });
    assert.match(triageIn(cwd), /^recommend reopening sl-1/);
    git("branch", "work/sl-1");
    assert.equal(triageIn(cwd), "continue sl-1 (branch work/sl-1)");
  });

  it("recommends nothing without a repository", () =>
    assert.equal(triageIn(folderWith({ "SLICES.md": SLICES })), "keep sl-1 (no git history to ask)"));

  it("still plans where git is not installed", () => {
    const { stderr } = plan([], { cwd: repository("Start sl-1").cwd, env: { PATH: "" } });
    assert.match(stderr, /triage: keep sl-1 \(no git history to ask\)/);
  });
});
