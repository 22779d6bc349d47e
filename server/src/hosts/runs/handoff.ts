// `next`, `brief` and `verify` as they answer while there is a run.
import { join, resolve } from "node:path";
import { brief, editRulesOf, openWorkOf, type Task, verifyInRun } from "../../runner";

import type { Plan } from "../../planner/schedule/plan";
import { pathFromRoot } from "../git/checkout";
import { worktreeOf } from "../git/repository";
import { noChangeWarning, staleBaseWarnings, type Verification } from "../node/verify";
import { type Look, lookAt } from "./look";
import { openRun, ownTaskKey, type Run, type RunTarget } from "./openRun";
import { taskMeant } from "./taskMeant";

/** The plan with the states that the run gives its tasks. */
export const planInRun = async (target: RunTarget): Promise<Plan> =>
  (await lookAt(openRun(target), { skipsBusyTasks: true })).standing.plan;

export function briefIn(run: Run, { analysis, plan, standing, record, paths }: Look, task: Task): string {
  const file = { path: pathFromRoot(run.root, run.file), list: run.list };
  return brief(standing.plan, task, file, {
    sources: analysis.sources,
    run: record && { standing, record, paths, written: plan },
  });
}

/** It also serves a plan whose run has not begun. Without an id, the task is that of the worktree at `cwd`. */
export async function briefOfTask(target: RunTarget, id?: string): Promise<string> {
  const run = openRun(target);
  const look = await lookAt(run, { skipsBusyTasks: true });
  return briefIn(run, look, taskMeant(look.standing, id, ownTaskKey(run, target.cwd)));
}

/** Nothing if the task has no worktree in the run, or the caller asks about another worktree or base. */
export async function verifyTask(target: RunTarget, id?: string, base?: string): Promise<Verification | undefined> {
  const run = openRun(target);
  const { standing, facts, record, paths } = await lookAt(run);
  const task = taskMeant(standing, id, ownTaskKey(run, target.cwd));
  const stored = standing.records.get(task.id);
  const [work, found] = [openWorkOf(stored), facts.work.get(stored?.key ?? "")];
  if (!record || !work || !found?.hasWorktree || (base ?? record.base) !== record.base) return undefined;
  if (target.root !== undefined && worktreeOf(resolve(target.cwd ?? ".", target.root))?.top !== work.worktree)
    return undefined;
  const report = verifyInRun(standing.plan, task, found.changes, editRulesOf(standing.plan, task, paths));
  if (found.changes.length === 0) report.warnings.push(noChangeWarning(record.base, work.worktree));
  report.warnings.push(...(await staleBaseWarnings(work.worktree, record.base)));
  return { ...report, root: join(work.worktree, run.root), base: found.since ?? null };
}
