import { existsSync } from "node:fs";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import {
  editRulesOf,
  isRecordedAsDone,
  isWorker,
  openWorkOf,
  recordOfTask,
  type RunSettings,
  type TaskRecord,
  validationOf,
} from "../../runner";
import type { FinishResult } from "../../protocol/run";
import { worktreeOf } from "../git/repository";
import { changeRun, changeTask } from "./changeRun";
import { land } from "../git/land";
import { withLock } from "./locks";
import { openRun, ownTaskKey, type Run, type RunTarget } from "./openRun";
import { release } from "./prepare";
import { processAtWork, thisProcess } from "../node/processes";
import { appendToLog } from "./shell";
import { taskMeant } from "./taskMeant";
import { removeWorktree } from "../git/worktrees";

export interface FinishOptions extends Pick<RunSettings, "check" | "message"> {
  /** By default the task whose worktree holds the target's `cwd`. */
  readonly id?: string;
  /** Also runs the commands that the document gives as the task's validation. */
  readonly validate?: boolean;
  /** Leaves the worktree and its branch. */
  readonly keep?: boolean;
  /** For each command of the check. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export async function finishTask(target: RunTarget, options: FinishOptions = {}): Promise<FinishResult> {
  const run = openRun(target);
  const { task, base } = await changeRun(run, ({ standing, record }) => {
    const meant = taskMeant(standing, options.id, ownTaskKey(run, target.cwd));
    const task = recordOfTask(standing, meant);
    const name = quote(meant.id);
    const busy = processAtWork(task);
    if (!isWorker(meant))
      throw new Refusal(`${name} is an orchestrator, which is done when its subtasks are. Finish those.`);
    if (busy) throw new Refusal(`Process ${busy.pid} is at work on ${name}. Wait until it ends, or stop it.`);
    if (!task.work && !meant.done) throw new Refusal(`${name} has not been started, so it has no work to land.`);
    if (task.mark && task.work)
      throw new Refusal(`${name} is marked as ${task.mark}. To land its work, mark it as open first.`);
    if (openWorkOf(task)) task.holder = thisProcess();
    return { task, base: record.base };
  });
  if (isRecordedAsDone(task) || !task.work) {
    const { commit, changed = [] } = task.landed ?? {};
    return {
      id: task.id,
      landed: true,
      base,
      commit,
      changed,
      checked: false,
      warnings: [`${quote(task.id)} was done already.`],
    };
  }
  const { worktree } = task.work;
  const isInside = worktreeOf(target.cwd ?? ".")?.top === worktree;
  try {
    const { result, tidyUp } = await finishHeldTask(run, task, options);
    if (!options.keep) result.warnings.push(...(await tidyUp()));
    if (isInside && !existsSync(worktree))
      result.warnings.push(`The worktree that you were in is gone. Go on in ${run.checkout}.`);
    return result;
  } finally {
    await release(run, task);
  }
}

/** Removes the worktree of a task that has landed, if OrchPlan made it. Gives a warning if it stays. */
export type TidyUp = () => Promise<string[]>;

/** For a caller that is the task's holder. It waits for its turn in the merge queue. */
export async function finishHeldTask(
  run: Run,
  { key }: TaskRecord,
  options: FinishOptions,
): Promise<{ result: FinishResult; tidyUp: TidyUp }> {
  const takeTurn = async () => {
    // The plan is read only now, so that a scope which was widened during the wait counts.
    const job = await changeRun(run, ({ standing, record, ...runPlan }) => {
      const task = taskMeant(standing, undefined, key);
      const stored = recordOfTask(standing, task);
      const check = options.check ?? record.check;
      return {
        runPlan,
        task,
        stored,
        base: record.base,
        rules: editRulesOf(standing.plan, task, runPlan.paths),
        checks: [...(check ? [check] : []), ...(options.validate ? validationOf(task) : [])],
        message: options.message ?? record.message,
      };
    });
    const outcome = await land(run, { ...job, timeoutMs: options.timeoutMs, signal: options.signal });
    const { commit, changed, failure } = outcome;
    appendToLog(run, job.stored, failure?.text ?? `Landed on ${job.base}${commit ? ` as ${commit}` : ""}.`);
    const done = {
      landed: { commit, changed },
      hasFailed: undefined,
      awaitsLanding: undefined,
      endedAt: new Date().toISOString(),
    };
    await changeTask(run, key, { failure, ...(failure ? {} : done) });
    return { ...job, ...outcome };
  };
  const { stored, base, commit, changed, failure, checked, landedTip } = await withLock(
    run.commonFolder,
    "landing",
    takeTurn,
    options.signal,
  );

  const warnings =
    commit && !checked
      ? [`${quote(stored.id)} landed unchecked. Give --check, and only work that passes it lands.`]
      : [];
  const tidyUp: TidyUp = async () => {
    const { work } = stored;
    if (failure || !work || work.isClaimed) return [];
    const reason = await removeWorktree(run, work, landedTip).catch((error: unknown) => {
      if (error instanceof Refusal) return error.message;
      throw error;
    });
    if (reason) return [`The worktree ${work.worktree} or its branch stays. ${reason}`];
    await changeTask(run, key, { work: undefined });
    return [];
  };
  return { result: { id: stored.id, landed: !failure, base, commit, changed, checked, failure, warnings }, tidyUp };
}
