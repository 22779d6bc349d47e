// What can be done with a task now. The board, the code lenses and the palette all offer these.
import type { TaskActionKind } from "./preview";
import type { RunState, RunTask } from "./run";

/** An agent of the runner is at work on it now. */
export const isLive = ({ runnerPid }: RunState, { state, attempts }: RunTask): boolean =>
  state === "running" && runnerPid !== undefined && attempts !== undefined;

/** The one that moves the task on comes first. */
export function actionsFor(run: RunState, task: RunTask): TaskActionKind[] {
  const { agent, state, worktree, commit } = task;
  if (agent !== "worker") return [];
  const looks: TaskActionKind[] = worktree === undefined ? [] : ["review", "openWorktree"];
  const finish: TaskActionKind[] = worktree === undefined ? [] : ["finish"];
  switch (state) {
    case "waiting":
      return ["hold"];
    case "ready":
      return ["start", "hold"];
    case "running":
      // The runner finishes its own tasks, and one with an agent at work cannot be held.
      return isLive(run, task) ? looks : [...finish, ...looks, "hold"];
    case "failed":
      return ["retry", ...finish, ...looks, "hold"];
    case "held":
      return ["release", ...looks];
    case "done":
      return commit === undefined ? [] : ["review"];
  }
}
