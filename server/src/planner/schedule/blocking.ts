import type { Cycle } from "./cycles";
import type { Dependency, DependencyGraph } from "./dependencies";
import { isUnknown, type Reference, type Task } from "./task";

/** Why a task is in no wave. */
export type Omission =
  | { readonly reason: "done" | "max_tasks" }
  | { readonly reason: "unknown_deps"; readonly references: readonly Reference[] }
  | { readonly reason: "cycle"; readonly cycle: Cycle }
  | {
      readonly reason: "blocked_task";
      /** The blocked task that it waits for, or its own blocked orchestrator. */
      readonly by: Task;
      readonly dependency: Dependency | undefined;
      /** The task at the end of that chain, which has the fault. */
      readonly cause: Task;
    };

/** The tasks that cannot be scheduled: finished ones, faulty ones, and all that wait for those. */
export function findOmissions(
  tasks: readonly Task[],
  graph: DependencyGraph,
  cycles: readonly Cycle[],
): Map<Task, Omission> {
  const omissions = new Map<Task, Omission>();
  for (const cycle of cycles) for (const task of cycle.members) omissions.set(task, { reason: "cycle", cycle });
  for (const task of tasks) {
    const references = task.dependsOn.filter(isUnknown);
    if (task.done) omissions.set(task, { reason: "done" });
    else if (references.length > 0) omissions.set(task, { reason: "unknown_deps", references });
  }

  // A map's iterator also visits what is added on the way.
  for (const [by, omission] of omissions) {
    if (omission.reason === "done") continue;
    const cause = omission.reason === "blocked_task" ? omission.cause : by;
    const block = (task: Task, dependency?: Dependency): void => {
      if (!omissions.has(task)) omissions.set(task, { reason: "blocked_task", by, dependency, cause });
    };
    for (const subtask of by.subtasks) block(subtask);
    for (const dependency of graph.waitsOn(by)) block(dependency.from, dependency);
    for (const dependency of graph.naming(by)) block(dependency.task, dependency);
  }
  return omissions;
}
