// Finds a worktree and its repository from the files that git leaves, for callers that must start no process.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/** All three are real, absolute paths. */
export interface Worktree {
  readonly top: string;
  /** Where git keeps this worktree's HEAD and index. */
  readonly gitFolder: string;
  /** The same for all worktrees of one repository. */
  readonly commonFolder: string;
}

/** The path with its links followed. Its end need not exist. */
export function realPathOf(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}

export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, "/");

/** The text of one of git's small files, if it is there. */
export function readGitFile(...path: string[]): string | undefined {
  try {
    return readFileSync(join(...path), "utf8").replace(/\r?\n$/, "");
  } catch {
    return undefined;
  }
}

/** The worktree whose top is this very folder. */
export function worktreeAt(top: string): Worktree | undefined {
  const entry = join(top, ".git");
  if (!existsSync(entry)) return undefined;
  const pointer = statSync(entry).isDirectory() ? entry : readGitFile(entry)?.replace(/^gitdir: /, "");
  const gitFolder = pointer === undefined ? undefined : realPathOf(resolve(top, pointer));
  if (gitFolder === undefined || !existsSync(join(gitFolder, "HEAD"))) return undefined;
  return { top, gitFolder, commonFolder: realPathOf(resolve(gitFolder, readGitFile(gitFolder, "commondir") ?? ".")) };
}

/** The worktrees that hold a path, innermost first. There are several inside a submodule. */
export function* worktreesAbove(path: string): Generator<Worktree> {
  for (let folder = realPathOf(path); ; folder = dirname(folder)) {
    const worktree = worktreeAt(folder);
    if (worktree) yield worktree;
    if (dirname(folder) === folder) return;
  }
}

export function worktreeOf(path: string): Worktree | undefined {
  const [innermost] = worktreesAbove(path);
  return innermost;
}
