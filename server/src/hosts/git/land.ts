// The steps by which work lands. Each can be repeated, so after a failure or a kill the next `finish` starts over.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { series } from "../../base/text/words";
import {
  type Change,
  commitMessageOf,
  type EditRules,
  rewrittenBaseText,
  scopeFailure,
  type Task,
  type TaskRecord,
} from "../../runner";
import type { TaskFailure } from "../../protocol/run";
import { changesFromRoot, pathFromRoot, sortedByPath } from "./checkout";
import { isAncestor } from "./git";
import { changesBetween } from "./gitStatus";
import { ScratchObjects } from "./scratchObjects";
import { advanceBase, requireBaseTip } from "./base";
import { changeTask } from "../runs/changeRun";
import { commitWhatIsLeft, filesWithNewMarkers, mergeBase, noteMarkedConflicts, squashCommit } from "./commits";
import { inspection } from "./inspection";
import { type InspectedWork, inspectWork } from "./inspectWork";
import type { Run, RunPlan } from "../runs/openRun";
import { runInWorktree } from "../runs/shell";

/** Somebody who commits to the base faster than the check runs would otherwise keep a task from ever landing. */
const MOST_ROUNDS = 3;

export interface LandingJob {
  readonly runPlan: RunPlan;
  readonly task: Task;
  readonly stored: TaskRecord;
  readonly base: string;
  readonly rules: EditRules;
  readonly checks: readonly string[];
  readonly message: string | undefined;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export interface Landing {
  readonly failure?: TaskFailure;
  readonly commit?: string;
  readonly changed: string[];
  readonly checked: boolean;
  /** The last commit of the task's branch, all of whose work the base now has. */
  readonly landedTip?: string;
}

const pathsOf = (changes: readonly Change[]): string[] => changes.map(({ path }) => path);

export async function land(run: Run, job: LandingJob): Promise<Landing> {
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const landing = await landOnPresentBase(run, job);
    if (landing !== "moved") return landing;
  }
  const text = `${job.base} moved ${MOST_ROUNDS} times while the work was being checked. Finish again when it is quiet.`;
  return { failure: { kind: "checkout", text }, changed: [], checked: false };
}

async function landOnPresentBase(run: Run, job: LandingJob): Promise<Landing | "moved"> {
  const { runPlan, task, stored, base, rules, checks, timeoutMs, signal } = job;
  const { work } = stored;
  if (!work) throw new Error("Only a task with work can land.");
  const baseTip = await requireBaseTip(run, base);
  const found = await ScratchObjects.during(run.commonFolder, (scratch) =>
    inspectWork(inspection({ run, runPlan, base, baseTip, scratch }), stored, work),
  );
  const failed = (failure: TaskFailure): Landing => ({ failure, changed: pathsOf(found.changes), checked: false });
  if (found.isMerged) {
    const hadLanded =
      work.landingCommit !== undefined && (await isAncestor(run.anyFolder, work.landingCommit, baseTip));
    return {
      commit: hadLanded ? work.landingCommit : undefined,
      changed: pathsOf(found.changes),
      checked: hadLanded && checks.length > 0,
      landedTip: found.tip,
    };
  }
  const { worktree, since } = found;
  if (!worktree || since === undefined || work.pendingStep)
    return failed({
      kind: "worktree",
      text: `Its worktree ${work.worktree} is gone or was never completed. Start the task again.`,
    });
  if (found.unresolved.length > 0) await noteMarkedConflicts(run, stored, found.uncommitted);
  const obstacle = obstacleIn(job, found) ?? scopeFailure(task, rules, runPlan.plan.files, found.changes);
  if (obstacle) return failed(obstacle);

  const message = commitMessageOf(task, job.message);
  const committed = await commitWhatIsLeft(worktree, work, { ...found, since }, message);
  if ("kind" in committed) return failed(committed);
  const merged = since === baseTip ? committed : await mergeBase(run, stored, worktree, base, baseTip);
  if ("kind" in merged) return failed(merged);

  // A hook or the merge may have changed more than the worker did, so what would land is judged once more.
  const fromTop = sortedByPath(await changesBetween(worktree.top, baseTip, merged.tip));
  const changes = changesFromRoot(run.root, fromTop);
  const marked = (await filesWithNewMarkers(worktree.top, baseTip, merged.tip)).map((path) =>
    pathFromRoot(run.root, path),
  );
  if (marked.length > 0)
    return failed({
      kind: "conflict",
      text: `Conflict markers are left in ${series(marked, "and", 20)}. Take them out, or merge by hand if they are meant.`,
    });
  const stray = changes.length > 0 ? scopeFailure(task, rules, runPlan.plan.files, changes) : undefined;
  if (stray) return failed(stray);

  for (const check of checks) {
    const { ok, ending, output } = await runInWorktree(run, stored, worktree.top, check, { timeoutMs, signal });
    if (!ok)
      return failed({
        kind: "check",
        text: `With ${base} merged in, the check \`${check}\` ${ending}. Make it pass.`,
        output,
      });
  }
  const passed = { changed: pathsOf(changes), checked: checks.length > 0, landedTip: merged.tip };
  if (changes.length === 0) return passed;

  signal?.throwIfAborted();
  const commit = await squashCommit(worktree.top, { tip: merged.tip, baseTip, messageFrom: committed.tip });
  await changeTask(run, stored.key, {}, { landingCommit: commit, landingTip: merged.tip });
  const refusal = await advanceBase(run, base, baseTip, commit);
  return refusal === "moved" ? refusal : refusal ? failed(refusal) : { ...passed, commit };
}

function obstacleIn(
  { base, stored }: LandingJob,
  { worktree, branch, unresolved, uncommitted, baseWasRewritten }: InspectedWork,
): TaskFailure | undefined {
  const isInProgress = (name: string): boolean => existsSync(join(worktree?.gitFolder ?? "", name));
  if (branch === base)
    return { kind: "worktree", text: `Its worktree has ${base} itself checked out. Switch it to another branch.` };
  if (["rebase-merge", "rebase-apply", "sequencer"].some(isInProgress))
    return {
      kind: "conflict",
      text: "A rebase or a cherry-pick is under way in its worktree. Complete it or abort it.",
    };
  if (unresolved.length > 0)
    return {
      kind: "conflict",
      text: `The merge in its worktree is unresolved in ${series(unresolved, "and", 20)}. Take the conflict markers out or, where there are none, settle the file with "git add" or "git rm".`,
    };
  if (baseWasRewritten && stored.work)
    return { kind: "worktree", text: rewrittenBaseText(stored.id, stored.work, base) };
  const inner = pathsOf(uncommitted.filter(({ hasInnerChanges }) => hasInnerChanges));
  if (inner.length === 0) return undefined;
  return {
    kind: "commit",
    text: `The changes inside ${series(inner)} belong to another repository, so no commit here can hold them. Commit them there, or take them out.`,
  };
}
