import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { parse as parseYaml } from "yaml";
import { executable, orchplan } from "../support/cli";
import { gitEnv, workingTree } from "../support/git";
import { fencedBlocks, projectFile } from "../support/markdown";
import { needingShell } from "../support/runs";
import { folderWith } from "../support/scratch";

/** A shell in a new repository called `app`, which keeps its working directory from one command to the next. */
function terminalWith(tasks) {
  const tree = workingTree(join(folderWith({ "app/tasks.md": tasks }), "app"));
  tree.git("init", "--initial-branch=main");
  let cwd = tree.commit().path;
  const env = { ...process.env, ...gitEnv, NODE: process.execPath, ORCHPLAN: executable };
  return (command) => {
    const script = `orchplan() { "$NODE" "$ORCHPLAN" "$@"; }; ${command} 2>&1; status=$?; pwd >&2; exit $status`;
    const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", script], { cwd, env, encoding: "utf8" });
    cwd = stderr.trim();
    return { status, output: stdout.replaceAll(dirname(tree.path), "/home/you") };
  };
}

const withoutHashesAndTimes = (text) => text.replace(/\b[\da-f]{7}\b/g, "HASH").replace(/^\[\d+:\d\d\]/gm, "TIME");

describe("the guide to runs", () => {
  const manual = projectFile("docs/running-a-plan.md");

  needingShell.it("takes one job from a list to merged work", () => {
    const run = terminalWith(fencedBlocks(manual, "markdown")[0]);
    for (const step of fencedBlocks(manual, "console").join("").split(/^\$ /m).slice(1)) {
      const [command] = step.split("\n", 1);
      const { status, output } = run(command);
      assert.equal(withoutHashesAndTimes(`${command}\n${output}`), withoutHashesAndTimes(step));
      assert.equal(status, /did not land|Outside its scope/.test(step) ? 1 : 0, command);
    }
  });
});

describe("the agent skill", () => {
  const skill = projectFile("skills/orchplan/SKILL.md");
  const [example] = fencedBlocks(skill, "markdown");

  it("is named after its folder, and has a description that hosts accept", () => {
    const { name, description } = parseYaml(skill.split("---\n")[1]);
    assert.equal(name, "orchplan");
    assert.ok(description.length > 0 && description.length <= 1024);
  });

  it("shows a list that raises nothing, and runs in parallel", () => {
    assert.equal(orchplan(["check", "-", "--format=json"], { input: example }).stdout, "[]\n");
    assert.match(
      orchplan(["plan", "-"], { input: example }).stderr,
      /waves: 3 w1\[format\]; w2\[csv,json\]; w3\[e2e\]/,
    );
  });

  needingShell.it("shows commands that land the first task of that list", () => {
    const run = terminalWith(example);
    for (const command of fencedBlocks(skill, "sh").join("").trim().split("\n")) {
      if (command.includes("finish")) run("(cd ../app.worktrees/format && mkdir docs && touch docs/export.md)");
      const { status, output } = run(command);
      assert.equal(status, 0, output);
    }
    assert.equal(run("ls docs").output, "export.md\n");
  });
});
