// Removes a task's worktree and branch, unless they hold something that would be lost.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { unique } from "../../../base/collections";
import { Refusal } from "../../../base/refusal";
import { plural, quote } from "../../../base/text/words";
import type { SealedWork, Work } from "../../../runner";
import { tipOf } from "../branches";
import { pathFromRoot } from "../checkout";
import { copyBetween, filesAt, isToolsOwn, stampOf, statsOf } from "../files";
import { git, gitAnswer, tryGit, WRITES } from "../git";
import { withLock } from "../locks";
import { type Worktree, worktreeAt } from "../repository";
import { namedPaths, type Site, type TaskView } from "../site";
import { copyRecordsBack } from "../worktrees/included";
import { deleteWorktree } from "../worktrees/lifetime";
import { editedProvisions, readNotes, valueAt, wasProvided } from "../worktrees/notes";
import { isCutOff, ownWorktreeAt, repairWorktrees } from "../worktrees/registry";
import { settleSetup } from "../worktrees/setup";
import { settleOnBase } from "./catchUp";
import { commitThatMerged } from "./handMerge";
import { type InspectedWork, type Inspection, inspectWork } from "./inspect";
import { inspecting } from "./read";
import { isFilledByHand, isWithinReach, ownFilesInside, submodulesOf } from "./submodules";

export interface RemovalTerms {
  readonly task?: TaskView;
  /** What was sealed, if the task has just landed. */
  readonly landed?: SealedWork;
  /** The worktree stays, and only catches up with the base. */
  readonly keep?: boolean;
}

export interface Removal {
  readonly kept?: { readonly reason: string; readonly branch?: string };
  readonly notes: string[];
}

export async function removeWork(site: Site, work: Work, terms: RemovalTerms = {}): Promise<Removal> {
  const notes: string[] = [];
  const kept = (reason: string, branch = work.branch): Removal => ({
    kept: { reason, branch: branch ?? undefined },
    notes,
  });
  if ((await tipOf(site, site.base)) === undefined)
    return kept(`The branch ${site.base} is gone, so nothing shows that this has landed.`);
  try {
    if (!ownWorktreeAt(site, work.worktree)) await repairWorktrees(site);
    if (isCutOff(work.worktree)) return kept('It has lost its repository, which "git worktree repair" mends.');
    const own = ownWorktreeAt(site, work.worktree);
    if (own) await settleSetup(own, work);
    return await inspecting(site, { keepsObjects: true }, async (context) => {
      const found = await inspectWork(context, work, terms.task);
      const reason = found && (await removeUnlessNeeded(context, found, terms, notes));
      return reason === undefined ? { notes } : kept(reason, found?.status.branch);
    });
  } catch (error) {
    if (error instanceof Refusal) return kept(error.message);
    throw error;
  }
}

/** Gives the reason if the worktree or the branch stays. */
async function removeUnlessNeeded(
  context: Inspection,
  found: InspectedWork,
  { task, landed, keep }: RemovalTerms,
  notes: string[],
): Promise<string | undefined> {
  const { site, baseTip } = context;
  const { work, worktree, changes, status } = found;
  const hasLanded = landed !== undefined && (!worktree ? false : (await found.snapshot()).tree === landed.tree);
  const isOnBase = hasLanded || (await commitThatMerged(context, found, undefined)) !== undefined;
  if (worktree && task && (landed ?? isOnBase)) await copyRecordsBack(site, worktree, task);
  if (!isOnBase && changes.length > 0)
    return landed
      ? "It was written to after its work was sealed."
      : `It has ${plural(changes.length, "changed file")} that ${site.base} lacks.`;
  if (work.isClaimed || keep) {
    if (worktree && hasLanded) await settleOnBase(site, baseTip, worktree, found);
    return undefined;
  }

  // Commits that cancel each other out are no change, but they may still be wanted.
  const safeTips = [baseTip, work.startCommit, ...(found.notes.bases ?? []), ...(isOnBase ? [status.head] : [])];
  const isSafe = async (tip: string): Promise<boolean> =>
    safeTips.includes(tip) ||
    (await git(site.anyFolder, ["rev-list", "--max-count=1", "--ignore-missing", tip, "--not", ...safeTips, "--"])) ===
      "";
  if (!(await isSafe(status.head))) return "It has commits that have not landed.";
  if (worktree) {
    const submodule = await submoduleWithWork(site, worktree);
    if (submodule !== undefined)
      return `Its submodule ${namedPaths(site, [submodule])} has work that no other copy has.`;
    notes.push(...(await keepIgnoredWork(site, worktree, found, task)));
  }
  const refusal = await deleteWorktree(site, work.worktree);
  if (refusal !== undefined) return `Git would not remove it: ${refusal}`;

  const { branch } = work;
  const tip = branch === null ? undefined : await tipOf(site, branch);
  if (branch === null || tip === undefined) return undefined;
  if (!(await isSafe(tip))) return `The branch ${branch} has commits that have not landed.`;
  const remove = () => tryGit(site.anyFolder, ["branch", "--quiet", "-D", branch], WRITES);
  return (await withLock(site.commonFolder, "worktrees", remove)).ok
    ? undefined
    : `Git would not delete the branch ${branch}.`;
}

