import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { needing } from "./requirements";
import { folderWith, writeFiles } from "./scratch";

/** Keeps the machine's own git settings out of a test. */
export const gitEnv = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: join(folderWith({ config: "[user]\nname = test\nemail = test@example.invalid\n" }), "config"),
};

export const hasGit = spawnSync("git", ["--version"]).status === 0;

export const needingGit = needing({ git: hasGit });

/** A working tree, to run git in and write to. */
export const workingTree = (path) => ({
  path,
  git: (...args) =>
    execFileSync("git", args, { cwd: path, env: { ...process.env, ...gitEnv }, encoding: "utf8", stdio: "pipe" }),
  write(files) {
    writeFiles(path, files);
    return this;
  },
  commit(files = {}) {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message=Work");
    return this;
  },
});

/** A scratch repository on the branch `main`. With `files`, they are its first commit. */
export function repositoryWith(files?) {
  const tree = workingTree(folderWith());
  tree.git("init", "--initial-branch=main");
  return files ? tree.commit(files) : tree;
}
