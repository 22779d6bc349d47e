// The two plans that the board needs of a run: the one that it set out with, and the one that is left.
import type { TaskProgress } from "../../protocol/preview";
import type { CheckedPlan } from "../analysis";
import { replan, type Plan } from "../schedule/plan";
import type { StateOverride } from "../schedule/state";

/** Where each task has a file of its own, landing its work marks it done, which would take its card out of its wave. */
export function beforeRun(plan: CheckedPlan, begun: readonly string[]): CheckedPlan {
  const landed = plan.tasks.filter(({ id, done }) => done && begun.includes(id));
  if (landed.length === 0) return plan;
  const reopened = replan(plan, { states: new Map(landed.map(({ id }) => [id, { state: "open" }])) });
  const tasks = new Map(reopened.tasks.map((task) => [task.id, task]));
  const findings = plan.findings.map((finding) => ({ ...finding, task: finding.task && tasks.get(finding.task.id) }));
  return { ...plan, ...reopened, findings };
}

/** The plan of what a run has left to do. */
export function remainderOf(plan: Plan, progress: readonly TaskProgress[]): Plan {
  const states = progress.flatMap(({ id, state, worktree }): [string, StateOverride][] => {
    if (state === "waiting" || state === "ready") return [];
    if (state === "failed" || state === "held") return [[id, { state: "held", keepsLocks: worktree !== undefined }]];
    return [[id, { state: state === "done" ? "done" : "under-way" }]];
  });
  return states.length === 0 ? plan : replan(plan, { states: new Map(states) });
}
