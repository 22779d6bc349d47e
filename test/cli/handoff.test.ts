import assert from "node:assert/strict";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, scoped, task } from "../support/engine";

const TASKS = list(scoped("a"), scoped("b"), scoped("c"), task('"x,y"', "scope: x/"), scoped("d", "depends_on: a, b"));

describe("orchplan next", () => {
  const next = (...flags) => orchplan(["next", "-", ...flags], { input: TASKS });
  const ready = (...flags) => JSON.parse(next("--format=json", ...flags).stdout).ready.map(({ id }) => id);

  it("takes ids with commas, over several flags, or none", () => {
    assert.deepEqual(ready("--done", "A, b,", "--running", "c"), ["x,y", "d"]);
    assert.deepEqual(ready("--done=a", "--done=x,y", "--done=b", "--running="), ["c", "d"]);
  });

  it("takes a cap", () => assert.deepEqual(ready("--running=c", "--cap=2"), ["a"]));

  it("ends well when nothing can start, and refuses an unknown id", () => {
    const { status, stdout } = next("--running=a", "--cap=1");
    assert.deepEqual([status, stdout.split("\n")[0]], [0, "Nothing can start now."]);
    assert.deepEqual(next("--done=a,nope"), {
      status: 2,
      stdout: "",
      stderr: 'orchplan: No task has the id "nope".\n',
    });
  });
});

describe("orchplan brief", () => {
  it("names the list as it is found from the project's root", () => {
    const root = folderWith({ ".git/HEAD": "", "plans/tasks.md": `${TASKS}\n# Later\n\n${list(scoped("z"))}` });
    const { stdout } = orchplan(["brief", "tasks.md", "Z", "--list=2"], { cwd: join(root, "plans") });
    assert.match(stdout, /^# Task `z`: Do z\n[^]*\norchplan verify --root . --list 2 plans\/tasks\.md z\n/);
  });

  it("keeps control characters from the terminal", () => {
    const { stdout } = orchplan(["brief", "-", "a"], { input: TASKS.replace("Do a", "Do \x1b[2J") });
    assert.match(stdout, /^# Task `a`: Do \\u001b\[2J\n/);
  });
});
