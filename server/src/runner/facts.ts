// What a host finds out about a run from git. Paths count from the project root.

/** One changed file. A rename is two: each side has to be in scope. */
export interface Change {
  path: string;
  change: "added" | "modified" | "deleted";
  renamedFrom?: string;
  renamedTo?: string;
}

export interface WorkFacts {
  readonly hasWorktree: boolean;
  /** Null on no branch, or if the branch is gone. */
  readonly branch: string | null;
  /** Its last commit. Absent if the worktree and the branch are both gone. */
  readonly tip?: string;
  /** The last commit that it shares with the base. */
  readonly since?: string;
  /** The net change from `since`, committed or not, without the worker's tick of its own task. */
  readonly changes: readonly Change[];
  /** The files of an open merge that are still in conflict. */
  readonly unresolved: readonly string[];
  /** There is work, and the base has all of it. */
  readonly isMerged: boolean;
  /** A commit of the base that has the work, where one can be named. */
  readonly mergedBy?: string;
}

const foldersAbove = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/**
 * Whether two sets of changes could conflict, so that a trial merge is worth its time. They can in one file, where
 * one has a file and the other a folder, and where one adds a file to a folder that the other may have renamed.
 */
export function couldConflict(ours: readonly Change[], theirs: readonly Change[]): boolean {
  const reaches = (from: readonly Change[], into: readonly Change[]): boolean => {
    const paths = new Set(into.map(({ path }) => path));
    const emptied = new Set(into.flatMap(({ path, change }) => (change === "deleted" ? foldersAbove(path) : [])));
    return from.some(
      ({ path, change }) =>
        paths.has(path) ||
        foldersAbove(path).some((folder) => paths.has(folder) || (change === "added" && emptied.has(folder))),
    );
  };
  return reaches(ours, theirs) || reaches(theirs, ours);
}
