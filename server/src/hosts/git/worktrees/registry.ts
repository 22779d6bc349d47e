// Git's own list of a repository's worktrees, read from its files.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFolder } from "../../node/diskWorkspace";
import { tryGit, WRITES } from "../git";
import { withLock } from "../locks";
import { readGitFile, realPathOf, type Worktree, worktreeAt } from "../repository";
import type { Repository } from "../site";

/** Beside the repository, so that no tool in it searches or watches the copies. */
export function worktreesFolderOf({ commonFolder, checkout }: Repository): string {
  const main = basename(commonFolder) === ".git" ? dirname(commonFolder) : checkout;
  return realPathOf(`${main}.worktrees`);
}

export function linkedGitFolders(commonFolder: string): string[] {
  const parent = join(commonFolder, "worktrees");
  return isFolder(parent) ? readdirSync(parent).map((name) => join(parent, name)) : [];
}

/** Where git takes a linked worktree to be. */
export function registeredTopOf(gitFolder: string): string | undefined {
  const pointer = readGitFile(gitFolder, "gitdir");
  return pointer === undefined ? undefined : realPathOf(dirname(resolve(gitFolder, pointer)));
}

/** The worktree at `top`, if it belongs to this repository. */
export function ownWorktreeAt({ commonFolder }: Repository, top: string): Worktree | undefined {
  const worktree = worktreeAt(top);
  return worktree?.commonFolder === commonFolder ? worktree : undefined;
}

/** Its `.git` file leads nowhere. That of a repository that was only copied still leads to the original. */
export const isCutOff = (top: string): boolean => readGitFile(top, ".git") !== undefined && !worktreeAt(top);

/** After the repository was moved, with or without its worktrees, each must be told where the other is. */
export async function repairWorktrees(repository: Repository): Promise<void> {
  const { commonFolder, anyFolder } = repository;
  const cutOff = linkedGitFolders(commonFolder).flatMap((gitFolder) => {
    const registered = registeredTopOf(gitFolder);
    if (registered === undefined) return [];
    const top = existsSync(registered) ? registered : join(worktreesFolderOf(repository), basename(registered));
    return isCutOff(top) ? [top] : [];
  });
  if (cutOff.length === 0) return;
  await withLock(commonFolder, "worktrees", () => tryGit(anyFolder, ["worktree", "repair", ...cutOff], WRITES));
}
