// Gives a task a worktree that is ready for its agent.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../../base/refusal";
import type { TaskFailure } from "../../../protocol/run";
import { safeName } from "../../../runner/journal";
import type { Work } from "../../../runner";
import { headOf, requireBaseTip } from "../branches";
import { git, gitAnswer, tryGit, WITHOUT_HOOKS, WRITES } from "../git";
import { readStatus } from "../gitStatus";
import type { Worktree } from "../repository";
import type { Shell, Site } from "../site";
import { treeChanges } from "../trees";
import { listWorktrees } from "../worktreeList";
import { copyIncludedFiles } from "../worktrees/included";
import { isComplete, makeWorktree } from "../worktrees/lifetime";
import { changeNotes, readNotes } from "../worktrees/notes";
import { givePorts } from "../worktrees/ports";
import { ownWorktreeAt, repairWorktrees, worktreesFolderOf } from "../worktrees/registry";
import { freshenSetup, settleSetup, setupInputTest } from "../worktrees/setup";
import { clearTheWay, followSubmodules } from "./catchUp";
import { inspectWork, pathsOf, statusOfLostWorktree } from "./inspect";
import { inspecting } from "./read";

export interface Preparation {
  /** What its branch and its folder are called after. */
  readonly name: string;
  readonly work?: Work;
  /** The places of other tasks, which may not exist yet. */
  readonly taken: readonly Work[];
  /** No worker has had the worktree. */
  readonly isUntouched: boolean;
  /** Stores a new or changed place, before anything is made for it. */
  onPlaced(work: Work): Promise<void>;
  readonly shell: Shell;
}

export interface Prepared {
  readonly failure?: TaskFailure;
  readonly notes: string[];
}

/** The folders that this process has handed out, and that git does not know yet. */
const promised = new Set<string>();

async function freePlace(site: Site, { name, taken }: Preparation): Promise<{ worktree: string; branch: string }> {
  const [refs, listed] = await Promise.all([
    git(site.anyFolder, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]),
    listWorktrees(site.anyFolder),
  ]);
  const branches = [...refs.toLowerCase().split("\n"), ...taken.flatMap(({ branch }) => branch ?? [])];
  const folders = new Set([...pathsOf(listed), ...taken.map(({ worktree }) => worktree), ...promised]);
  // A branch cannot also be a folder of branches.
  const prefix = branches.includes("orchplan") ? "orchplan-" : "orchplan/";
  const parent = worktreesFolderOf(site);
  const isTaken = (each: string): boolean =>
    folders.has(join(parent, each)) ||
    existsSync(join(parent, each)) ||
    branches.some((branch) => `${branch}/`.startsWith(`${prefix}${each}/`));
  const free = safeName(name, isTaken);
  promised.add(join(parent, free));
  return { worktree: join(parent, free), branch: prefix + free };
}

/** Where the work goes on, and the commit to check out there if its branch is gone. */
async function placeFor(site: Site, baseTip: string, given: Preparation): Promise<{ work: Work; commit: string }> {
  const { work } = given;
  const isThere = (): boolean => work !== undefined && ownWorktreeAt(site, work.worktree) !== undefined;
  if (work && !isThere()) await repairWorktrees(site);
  if (work && isThere()) return { work, commit: work.startCommit };
  const { head, branch = null } = work ? await statusOfLostWorktree(site, work) : {};
  if (!work || head === undefined) {
    const isStillFree = work !== undefined && !work.isClaimed && !existsSync(work.worktree);
    const { worktree, branch } = isStillFree ? work : await freePlace(site, given);
    return { work: { worktree, branch, startCommit: baseTip }, commit: baseTip };
  }
  const moved = (await listWorktrees(site.anyFolder)).find(
    (each) => each.branch === branch && each.path !== site.checkout && ownWorktreeAt(site, each.path),
  );
  if (moved) {
    const isClaimed = work.isClaimed ?? (dirname(moved.path) !== worktreesFolderOf(site) || undefined);
    return { work: { ...work, worktree: moved.path, isClaimed }, commit: head };
  }
  // A folder that is no longer a worktree may still hold someone's files, so it is left alone.
  const worktree =
    (work.isClaimed ?? existsSync(work.worktree)) ? (await freePlace(site, given)).worktree : work.worktree;
  return { work: { worktree, branch, startCommit: work.startCommit, isClaimed: work.isClaimed }, commit: head };
}

