import { Refusal } from "../../base/refusal";
import { requireTask, type Task, type TaskStates } from "../../runner";

/** The task with the given id or, without one, the task of the entry `ownKey`. */
export function taskMeant({ plan, tasks }: TaskStates, id: string | undefined, ownKey: string | undefined): Task {
  if (id !== undefined) return requireTask(plan, id);
  if (ownKey === undefined) throw new Refusal("This is no task's worktree, so name the task.");
  const task = tasks.get(ownKey);
  if (task) return task;
  throw new Refusal("The plan no longer has this worktree's task. Put the task back, or merge the work by hand.");
}
