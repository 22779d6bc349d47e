import { unique } from "../base/collections";
import { remember } from "../base/memo";
import { quote, series } from "../base/text/words";
import { type Why, why } from "../planner/insight/why";
import type { Cycle } from "../planner/schedule/cycles";
import type { Gate } from "../planner/schedule/dependencies";
import type { Plan } from "../planner/schedule/plan";
import type { Task } from "../planner/schedule/task";

const MOST_NAMED = 4;

/** Tells what keeps a task from being ready, whatever else runs. */
export function readiness(plan: Plan): (task: Task) => Why | undefined {
  // The members of a cycle share one answer, which takes as long to find as the cycle is.
  const cycles = new Map<Cycle, Why>();
  return (task) => {
    const omission = plan.omissions.get(task);
    if (omission?.reason === "cycle") return remember(cycles, omission.cycle, () => why(plan, task));
    // A faulty task that somebody has started all the same is merely something to wait for.
    const isForgiven =
      omission?.reason === "blocked_task"
        ? omission.cause.state === "under-way"
        : omission?.reason === "max_tasks" && task.parent !== undefined;
    return omission && !isForgiven ? why(plan, task) : unmetDependencies(plan, task);
  };
}

function unmetDependencies({ graph }: Plan, task: Task): Why | undefined {
  const gates = graph.gatesBefore(task);
  const isGated = (other: Task): boolean => graph.gatesAfter(other).some(({ waiters }) => waiters.has(task));
  // A subtask's dependency on another level is lifted to its ancestor, which may be under way already.
  const direct = unique([
    ...graph.directPrerequisitesOf(task).map(({ to }) => to),
    ...task.dependsOn.flatMap(({ targets }) => targets),
    ...task.follows,
  ]).filter((other) => !other.done && !isGated(other));
  const firstOf = ({ members }: Gate): Task[] => members.slice(0, MOST_NAMED);
  const named = unique([...direct, ...gates.flatMap(firstOf)]);
  if (named.length === 0) return undefined;
  const count = gates.reduce((sum, { members }) => sum + members.length, direct.length);
  const names = named.slice(0, MOST_NAMED).map(({ id }) => quote(id));
  if (count > MOST_NAMED) names.splice(MOST_NAMED - 1, 1, `${count - MOST_NAMED + 1} more`);
  return { kind: "dependency", other: named[0], sentence: `It waits for ${series(names)}.` };
}
