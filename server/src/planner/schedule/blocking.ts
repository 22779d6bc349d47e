import type { Cycle } from "./cycles";
import { type Dependency, type DependencyGraph, dependencyThrough, type Gate } from "./dependencies";
import { isUnknown, type Reference, type Task, withAncestors } from "./task";

/** Why a task is in no wave. */
export type Omission =
  | { readonly reason: "done" | "held" | "max_tasks" }
  | { readonly reason: "unknown_deps"; readonly references: readonly Reference[] }
  | { readonly reason: "cycle"; readonly cycle: Cycle }
  | {
      readonly reason: "blocked_task";
      /** The blocked task that it waits for, or its own blocked orchestrator. */
      readonly by: Task;
      readonly dependency: Dependency | undefined;
      /** The task at the end of that chain, which is held or has the fault. */
      readonly cause: Task;
    };

/** The tasks that cannot be scheduled: finished, held and faulty ones, and all that wait for the last two kinds. */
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
    else if (task.state === "held") omissions.set(task, { reason: "held" });
    else if (references.length > 0) omissions.set(task, { reason: "unknown_deps", references });
  }

  const shut = new Set<Gate>();
  // A map's iterator also visits what is added on the way.
  for (const [by, omission] of omissions) {
    if (omission.reason === "done") continue;
    const cause = omission.reason === "blocked_task" ? omission.cause : by;
    const block = (task: Task, dependency?: Dependency): void => {
      if (!omissions.has(task)) omissions.set(task, { reason: "blocked_task", by, dependency, cause });
    };
    for (const subtask of by.subtasks) block(subtask);
    if (omission.reason === "unknown_deps") for (const subtask of by.promotedSubtasks ?? []) block(subtask);
    for (const gate of graph.gatesAfter(by)) {
      if (shut.has(gate)) continue;
      shut.add(gate);
      for (const waiter of gate.waiters.keys()) block(waiter, dependencyThrough(gate, waiter, by));
    }
    // What waits for an orchestrator waits for all of it, so for a subtask that is held too.
    if (cause.state === "held")
      for (const ancestor of withAncestors(by).slice(1))
        for (const dependency of graph.naming(ancestor)) block(dependency.task, dependency);
    for (const dependency of graph.directDependantsOf(by)) block(dependency.from, dependency);
    for (const dependency of graph.naming(by)) block(dependency.task, dependency);
  }
  return omissions;
}
