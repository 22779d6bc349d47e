// Asks git about the work of one task.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { once, remember } from "../../base/memo";
import { type Change, isOwnTick, type TaskRecord, type WorkFacts, type WorkRecord } from "../../runner";
import {
  changesFromRoot,
  fileAt,
  netChanges,
  parentsOfNextCommit,
  pathFromRoot,
  snapshotOf,
  sortedByPath,
} from "./checkout";
import { readDocument } from "../node/diskWorkspace";
import { gitAnswer, isAncestor } from "./git";
import { changesBetween, type GitStatus, readStatus, type StatusEntry } from "./gitStatus";
import { type Worktree, worktreeAt } from "./repository";
import { tipOf } from "./base";
import type { Inspection, StatusCache } from "./inspection";
import { hasReachedBase, wasMergedByName } from "./merged";
import type { Run } from "../runs/openRun";
import { listWorktrees } from "./worktreeList";

export interface InspectedWork extends WorkFacts {
  readonly worktree?: Worktree;
  /** Without the files that the setup left. */
  readonly uncommitted: readonly StatusEntry[];
  /** The task files in which the worker only ticked its task, from the top. */
  readonly ticked: readonly string[];
  /** A commit of all the work, without the ticks. Absent if nothing is left of the work. */
  readonly snapshot?: () => Promise<string>;
}

export function stampOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs}` : "";
}

export async function inspectWork(context: Inspection, task: TaskRecord, work: WorkRecord): Promise<InspectedWork> {
  const { run, baseTip, scratch } = context;
  const found = worktreeAt(work.worktree);
  const worktree = found?.commonFolder === run.commonFolder ? found : undefined;
  const status = worktree
    ? await statusOfWork(worktree, work, context.statuses)
    : await statusOfLostWorktree(run, work);
  const { head: tip, branch, entries: uncommitted } = status;
  const nothing = {
    hasWorktree: worktree !== undefined,
    worktree,
    branch,
    uncommitted,
    changes: [],
    unresolved: [],
    ticked: [],
  };
  const hasLanded = work.landingCommit !== undefined && (await isAncestor(run.anyFolder, work.landingCommit, baseTip));
  if (tip === undefined)
    return {
      ...nothing,
      isMerged: hasLanded || (!worktree && (work.wasMerged ?? (await wasMergedByName(context, work)))),
    };

  const parents = worktree ? parentsOfNextCommit(worktree, status) : [tip];
  const isUntouched = parents.length === 1 && tip === baseTip;
  const since = isUntouched
    ? tip
    : ((await gitAnswer(run.anyFolder, ["merge-base", baseTip, ...parents])) ?? work.startCommit);
  const all = worktree
    ? await netChanges(worktree, status, since, scratch)
    : sortedByPath(await changesBetween(run.anyFolder, since, tip));
  const ticked = worktree ? await tickedFiles(context, task, worktree, since, all) : [];
  const changes = changesFromRoot(
    run.root,
    all.filter(({ path }) => !ticked.includes(path)),
  );
  const snapshot = once(async () =>
    worktree ? snapshotOf(worktree, status, scratch, { paths: ticked, commit: since }) : tip,
  );
  const unresolved = uncommitted
    .filter((entry) => isUnresolved(entry, work))
    .map(({ path }) => pathFromRoot(run.root, path));
  const { startCommit } = work;
  const [isMerged, baseWasRewritten] = await Promise.all([
    (hasLanded && uncommitted.length === 0 && tip === work.landingTip) ||
      (unresolved.length === 0 && hasReachedBase(context, work, { worktree, branch, tip, since, changes, snapshot })),
    since !== startCommit &&
      (await isAncestor(run.anyFolder, since, startCommit)) &&
      isAncestor(run.anyFolder, startCommit, tip),
  ]);
  return { ...nothing, tip, since, changes, unresolved, ticked, snapshot, isMerged, baseWasRewritten };
}

export async function statusOfWork(
  worktree: Worktree,
  { setupFiles = {} }: WorkRecord,
  cache?: StatusCache,
): Promise<GitStatus> {
  const status = await (cache ? remember(cache, worktree.top, () => readStatus(worktree)) : readStatus(worktree));
  const isFromSetup = ({ path, isUntracked }: StatusEntry): boolean =>
    isUntracked === true && Object.hasOwn(setupFiles, path) && setupFiles[path] === stampOf(join(worktree.top, path));
  return { ...status, entries: status.entries.filter((entry) => !isFromSetup(entry)) };
}

/** Git remembers the last commit of a deleted worktree until that is pruned, and the branch remembers it after. */
async function statusOfLostWorktree(run: Run, work: WorkRecord): Promise<GitStatus> {
  const listed = (await listWorktrees(run.anyFolder)).find(({ path }) => path === work.worktree);
  if (listed?.head) return { head: listed.head, branch: listed.branch ?? null, entries: [] };
  const head = work.branch === null ? undefined : await tipOf(run, work.branch);
  return { head, branch: head ? work.branch : null, entries: [] };
}

async function tickedFiles(
  { run, runPlan }: Inspection,
  task: TaskRecord,
  { top }: Worktree,
  since: string,
  changes: readonly Change[],
): Promise<string[]> {
  // Where each task has a file of its own, ticks cannot conflict, so they land with the work.
  if (!runPlan || runPlan.analysis.sources.folder !== undefined) return [];
  if (!changes.some(({ path, change }) => path === run.file && change === "modified")) return [];
  const before = (await fileAt(top, since, run.file)) ?? "";
  return isOwnTick(task, before, readDocument(join(top, run.file)).text, runPlan.analysis.options) ? [run.file] : [];
}

export const hasConflictMarkers = (path: string): boolean =>
  existsSync(path) && lstatSync(path).isFile() && /^(<{7,}|>{7,}) /m.test(readFileSync(path, "latin1"));

/** An agent in a sandbox cannot run `git add`, so taking the markers out counts too. Other conflicts need git to be told. */
const isUnresolved = ({ path, isUnmerged }: StatusEntry, { worktree, markedConflicts }: WorkRecord): boolean =>
  isUnmerged === true && (!markedConflicts?.includes(path) || hasConflictMarkers(join(worktree, path)));
