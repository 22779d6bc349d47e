import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { executable, orchplan } from "./cli";
import { gitEnv, hasGit, workingTree } from "./git";
import { needing } from "./requirements";
import { folderWith } from "./scratch";

/** For tests whose hooks and agents are shell scripts. */
export const needingShell = needing({ git: hasGit, "a POSIX shell": process.platform !== "win32" });

export const lines = (...rows) => `${rows.flat().join("\n")}\n`;

export const item = (id, ...rows) => [
  `- [ ] Write ${id}`,
  `  - id: ${id}`,
  `  - scope: [\`src/${id}/**\`]`,
  ...rows.map((row) => `  - ${row}`),
];

export const listOf = (...items) => lines("Use $select:", "shared: [`index.txt`]", ...items);

export const TASKS = listOf(item("csv"), item("pdf"), item("guide", "depends_on: [csv]"));
export const INDEX = lines(..."abcdefghijklmnop");

/** An agent that writes its brief into its own folder. */
export const WORK = 'mkdir -p "src/$ORCHPLAN_TASK" && cat > "src/$ORCHPLAN_TASK/brief.md"';

/** A working tree in which the built command line can be run. */
export function checkoutAt(path) {
  const run = (...args) => orchplan(args, { cwd: path, env: gitEnv });
  const json = (...args) => {
    const { stdout, stderr } = run(...args, "--format=json");
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  };
  return {
    ...workingTree(path),
    run,
    json,
    read: (file) => readFileSync(join(path, file), "utf8"),
    tip: () => workingTree(path).git("rev-parse", "HEAD").trim(),
    status: () => json("status", "tasks.md"),
    states: () =>
      json("status", "tasks.md")
        .tasks.map(({ id, state }) => `${id}:${state}`)
        .join(" "),
    finish: (...args) => json("finish", "tasks.md", ...args),
    /** The new worktrees, by id. */
    start: (...args) =>
      Object.fromEntries(
        json("start", "tasks.md", ...args).started.map(({ id, worktree }) => [id, checkoutAt(worktree)]),
      ),
    hook(name, script) {
      workingTree(path).write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(path, ".git/hooks", name), 0o755);
    },
    /** Starts the command line, and does not wait for it. */
    launch(args, env = {}) {
      const child = spawn(process.execPath, [executable, ...args], {
        cwd: path,
        env: { ...process.env, ...gitEnv, ...env },
        stdio: ["ignore", "pipe", "pipe"],
      });
      const printed = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (printed[name] += chunk));
      const ended = once(child, "close").then(([status, signal]) => ({ status, signal, ...printed }));
      return { child, ended, output: () => printed.stdout, errors: () => printed.stderr };
    },
  };
}

/** A repository on `main` with a plan. The folder around it is scratch space too, since worktrees go beside it. */
export function shopWith(files = {}) {
  const shop = checkoutAt(join(folderWith({ "shop/notes.txt": "Mine.\n" }), "shop"));
  shop.git("init", "--initial-branch=main");
  return shop.commit({ "tasks.md": TASKS, "index.txt": INDEX, ...files });
}