/** Moves a worktree that was made ahead of time to the base's tip. Git refuses if that would touch anyone's edit. */
async function fastForward(site: Site, worktree: Worktree, work: Work, baseTip: string): Promise<boolean> {
  const notes = readNotes(worktree, work);
  const head = await headOf(worktree);
  if (head === baseTip) return true;
  if (![work.startCommit, ...(notes.bases ?? [])].includes(head)) return false;
  const incoming = await treeChanges({ folder: worktree.top }, head, baseTip);
  await clearTheWay(worktree, Object.keys({ ...notes.made, ...notes.rewritten }), incoming);
  changeNotes(worktree, { bases: [head, baseTip] }, work);
  const { ok } = await tryGit(
    worktree.top,
    [...WITHOUT_HOOKS, "reset", "--quiet", "--keep", "--no-recurse-submodules", baseTip],
    WRITES,
  );
  if (ok) await followSubmodules(worktree, incoming);
  return ok;
}

/** It can be repeated, and costs little when there is nothing to do. */
export async function prepareWork(site: Site, given: Preparation): Promise<Prepared> {
  const baseTip = await requireBaseTip(site, site.base);
  const placed = await placeFor(site, baseTip, given);
  let { work } = placed;
  let worktree = ownWorktreeAt(site, work.worktree);
  try {
    if (work !== given.work) await given.onPlaced(work);
    if (!worktree || !isComplete(worktree)) {
      const made = await makeWorktree(site, work, placed.commit);
      if ("kind" in made) return { failure: made, notes: [] };
      worktree = made;
    }
  } finally {
    promised.delete(work.worktree);
  }
  await settleSetup(worktree, work);
  const isUntouched = given.isUntouched && !work.isClaimed;
  if (isUntouched && work.startCommit !== baseTip && (await fastForward(site, worktree, work, baseTip))) {
    work = { ...work, startCommit: baseTip };
    await given.onPlaced(work);
  }
  await Promise.all([givePorts(worktree), copyIncludedFiles(site, worktree)]);

  const outcome = await freshenSetup(site, worktree, given.shell, isUntouched ? undefined : work);
  if (!("failure" in outcome)) return { notes: [] };
  if (outcome.kind === "premature") return { notes: [outcome.failure.text] };
  // The agent must get its turn to mend a manifest that it broke.
  return !isUntouched && (await hasChangedSetupInputs(site, work))
    ? { notes: [] }
    : { failure: outcome.failure, notes: [] };
}

const hasChangedSetupInputs = (site: Site, work: Work): Promise<boolean> =>
  inspecting(site, {}, async (context) =>
    pathsOf((await inspectWork(context, work))?.changes ?? []).some(setupInputTest(site)),
  );

/** For `start --here`. */
export async function claimWorktree(site: Site, here: Worktree): Promise<Work> {
  const { head, branch } = await readStatus(here);
  if (here.top === site.checkout || here.gitFolder === here.commonFolder || branch === site.base)
    throw new Refusal(
      `${here.top} is your own checkout, which --here never claims. Leave --here out, and the task gets a new worktree.`,
    );
  const startCommit = head && (await gitAnswer(here.top, ["merge-base", head, await requireBaseTip(site, site.base)]));
  if (!startCommit)
    throw new Refusal(`This worktree has no commit in common with ${site.base}, so its work could not land there.`);
  return { worktree: here.top, branch, isClaimed: true, startCommit };
}
