// Reads git's lists of changed files. Paths count from the top of the worktree.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../../runner";
import { statsOf } from "./files";
import { asFields, fieldsOf, git, type GitOptions, WRITES } from "./git";
import { type Worktree, worktreeAt } from "./repository";

export interface StatusEntry extends Change {
  readonly isStaged: boolean;
  /** The file on disk differs from the index. */
  readonly isUnstaged: boolean;
  readonly isUntracked?: boolean;
  readonly isUnmerged?: boolean;
  /** A submodule or a repository inside the tree, with changes that no commit of this one can hold. */
  readonly hasInnerChanges?: boolean;
}

export interface GitStatus {
  /** Absent before the first commit. */
  readonly head?: string;
  readonly branch: string | null;
  readonly entries: readonly StatusEntry[];
  /** Present if it was asked for. A folder that is ignored as a whole ends in `/`. */
  readonly ignored?: readonly string[];
}

const kindOf = (letter = ""): Change["change"] => (letter === "A" ? "added" : letter === "D" ? "deleted" : "modified");

const renamed = (from: string, to: string): [Change, Change] => [
  { path: from, change: "deleted", renamedTo: to },
  { path: to, change: "added", renamedFrom: from },
];

/** How many words stand before the path, for each kind of line of `--porcelain=v2`. */
const WORDS_BEFORE_PATH: Record<string, number> = { "1": 8, "2": 9, u: 10, "?": 1, "!": 1, "#": 2 };

const LARGEST_COMPARED_FILE = 50e6;

/**
 * Git calls a file modified in every checkout if it was committed against its attributes, as with CRLF under `eol=lf`,
 * or before LFS tracked it. Its bytes are still those of the blob.
 */
function hasBytesOfBlob(file: string, blob: string): boolean {
  try {
    const stats = statsOf(file);
    if (!stats?.isFile() || stats.size > LARGEST_COMPARED_FILE) return false;
    const hash = createHash(blob.length === 40 ? "sha1" : "sha256");
    return hash.update(`blob ${stats.size}\0`).update(readFileSync(file)).digest("hex") === blob;
  } catch {
    // An agent at work has just taken it away.
    return false;
  }
}

export interface StatusOptions {
  readonly listsIgnored?: boolean;
  /** Lets git store what it found in the index, which makes the next look quicker. Not while an agent is at work. */
  readonly refreshesIndex?: boolean;
}

export async function readStatus(
  { top, commonFolder }: Worktree,
  { listsIgnored, refreshesIndex }: StatusOptions = {},
): Promise<GitStatus> {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all", "--renames"];
  // Only what a submodule's own `ignore` says may hide it, not a general taste in diffs.
  const args = [
    "-c",
    "diff.ignoreSubmodules=none",
    "status",
    ...flags,
    ...(listsIgnored ? ["--ignored=matching"] : []),
  ];
  const fields = fieldsOf(await git(top, args, refreshesIndex ? WRITES : {})).values();
  const ignored: string[] = [];
  const headers = new Map<string, string>();
  const entries: StatusEntry[] = [];
  for (const field of fields) {
    const words = field.split(" ");
    const [kind = "", letters = "", submodule = "", , indexedMode, mode, , blob = ""] = words;
    const path = words.slice(WORDS_BEFORE_PATH[kind]).join(" ");
    if (kind === "1" && letters === ".M" && mode === indexedMode && hasBytesOfBlob(join(top, path), blob)) continue;
    const state = {
      isStaged: !letters.startsWith("."),
      isUnstaged: !letters.endsWith("."),
      hasInnerChanges: /^S.(M|.U)/.test(submodule),
    };
    if (kind === "#") headers.set(letters, path);
    else if (kind === "!") ignored.push(path);
    else if (kind === "?") {
      // Git lists a repository inside the tree as a folder. Another worker's worktree is not this one's work.
      const hasInnerChanges = path.endsWith("/");
      if (!hasInnerChanges || worktreeAt(join(top, path))?.commonFolder !== commonFolder)
        entries.push({ path, change: "added", isStaged: false, isUnstaged: true, isUntracked: true, hasInnerChanges });
    } else if (kind === "u") entries.push({ path, change: "modified", ...state, isUnmerged: true });
    else if (kind === "2") {
      const [from, to] = renamed(fields.next().value ?? "", path);
      entries.push({ ...from, ...state, isUnstaged: letters.endsWith("R") }, { ...to, ...state });
    } else entries.push({ path, change: kindOf(letters.replace(/[M.]/g, "").at(-1)), ...state });
  }
  const [head, branch] = [headers.get("branch.oid"), headers.get("branch.head")];
  return {
    head: head === "(initial)" ? undefined : head,
    branch: branch === "(detached)" ? null : (branch ?? null),
    entries,
    ...(listsIgnored && { ignored }),
  };
}

/** The changes from one commit or tree to another. */
export async function changesBetween(
  folder: string,
  from: string,
  to: string,
  options?: GitOptions,
): Promise<Change[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--name-status", "--find-renames", from, to, "--"];
  const fields = fieldsOf(await git(folder, args, options)).values();
  const changes: Change[] = [];
  for (const letters of fields) {
    const path = fields.next().value ?? "";
    if (letters.startsWith("R")) changes.push(...renamed(path, fields.next().value ?? ""));
    else changes.push({ path, change: kindOf(letters) });
  }
  return changes;
}

/** Brings an index up to date with the files on disk. Unlike `git add`, it stages nothing but what is named. */
export async function stage(top: string, entries: readonly StatusEntry[], options: GitOptions): Promise<void> {
  const paths = entries.filter(({ isUnstaged, path }) => isUnstaged && !path.endsWith("/"));
  const update = async (flags: string[], chosen: readonly StatusEntry[]): Promise<void> => {
    if (chosen.length === 0) return;
    const args = [
      ...(options.writes ? [] : ["-c", "core.splitIndex=false"]),
      "update-index",
      ...flags,
      "-z",
      "--stdin",
    ];
    await git(top, args, { ...options, input: asFields(chosen.map(({ path }) => path)) });
  };
  // A file or a link can take the place of a folder only once that is gone.
  await update(
    ["--force-remove"],
    paths.filter(({ change }) => change === "deleted"),
  );
  await update(
    ["--add", "--remove", "--replace"],
    paths.filter(({ change }) => change !== "deleted"),
  );
}
