// What must be known about one worktree. It lies in that worktree's own git folder, and so goes with it.
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Work } from "../../../runner";
import { foldersAbove, stampOf } from "../files";
import { readGitFile, type Worktree } from "../repository";

const NOTES_FILE = "orchplan.json";

/** The blobs of a tracked file before and after a command of the user's changed it. `after` is absent if it went. */
export interface Rewrite {
  readonly before?: string;
  readonly after?: string;
}

/** Paths count from the top, and a folder ends in `/`. */
export interface WorktreeNotes {
  /** The user's checkout hook has yet to pass. */
  readonly pendingStep?: "hook";
  readonly port?: number;
  /** Of the set-up's command and inputs, when it last passed here. */
  readonly setupDigest?: string;
  /** Present while the set-up runs, and after a kill: what was there before it, with stamps and blobs. */
  readonly beforeSetup?: Survey;
  /** What the set-up made, each with its stamp. */
  readonly made?: Readonly<Record<string, string>>;
  readonly setupEndedAt?: number;
  readonly rewritten?: Readonly<Record<string, Rewrite>>;
  /** The files that were copied in, with the stamps of the source and of the copy. */
  readonly copied?: Readonly<Record<string, readonly [string, string]>>;
  /** The files that a check left here, each with its stamp. */
  readonly leftByCheck?: Readonly<Record<string, string>>;
  /** The commits of the base that were brought in. */
  readonly bases?: readonly string[];
  /** The files of an open merge in which git wrote markers. */
  readonly markedConflicts?: readonly string[];
  /** The work as it was before the base was last merged in. */
  readonly beforeMerge?: string;
  /** A commit of its branch, all of whose work has landed. */
  readonly landedTip?: string;
  /** Of the queue's checkout: the commit on which a check last ran. */
  readonly lastChecked?: string;
  /** Of the queue's checkout: it may hold anything until its user has tidied up. */
  readonly isInUse?: boolean;
}

export interface Survey {
  /** The stamps of all that is untracked or ignored. */
  readonly loose: Readonly<Record<string, string>>;
  /** The blobs of the tracked files that differ from the index. A file that is gone has an empty one. */
  readonly dirty: Readonly<Record<string, string>>;
}

export function readNotes({ gitFolder }: Pick<Worktree, "gitFolder">, work?: Work): WorktreeNotes {
  const { setupFiles, markedConflicts } = work?.firstNotes ?? {};
  const first = { made: setupFiles, markedConflicts };
  try {
    return { ...first, ...(JSON.parse(readGitFile(gitFolder, NOTES_FILE) ?? "{}") as WorktreeNotes) };
  } catch {
    return first;
  }
}

export function changeNotes(worktree: Worktree, change: WorktreeNotes, work?: Work): void {
  const path = join(worktree.gitFolder, NOTES_FILE);
  writeFileSync(`${path}.new`, JSON.stringify({ ...readNotes(worktree, work), ...change }));
  renameSync(`${path}.new`, path);
}

export const valueAt = <Value>(record: Readonly<Record<string, Value>> | undefined, path: string): Value | undefined =>
  record && Object.hasOwn(record, path) ? record[path] : undefined;

/** The files that the set-up made or that were copied in, and that were written to since. */
export function editedProvisions({ top }: Worktree, { made = {}, copied = {} }: WorktreeNotes): string[] {
  const stamps = [...Object.entries(made), ...Object.entries(copied).map(([path, [, own]]) => [path, own] as const)];
  return stamps
    .filter(([path, stamp]) => !path.endsWith("/") && ![stamp, ""].includes(stampOf(join(top, path))))
    .map(([path]) => path);
}

/** Whether the set-up made the path or a folder above it, or it was copied in. */
export const wasProvided = ({ made, copied }: WorktreeNotes, path: string): boolean =>
  valueAt(copied, path) !== undefined ||
  [path, ...foldersAbove(path)].some((each) => valueAt(made, each) !== undefined);
