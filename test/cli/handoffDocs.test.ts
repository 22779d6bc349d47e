import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "shell-quote";
import { parse as parseYaml } from "yaml";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { gitEnv, repositoryWith, workingTree } from "../support/git";
import { fencedBlocks, projectFile } from "../support/markdown";

/** Runs the few commands that the walk-through types, with no shell, so that it also runs on Windows. */
function terminalIn(cwd) {
  let previous;
  const programs = {
    git: (args) => workingTree(cwd).git(...args),
    cd: ([path]) => void ([cwd, previous] = [path === "-" ? previous : resolve(cwd, path), cwd]),
    mkdir: ([, ...paths]) => paths.forEach((path) => mkdirSync(join(cwd, path), { recursive: true })),
    touch: (paths) => paths.forEach((path) => writeFileSync(join(cwd, path), "")),
    orchplan(args) {
      const { status, stdout, stderr } = orchplan(args, { cwd, env: gitEnv });
      assert.equal(status, stdout.includes("outside its scope:") ? 1 : 0, stderr);
      return stdout + stderr;
    },
  };
  return (command) => {
    const [program, ...args] = parse(command) as string[];
    return programs[program](args) ?? "";
  };
}

describe("the hand-off manual", () => {
  it("takes one job from a list to a verified merge", () => {
    const manual = projectFile("docs/handoff.md");
    const tree = workingTree(join(folderWith({ "app/tasks.md": fencedBlocks(manual, "markdown")[0] }), "app"));
    tree.git("init", "--initial-branch=main");
    const run = terminalIn(tree.path);
    for (const step of fencedBlocks(manual, "console").join("").split(/^\$ /m).slice(1)) {
      const [command] = step.split("\n", 1);
      assert.equal(`${command}\n${run(command)}`, step);
    }
    assert.ok(existsSync(join(tree.path, "src/csv/escape.ts")));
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

  it("shows commands that work on that list", () => {
    const run = terminalIn(repositoryWith({ "tasks.md": example }).path);
    const outputs = fencedBlocks(skill, "sh").join("").trim().split("\n").map(run);
    assert.equal(outputs.filter(Boolean).length, 5);
  });
});