/** A worktree has its own copy of each submodule, commits and all. */
async function submoduleWithWork(site: Site, worktree: Worktree): Promise<string | undefined> {
  const { top } = worktree;
  for (const path of await submodulesOf(top)) {
    if (!worktreeAt(join(top, path))) continue;
    if ((await ownFilesInside(top, path, readNotes(worktree))).length > 0) return path;
    const unpushed = await gitAnswer(join(top, path), [
      "rev-list",
      "--max-count=1",
      "HEAD",
      "--branches",
      "--not",
      "--remotes",
      "--tags",
      "--",
    ]);
    if (unpushed && !(await isWithinReach(site, top, path, unpushed))) return path;
  }
  return undefined;
}

/** Copies the files that the task wrote and that no commit holds, and says where. Packages and caches can be made again. */
async function keepIgnoredWork(
  site: Site,
  worktree: Worktree,
  found: InspectedWork,
  task: TaskView | undefined,
): Promise<string[]> {
  const { top } = worktree;
  const notes = readNotes(worktree, found.work);
  const isWritten = (path: string): boolean => {
    const stamp = valueAt(notes.copied, path)?.[1] ?? valueAt(notes.made, path) ?? valueAt(notes.leftByCheck, path);
    if (stamp !== undefined) return stamp !== stampOf(join(top, path));
    return !wasProvided(notes, path) || (statsOf(join(top, path))?.mtimeMs ?? 0) > (notes.setupEndedAt ?? 0);
  };
  const isInScope = (path: string): boolean => {
    const fromRoot = pathFromRoot(site.root, path);
    return !task || task.isInWrittenScope(fromRoot) || task.recordFiles.includes(fromRoot);
  };
  const leftOut = (await found.snapshot()).leftOut.filter(
    (path) => wasProvided(notes, path) && existsSync(join(top, path)),
  );
  const loose = [...(found.status.ignored ?? []), ...leftOut].filter((path) => !isToolsOwn(path));
  const filled = (await submodulesOf(top)).filter((path) => isFilledByHand(top, path));
  const paths = unique([
    ...loose.flatMap((path) => [...filesAt(top, path, (folder) => !isToolsOwn(folder))]).filter(isInScope),
    ...editedProvisions(worktree, { copied: notes.copied }).filter((path) => !site.planFiles.includes(path)),
    ...filled.flatMap((path) => [...filesAt(top, `${path}/`)]),
  ]).filter(isWritten);
  if (paths.length === 0) return [];
  const time = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const folder = join(site.commonFolder, "orchplan", "kept", `${basename(top)}-${time}`);
  for (const path of paths) copyBetween(top, folder, path);
  return [
    `${quote(task?.id ?? basename(top))} wrote ${namedPaths(site, paths)}, which git does not take. A copy is in ${folder}.`,
  ];
}
