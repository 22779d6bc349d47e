// Finds what is left of a conflict in a worktree's files, whatever the style and the size of git's markers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "../files";
import { asFields, fieldsOf, git } from "../git";
import { blobBytes, type ObjectStore, treeChanges } from "../trees";
import type { WorktreeNotes } from "../worktrees/notes";

const USUAL_SIZE = 7;
const LARGEST_FILE = 20e6;
const COULD_BE_MARKER = /^([<|=>])\1+( |\r?$)/m;

/** The markers of a conflict inside another are two longer. */
const markerCount = (text: string, size: number): number =>
  text.match(new RegExp(String.raw`^([<|>])\1{${size - 1},${size + 1}} `, "gm"))?.length ?? 0;

function separatorCount(text: string, size: number, countsUnderlines: boolean): number {
  const lines = text.split(/\r?\n/);
  const isUnderline = (index: number): boolean => lines[index - 1]?.trim().length === size;
  return lines.filter((line, index) => line === "=".repeat(size) && (countsUnderlines || !isUnderline(index))).length;
}

export interface MarkerSearch {
  readonly store: ObjectStore;
  readonly since: string;
  readonly startCommit: string;
  readonly notes: WorktreeNotes;
}

/** Those of the files that have more markers than the base's version. */
export async function filesWithNewMarkers(search: MarkerSearch, paths: readonly string[]): Promise<string[]> {
  const { store, since, startCommit, notes } = search;
  const texts = new Map<string, string>();
  for (const path of paths) {
    const stats = statsOf(join(store.folder, path));
    const text = stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(join(store.folder, path), "latin1") : "";
    if (COULD_BE_MARKER.test(text)) texts.set(path, text);
  }
  if (texts.size === 0) return [];
  const input = asFields([...texts.keys()]);
  const [attributes, changedOnBase] = await Promise.all([
    git(store.folder, ["check-attr", "-z", "--stdin", "conflict-marker-size"], { input }),
    treeChanges(store, startCommit, since),
  ]);
  const sizes = fieldsOf(attributes).filter((_, index) => index % 3 === 2);

  const marked: string[] = [];
  for (const [index, [path, text]] of [...texts].entries()) {
    const size = Math.max(Number.parseInt(sizes[index] ?? "") || USUAL_SIZE, 1);
    const textAt = async (commit: string | undefined): Promise<string> =>
      (commit && (await blobBytes(store, `${commit}:${path}`))?.toString("latin1")) ?? "";
    // A row of equals signs is common in documents, so it counts only in a file where two sides have met.
    const hadConflict = notes.markedConflicts?.includes(path) === true;
    const mayHaveMet = hadConflict || changedOnBase.some((change) => change.path === path);
    const separators = (version: string): number => (mayHaveMet ? separatorCount(version, size, hadConflict) : 0);
    if (markerCount(text, size) + separators(text) === 0) continue;
    const [base, own, start] = await Promise.all([since, notes.beforeMerge, startCommit].map(textAt));
    const ownSeparators = Math.max(separators(own ?? "") - separators(start ?? ""), 0);
    const hasMore =
      markerCount(text, size) > markerCount(base ?? "", size) ||
      separators(text) > separators(base ?? "") + ownSeparators;
    if (hasMore) marked.push(path);
  }
  return marked;
}
