// Tells what a command of the user's did to a worktree, by a look before it and one after.
import { join } from "node:path";
import { stampOf, statsOf } from "../files";
import { fieldsOf, git, linesOf } from "../git";
import { readStatus } from "../gitStatus";
import { type Worktree, worktreeAt } from "../repository";
import { type Rewrite, type Survey, valueAt } from "./notes";

/** What is uncommitted inside a submodule, from the top of the worktree around it. */
export async function filesChangedInside(top: string, submodule: string): Promise<string[]> {
  const inner = worktreeAt(join(top, submodule));
  return inner ? (await readStatus(inner)).entries.map(({ path }) => `${submodule}/${path}`) : [];
}

export async function survey(worktree: Worktree): Promise<Survey> {
  const { top } = worktree;
  const { entries, ignored = [] } = await readStatus(worktree, { listsIgnored: true, refreshesIndex: true });
  const tracked = entries.filter(({ isUntracked, isUnstaged }) => !isUntracked && isUnstaged);
  const inner = tracked
    .filter(({ hasInnerChanges }) => hasInnerChanges)
    .map(({ path }) => filesChangedInside(top, path));
  const loose = [
    ...entries.filter(({ isUntracked }) => isUntracked).map(({ path }) => path),
    ...ignored,
    ...(await Promise.all(inner)).flat(),
  ];
  const paths = tracked.map(({ path }) => path);
  const files = paths.filter((path) => statsOf(join(top, path))?.isFile() && !/^"|\n/.test(path));
  const input = files.map((path) => `${path}\n`).join("");
  const blobs = input === "" ? [] : linesOf(await git(top, ["hash-object", "-w", "--stdin-paths"], { input }));
  return {
    loose: Object.fromEntries(loose.map((path) => [path, stampOf(join(top, path))])),
    dirty: Object.fromEntries([
      ...paths.filter((path) => !statsOf(join(top, path))).map((path) => [path, ""] as const),
      ...files.map((path, index) => [path, blobs[index] ?? ""] as const),
    ]),
  };
}

export interface Effects {
  /** The new untracked and ignored paths, each with its stamp. */
  readonly made: Record<string, string>;
  readonly rewritten: Record<string, Rewrite>;
  readonly now: Survey;
}

export async function effectsSince(worktree: Worktree, before: Survey): Promise<Effects> {
  const now = await survey(worktree);
  const made = Object.entries(now.loose).filter(([path]) => valueAt(before.loose, path) === undefined);
  const changed = Object.entries(now.dirty).filter(([path, blob]) => valueAt(before.dirty, path) !== blob);
  const indexed = changed.length > 0 ? await indexedBlobs(worktree.top) : undefined;
  const rewritten = changed.map(([path, after]): [string, Rewrite] => [
    path,
    { before: valueAt(before.dirty, path) ?? indexed?.get(path)?.id, after: after || undefined },
  ]);
  return { made: Object.fromEntries(made), rewritten: Object.fromEntries(rewritten), now };
}

/** The mode and the object of every file in the index. */
export async function indexedBlobs(top: string): Promise<Map<string, { mode: string; id: string }>> {
  const blobs = new Map<string, { mode: string; id: string }>();
  for (const field of fieldsOf(await git(top, ["ls-files", "--stage", "-z"]))) {
    const tab = field.indexOf("\t");
    blobs.set(field.slice(tab + 1), { mode: field.slice(0, 6), id: field.slice(7, tab - 2) });
  }
  return blobs;
}

/** A file that two commands changed in a row still goes back to what it was before the first. */
export function withRewrites(
  known: Readonly<Record<string, Rewrite>> = {},
  newer: Readonly<Record<string, Rewrite>>,
): Record<string, Rewrite> {
  const chained = Object.entries(newer).map(([path, rewrite]): [string, Rewrite] => {
    const earlier = valueAt(known, path);
    return [path, earlier && earlier.after === rewrite.before ? { ...rewrite, before: earlier.before } : rewrite];
  });
  return { ...known, ...Object.fromEntries(chained) };
}
