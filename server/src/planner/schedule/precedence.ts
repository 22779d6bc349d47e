import { remember } from "../../base/memo";
import type { Gate } from "./dependencies";
import { levelsOf, type Plan } from "./plan";
import { siblingAncestors, type Task } from "./task";

const prerequisitesByPlan = new WeakMap<Plan, ReadonlyMap<Task, bigint>>();
const bitOf = ({ index }: Task): bigint => 1n << BigInt(index);

/** Whether dependencies, direct or not, let `task` start before `other` is finished. Not if either is in no wave. */
export function mayStartBefore(plan: Plan, task: Task, other: Task): boolean {
  if (!plan.placements.has(task) || !plan.placements.has(other)) return false;
  const [from, to] = siblingAncestors(task, other);
  const prerequisites = remember(prerequisitesByPlan, plan, () => allPrerequisites(plan));
  return from !== to && ((prerequisites.get(from) ?? 0n) & bitOf(to)) === 0n;
}

/** A set of bits for each task. A search for each question would cost the square of a long chain. */
function allPrerequisites(plan: Plan): Map<Task, bigint> {
  const byTask = new Map<Task, bigint>();
  const byGate = new Map<Gate, bigint>();
  const through = (tasks: readonly Task[]): bigint =>
    tasks.reduce((bits, task) => bits | bitOf(task) | (byTask.get(task) ?? 0n), 0n);
  for (const { task } of levelsOf(plan).flatMap(({ waves }) => waves.flat())) {
    const direct = through(plan.graph.directPrerequisitesOf(task).map(({ to }) => to));
    const gated = plan.graph.gatesBefore(task).map((gate) => remember(byGate, gate, () => through(gate.members)));
    byTask.set(
      task,
      gated.reduce((all, bits) => all | bits, direct),
    );
  }
  return byTask;
}
