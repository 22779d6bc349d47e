import { unique } from "../../base/collections";
import { type Why, why } from "../insight/why";
import type { Cycle } from "../schedule/cycles";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { quote, series } from "../../base/text/words";
import type { Progress } from "./progress";

/** Tells what keeps a task from being ready, whatever else runs. */
export function readiness(plan: Plan, progress: Progress): (task: Task) => Why | undefined {
  const isOpen = (task: Task): boolean => !progress.isFinished(task);
  // The members of a cycle share one answer, which takes as long to find as the cycle is.
  const cycles = new Map<Cycle, Why | undefined>();

  /** A faulty task that somebody has started or finished all the same blocks nothing any more. */
  function fault(task: Task): Why | undefined {
    const omission = plan.omissions.get(task);
    if (!omission || !isOpen(task) || progress.isRunning(task)) return undefined;
    switch (omission.reason) {
      case "cycle": {
        const { cycle } = omission;
        if (!cycles.has(cycle))
          cycles.set(cycle, cycle.path.every(({ from }) => isOpen(from)) ? why(plan, task) : undefined);
        return cycles.get(cycle);
      }
      case "blocked_task":
        return isOpen(omission.by) && fault(omission.cause) ? why(plan, task) : undefined;
      case "max_tasks":
        return task.parent ? undefined : why(plan, task);
      default:
        return why(plan, task);
    }
  }

  function dependency(task: Task): Why | undefined {
    // A subtask's work is there for outsiders only once its orchestrator has finished.
    const lifted = plan.graph.waitsOf(task).flatMap((step) => (isOpen(step.task) ? step.to : []));
    const awaited = unique([...lifted, ...task.dependsOn.flatMap(({ targets }) => targets)]).filter(isOpen);
    if (awaited.length === 0) return undefined;
    const sentence = `It waits for ${series(awaited.map(({ id }) => quote(id)))}.`;
    return { kind: "dependency", other: awaited[0], sentence };
  }

  return (task) => fault(task) ?? dependency(task);
}
