import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { join, posix } from "node:path";
import type { Change } from "../../runner";
import { asFields, git, gitAnswer } from "./git";
import { changesBetween, type GitStatus, stage, type StatusEntry } from "./gitStatus";
import { readGitFile, type Worktree } from "./repository";
import type { ScratchObjects } from "./scratchObjects";
import type { TreeEntry } from "./trees";

/** The commits that the next commit of a worktree will have as parents: two while a merge is open. */
export const parentsOfNextCommit = ({ gitFolder }: Worktree, { head }: GitStatus): string[] => [
  ...(head === undefined ? [] : [head]),
  ...(readGitFile(gitFolder, "MERGE_HEAD")?.match(/\w+/g) ?? []),
];

export interface IndexCopy {
  /** An absent entry takes the path out. `idLength` is that of the repository's object names. */
  set(entries: ReadonlyMap<string, TreeEntry | undefined>, idLength: number): Promise<void>;
  writeTree(): Promise<string>;
}

/** Lends a copy of a worktree's index, in which the given entries are staged. `env` says where objects go. */
export async function withCopyOfIndex<Result>(
  { top, gitFolder }: Worktree,
  given: { scratch: ScratchObjects; env: NodeJS.ProcessEnv | undefined; entries: readonly StatusEntry[] },
  use: (index: IndexCopy) => Promise<Result>,
): Promise<Result> {
  const [original, index] = [join(gitFolder, "index"), given.scratch.newIndexPath()];
  if (existsSync(original)) {
    // Git trusts the sizes and times in an index only for files that are older than it.
    const { atime, mtime } = statSync(original);
    copyFileSync(original, index);
    utimesSync(index, atime, mtime);
  }
  const env = { ...given.env, GIT_INDEX_FILE: index };
  const withCopy = (args: string[], input?: string) =>
    git(top, ["-c", "core.splitIndex=false", ...args], { env, input });
  await stage(top, given.entries, { env });
  return use({
    async set(entries, idLength) {
      const lines = [...entries].map(
        ([path, entry]) => `${entry?.mode ?? 0} ${entry?.id ?? "0".repeat(idLength)}\t${path}`,
      );
      await withCopy(["update-index", "--replace", "-z", "--index-info"], asFields(lines));
    },
    writeTree: async () => (await withCopy(["write-tree"])).trim(),
  });
}

/** What differs between a commit and the files on disk. A change that was made and then taken back is none. */
export async function netChanges(
  worktree: Worktree,
  status: GitStatus,
  since: string,
  scratch: ScratchObjects,
): Promise<Change[]> {
  const { head = since, entries } = status;
  const listed = [...(await changesBetween(worktree.top, since, head)), ...entries];
  const isChangedTwice =
    new Set(listed.map(({ path }) => path)).size < listed.length ||
    entries.some(({ isStaged, isUnstaged }) => isStaged && isUnstaged);
  if (!isChangedTwice) return sortedByPath(listed);
  const { env } = scratch;
  const tree = await withCopyOfIndex(worktree, { scratch, env, entries }, (index) => index.writeTree());
  const changes = await changesBetween(worktree.top, since, tree, { env });
  return sortedByPath([...entries.filter(({ hasInnerChanges }) => hasInnerChanges), ...changes]);
}

/** One plain change for each path. The last one given counts. */
export const sortedByPath = (changes: readonly Change[]): Change[] =>
  [...new Map(changes.map((change) => [change.path, change])).values()]
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map((change) => withPaths(change, (path) => path));

const withPaths = ({ path, change, renamedFrom, renamedTo }: Change, convert: (path: string) => string): Change => ({
  path: convert(path),
  change,
  ...(renamedFrom !== undefined && { renamedFrom: convert(renamedFrom) }),
  ...(renamedTo !== undefined && { renamedTo: convert(renamedTo) }),
});

/** Git counts paths from the top of a worktree, and scopes count from the project root, which may lie below it. */
export const pathFromRoot = (root: string, path: string): string => posix.relative(`/${root}`, `/${path}`);

export const changesFromRoot = (root: string, changes: readonly Change[]): Change[] =>
  changes.map((change) => withPaths(change, (path) => pathFromRoot(root, path)));

/** The text of a file at a commit, if it was there. */
export const fileAt = (folder: string, commit: string, path: string): Promise<string | undefined> =>
  gitAnswer(folder, ["cat-file", "blob", `${commit}:${path}`]);
