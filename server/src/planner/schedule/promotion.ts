// Lifting a dependency to the ancestors that are siblings can close a cycle that the file does not have: 3.2 waits for
// 7, and 7 for 3.1. The subtasks of such an orchestrator become its siblings, and it runs after them.
import { stronglyConnected } from "../../base/components";
import type { Cycle } from "./cycles";
import type { DependencyGraph } from "./dependencies";
import { type Task, withSubtasks } from "./task";

/** Opens up the orchestrators whose cycle comes from lifting alone, and tells whether there were any. */
export function promoteSubtasks(tasks: readonly Task[], graph: DependencyGraph, cycles: readonly Cycle[]): boolean {
  const lifted = cycles.map(({ members }) => ({ members, ends: liftedEnds(members, graph) }));
  if (lifted.every(({ ends }) => ends.length === 0)) return false;
  const stuck = tasksOnWrittenCycles(tasks);
  const invented = lifted.filter(({ members }) => !members.flatMap(withSubtasks).some((task) => stuck.has(task)));
  const orchestrators = new Set(invented.flatMap(({ ends }) => ends));
  orchestrators.forEach(promote);
  return orchestrators.size > 0;
}

/** The members that a dependency between members reaches only through a subtask. */
function liftedEnds(members: readonly Task[], graph: DependencyGraph): Task[] {
  const within = new Set(members);
  return members
    .flatMap((member) => graph.directPrerequisitesOf(member))
    .filter(({ to }) => within.has(to))
    .flatMap(({ task, target, from, to }) => [...(task === from ? [] : [from]), ...(target === to ? [] : [to])]);
}

/** The tasks that could never finish even without levels. Each has two nodes: `2 * index` starts it, and the next ends it. */
function tasksOnWrittenCycles(tasks: readonly Task[]): Set<Task | undefined> {
  const start = ({ index }: Task): number => 2 * index;
  const end = ({ index }: Task): number => 2 * index + 1;
  const taskOf = (node: number): Task | undefined => tasks[node >> 1];
  const awaitedBy = (node: number): number[] => {
    const task = taskOf(node);
    if (!task || task.done) return [];
    if (node === end(task)) return [start(task), ...task.subtasks.map(end)];
    const targets = [...task.dependsOn.flatMap((reference) => reference.targets), ...task.follows];
    return [...(task.parent ? [start(task.parent)] : []), ...targets.map(end)];
  };
  return new Set(stronglyConnected(tasks.map(end), awaitedBy).flat().map(taskOf));
}

function promote(orchestrator: Task): void {
  const { parent, dependsOn, follows } = orchestrator;
  const subtasks = orchestrator.subtasks.splice(0);
  const prerequisites = [...dependsOn.flatMap(({ targets }) => targets), ...follows];
  for (const subtask of subtasks) {
    subtask.parent = parent;
    subtask.follows.push(...prerequisites);
    for (const each of withSubtasks(subtask)) each.depth--;
  }
  parent?.subtasks.splice(parent.subtasks.indexOf(orchestrator) + 1, 0, ...subtasks);
  follows.push(...subtasks);
  orchestrator.promotedSubtasks = subtasks;
  orchestrator.agent = "worker";
}
