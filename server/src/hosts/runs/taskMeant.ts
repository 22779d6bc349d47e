import { Refusal } from "../../base/refusal";
import { requireTask, type Standing, type Task } from "../../runner";

/** The task with the given id or, without one, the task of the record `ownKey`. */
export function taskMeant({ plan, records }: Standing, id: string | undefined, ownKey: string | undefined): Task {
  if (id !== undefined) return requireTask(plan, id);
  if (ownKey === undefined) throw new Refusal("This is no task's worktree, so name the task.");
  const task = plan.tasks.find((each) => records.get(each.id)?.key === ownKey);
  if (task) return task;
  throw new Refusal("The plan no longer has this worktree's task. Put the task back, or merge the work by hand.");
}
