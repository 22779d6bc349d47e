import { existsSync } from "node:fs";
import { join } from "node:path";
import { git } from "./git";
import { readGitFile, realPathOf } from "./repository";
import type { Repository } from "./site";

export interface Hooks {
  /** With these, git runs the hooks of the user's checkout in any worktree. */
  readonly flags: readonly string[];
  has(name: string): boolean;
  textOf(name: string): string;
}

/** A relative `core.hooksPath`, such as husky's, names a folder that a new worktree lacks or that an agent could change. */
export async function hooksOf({ anyFolder, commonFolder }: Repository): Promise<Hooks> {
  const answer = await git(anyFolder, ["rev-parse", "--path-format=absolute", "--git-path", "hooks"]);
  const folder = realPathOf(answer.replace(/\r?\n$/, ""));
  return {
    flags: folder === realPathOf(join(commonFolder, "hooks")) ? [] : ["-c", `core.hooksPath=${folder}`],
    has: (name) => [name, `${name}.exe`].some((file) => existsSync(join(folder, file))),
    // Husky's own scripts only call those in the folder above.
    textOf: (name) => [readGitFile(folder, name), readGitFile(folder, "..", name)].join("\n"),
  };
}
