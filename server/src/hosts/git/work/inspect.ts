// Finds a task's own changes, among all that its worktree and its history hold. Paths count from the top.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { once, remember } from "../../../base/memo";
import type { Change, Work } from "../../../runner";
import { tipOf } from "../branches";
import { parentsOfNextCommit, sortedByPath, withCopyOfIndex } from "../checkout";
import { changesBetween, type GitStatus, readStatus, type StatusEntry } from "../gitStatus";
import type { Worktree } from "../repository";
import type { ScratchObjects } from "../scratchObjects";
import type { Site, TaskView } from "../site";
import { commitTree, type ObjectStore, type TreeChange, treeChanges } from "../trees";
import { listWorktrees } from "../worktreeList";
import { readNotes, type WorktreeNotes } from "../worktrees/notes";
import { ownWorktreeAt } from "../worktrees/registry";
import { readHistory, type WorkHistory } from "./history";
import { corrections, needsCloserLook, type Origin, providedFileTest } from "./leftOut";
import { filesWithNewMarkers } from "./markers";

/** The last status of each worktree, for a caller who deletes an entry when something is written there. */
export type StatusCache = Map<string, Promise<GitStatus>>;

export interface Inspection {
  readonly site: Site;
  readonly baseTip: string;
  readonly scratch: ScratchObjects;
  /** The objects are written to the repository, and no agent is at work. Otherwise looking changes nothing. */
  readonly keepsObjects?: boolean;
  readonly statuses?: StatusCache;
}

/** The task's files as one tree. */
export interface Snapshot {
  readonly tree: string;
  readonly changes: readonly TreeChange[];
  /** The paths that differ in the worktree too, and not by the task's doing. */
  readonly leftOut: readonly string[];
}

export interface InspectedWork extends WorkHistory {
  readonly work: Work;
  readonly worktree: Worktree | undefined;
  readonly status: GitStatus & { readonly head: string };
  readonly parents: readonly string[];
  readonly notes: WorktreeNotes;
  readonly changes: readonly Change[];
  /** The files of an open merge that are still in conflict. */
  readonly unresolved: readonly string[];
  /** The unmerged files that have conflict markers. */
  readonly marked: readonly string[];
  store(): ObjectStore;
  snapshot(): Promise<Snapshot>;
  /** A child of `since` with the snapshot's tree. */
  commit(): Promise<string>;
}

/** Git remembers the last commit of a deleted worktree until that is pruned, and the branch remembers it after. */
export async function statusOfLostWorktree(site: Site, work: Work): Promise<GitStatus> {
  const listed = (await listWorktrees(site.anyFolder)).find(({ path }) => path === work.worktree);
  if (listed?.head) return { head: listed.head, branch: listed.branch ?? null, entries: [] };
  const head = work.branch === null ? undefined : await tipOf(site, work.branch);
  return { head, branch: head ? work.branch : null, entries: [] };
}

function statusOf({ site, statuses, keepsObjects }: Inspection, work: Work, worktree: Worktree | undefined) {
  // Until git has written the index, every file would seem to be deleted.
  if (!worktree || !existsSync(join(worktree.gitFolder, "index"))) return statusOfLostWorktree(site, work);
  const read = () => readStatus(worktree, { listsIgnored: keepsObjects, refreshesIndex: keepsObjects });
  return statuses ? remember(statuses, worktree.top, read) : read();
}

/** Nothing if the worktree and the branch are both gone. */
export async function inspectWork(
  context: Inspection,
  work: Work,
  task?: TaskView,
): Promise<InspectedWork | undefined> {
  const { site, baseTip, scratch, keepsObjects } = context;
  const worktree = ownWorktreeAt(site, work.worktree);
  const { head, ...rest } = await statusOf(context, work, worktree);
  if (head === undefined) return undefined;
  const status = { ...rest, head };
  const notes = worktree ? readNotes(worktree, work) : {};
  const parents = worktree ? parentsOfNextCommit(worktree, status) : [head];
  const bases = [work.startCommit, ...(notes.bases ?? [])];
  const store = (): ObjectStore => ({
    folder: worktree?.top ?? site.anyFolder,
    env: keepsObjects ? undefined : scratch.env,
  });
  const history = await readHistory(site, baseTip, { work, worktree, parents, bases }, store);
  const { since } = history;
  const origin = worktree && { site, worktree, notes, task, bases };

  const committed = since === head ? [] : await changesBetween(store().folder, since, head, { env: store().env });
  const isProvided = origin ? providedFileTest(origin, pathsOf([...committed, ...status.entries])) : () => false;
  const isOwn = ({ path, change }: Change): boolean => change !== "added" || !isProvided(path);
  const entries = status.entries.filter((entry) => !entry.isUntracked || isOwn(entry));
  const snapshot = once(async (): Promise<Snapshot> => {
    if (!origin) return { tree: `${head}^{tree}`, changes: await treeChanges(store(), since, head), leftOut: [] };
    const taken = await takeSnapshot(origin, store(), scratch, entries, since);
    const unstaged = status.entries.filter((entry) => entry.isUntracked && !isOwn(entry));
    return { ...taken, leftOut: [...taken.leftOut, ...pathsOf(unstaged)] };
  });

  const listed = [...committed, ...entries];
  const isPlain =
    new Set(pathsOf(listed)).size === listed.length &&
    !entries.some(({ isStaged, isUnstaged }) => isStaged && isUnstaged) &&
    !(origin && listed.some((change) => !isOwn(change) || needsCloserLook(origin, change.path))) &&
    !(listed.length > 0 && existsSync(join(work.worktree, ".gitmodules")));
  const inner = entries.filter(({ hasInnerChanges }) => hasInnerChanges);
  const exact = async () => [
    ...inner,
    ...(await changesBetween(store().folder, since, (await snapshot()).tree, { env: store().env })),
  ];
  const changes = sortedByPath(isPlain ? listed : await exact());

  const unmerged = pathsOf(entries.filter(({ isUnmerged }) => isUnmerged));
  const search = () => ({ store: store(), since, startCommit: work.startCommit, notes });
  const marked = unmerged.length > 0 ? await filesWithNewMarkers(search(), unmerged) : [];
  // An agent in a sandbox cannot run `git add`, so taking the markers out counts too. Other conflicts need git to be told.
  const unresolved = unmerged.filter((path) => marked.includes(path) || !notes.markedConflicts?.includes(path));
  const commit = once(async () => commitTree(store(), (await snapshot()).tree, [since], "The work of a task"));
  return { ...history, work, worktree, status, parents, notes, changes, unresolved, marked, store, snapshot, commit };
}

export const pathsOf = (changes: readonly { readonly path: string }[]): string[] => changes.map(({ path }) => path);

function takeSnapshot(
  origin: Origin,
  store: ObjectStore,
  scratch: ScratchObjects,
  entries: readonly StatusEntry[],
  since: string,
): Promise<Snapshot> {
  return withCopyOfIndex(origin.worktree, { scratch, env: store.env, entries }, async (index) => {
    const whole = await index.writeTree();
    const changes = await treeChanges(store, since, whole);
    const corrected = await corrections(origin, store, changes);
    if (corrected.size === 0) return { tree: whole, changes, leftOut: [] };
    await index.set(corrected, since.length);
    const tree = await index.writeTree();
    return { tree, changes: await treeChanges(store, since, tree), leftOut: [...corrected.keys()] };
  });
}
