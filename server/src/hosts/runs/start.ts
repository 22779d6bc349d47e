import { existsSync } from "node:fs";
import { posix } from "node:path";
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { plural, quote, series } from "../../base/text/words";
import { isFailure } from "../../planner";
import { openWorkOf, recordOfTask, type RunSettings, type TaskRecord, tasksToStart } from "../../runner";
import type { StartResult } from "../../protocol/run";
import { gitAnswer } from "../git/git";
import { readStatus } from "../git/gitStatus";
import type { Worktree } from "../git/repository";
import { requireBaseTip } from "../git/base";
import { changeRun, type RunBeingChanged } from "./changeRun";
import { openRun, requireWorktree, type Run, type RunPlan, type RunTarget } from "./openRun";
import { prepare, recordFailure, release, reserve } from "./prepare";
import { ownerOf } from "./store";
import { listWorktrees } from "../git/worktreeList";

export interface StartOptions extends RunSettings {
  /** By default every ready task. An orchestrator stands for its ready subtasks. */
  readonly ids?: readonly string[];
  readonly base?: string;
  /** Claims the worktree at the target's `cwd` for one task. */
  readonly here?: boolean;
  readonly signal?: AbortSignal;
}

/** An empty command takes the remembered one away. */
export function rememberSettings(record: RunSettings, given: RunSettings): void {
  for (const name of ["setup", "check", "message"] as const)
    if (given[name] !== undefined) record[name] = given[name] || undefined;
}

export async function startTasks(target: RunTarget, options: StartOptions = {}): Promise<StartResult> {
  const here = options.here ? requireWorktree(target.cwd ?? ".") : undefined;
  // A run that begins in a worker's worktree must not take that worker's copy of the list for the plan.
  const main = here && (await listWorktrees(here.top)).find(({ path, head }) => head && existsSync(path))?.path;
  const run = openRun(target, main);
  const { reservations, base, warnings } = await changeRun(
    run,
    async (look) => {
      rememberSettings(look.record, options);
      const chosen = tasksToStart(look.standing, look.facts, unique(options.ids ?? [])).map((task) =>
        recordOfTask(look.standing, task),
      );
      for (const task of chosen) Object.assign(task, { belongsToRunner: undefined, awaitsLanding: undefined });
      if (here) await claim(run, look, here, options.ids?.length ? chosen : chosen.slice(0, 1));
      const reservations = await reserve(run, look, here ? chosen.slice(0, 1) : chosen);
      return {
        reservations,
        base: look.record.base,
        warnings: reservations.length > 0 ? await warningsBeforeWork(run, look) : [],
      };
    },
    { base: options.base },
  );

  const outcomes = await Promise.allSettled(
    reservations.map(async (reservation) => {
      try {
        const failure = await prepare(run, reservation, options.signal);
        if (failure) await recordFailure(run, reservation.task, failure);
        return { ...reservation, failure };
      } finally {
        await release(run, reservation.task);
      }
    }),
  );
  const result: StartResult = { started: [], failed: [], base, warnings };
  for (const outcome of outcomes) {
    if (outcome.status === "rejected") throw outcome.reason;
    const { task, work, failure } = outcome.value;
    if (failure) result.failed.push({ id: task.id, failure });
    else result.started.push({ id: task.id, branch: work.branch, worktree: work.worktree });
  }
  return result;
}

async function claim(
  run: Run,
  { record, facts }: RunBeingChanged,
  here: Worktree,
  [task, another]: readonly TaskRecord[],
): Promise<void> {
  const { head, branch } = await readStatus(here);
  if (here.top === run.checkout || here.gitFolder === here.commonFolder || branch === record.base)
    throw new Refusal(
      `${here.top} is your own checkout, which --here never claims. Leave --here out, and the task gets a new worktree.`,
    );
  const owner = ownerOf(here)?.task;
  if (owner && openWorkOf(owner) && owner.key !== task?.key && !facts.work.get(owner.key)?.isMerged)
    throw new Refusal(`This worktree belongs to ${quote(owner.id)}. Finish that task first.`);
  if (another) throw new Refusal("A worktree holds one task, so name one with --here.");
  if (!task || openWorkOf(task)?.worktree === here.top) return;
  if (facts.work.get(task.key)?.tip)
    throw new Refusal(
      `${quote(task.id)} has work in ${task.work?.worktree ?? ""}. Start it without --here to go on with that.`,
    );
  const startCommit = head && (await gitAnswer(here.top, ["merge-base", head, await requireBaseTip(run, record.base)]));
  if (!startCommit)
    throw new Refusal(`This worktree has no commit in common with ${record.base}, so its work could not land there.`);
  for (const earlier of record.tasks.filter(({ work }) => work?.worktree === here.top)) {
    if (facts.work.get(earlier.key)?.isMerged) earlier.landed ??= { changed: [] };
    earlier.work = undefined;
  }
  task.work = {
    worktree: here.top,
    branch,
    isClaimed: true,
    startCommit,
    pendingStep: record.setup ? "setup" : undefined,
  };
}

export async function warningsBeforeWork(run: Run, runPlan: RunPlan): Promise<string[]> {
  // A task that could not be read is in no run, and must not go missing without a word.
  const faults = runPlan.analysis.findings.filter(isFailure).length;
  return [
    ...(faults > 0 ? [`"orchplan check" finds ${plural(faults, "fault")} in ${run.file}.`] : []),
    ...(await uncommittedWarning(run, runPlan)),
  ];
}

/** A new worktree has only what is committed, which surprises those who have just written a specification. */
async function uncommittedWarning(run: Run, { paths }: RunPlan): Promise<string[]> {
  const { entries } = await readStatus(requireWorktree(run.checkout));
  const planFiles = new Set(paths.planFiles.map((path) => posix.join(run.root, path)));
  const others = entries.filter(({ path }) => !planFiles.has(path)).map(({ path }) => path);
  return others.length > 0 ? [`The worktrees lack your uncommitted changes to ${series(others)}.`] : [];
}
