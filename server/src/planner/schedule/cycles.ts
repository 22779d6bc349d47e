import { nth } from "../../base/collections";
import { shorten } from "../../base/text/words";
import type { Dependency, DependencyGraph } from "./dependencies";
import type { Task } from "./task";

export interface Cycle {
  /** One way round, starting with the dependency that is most likely the mistake. */
  readonly path: readonly Dependency[];
  /** Every task that is caught in it, on `path` or on another way round. */
  readonly members: readonly Task[];
}

const LONGEST_SPELT_OUT = 60;

/** "a → b → a", where an arrow reads "waits for". */
export function describeCycle(path: readonly Dependency[]): string {
  const { from, to, task, target } = nth(path, 0);
  const tasks =
    from !== to ? [from, ...path.map((step) => step.to)] : task === target ? [task, task] : [task, target, task];
  const ids = tasks.map(({ id }) => shorten(id, 80));
  const hidden = ids.length - LONGEST_SPELT_OUT;
  if (hidden > 1) ids.splice(LONGEST_SPELT_OUT / 2, hidden, `(${hidden} more)`);
  return ids.join(" → ");
}

export function findCycles(tasks: readonly Task[], graph: DependencyGraph): Cycle[] {
  // Most lists only look back, and so cannot go round.
  if (graph.all.every(({ from, to }) => to.index < from.index)) return [];
  const onOwnLine = graph.all
    .filter(({ from, to }) => from === to)
    .map((step) => ({ path: [step], members: [step.task] }));
  const knots = stronglyConnected(tasks, graph).flatMap((members) => {
    const within = new Set(members);
    // Lists are written from first to last, so a dependency on a later task is the suspect.
    const forward = members
      .flatMap((task) => graph.waitsOf(task))
      .filter(({ from, to }) => within.has(to) && to.index > from.index);
    const suspect = forward.findLast(({ reference }) => reference) ?? forward.at(-1);
    return suspect ? { path: [suspect, ...(graph.path(suspect.to, suspect.from, within) ?? [])], members } : [];
  });
  return [...onOwnLine, ...knots];
}

/** Kosaraju's algorithm, without recursion since a chain may be 20,000 long. Only components of two or more. */
function stronglyConnected(tasks: readonly Task[], graph: DependencyGraph): Task[][] {
  const finished: Task[] = [];
  const unassigned = new Set<Task>();
  for (const root of tasks) {
    if (unassigned.has(root)) continue;
    unassigned.add(root);
    const stack = [{ task: root, next: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const step = graph.waitsOf(top.task)[top.next++];
      if (!step) {
        finished.push(top.task);
        stack.pop();
      } else if (!unassigned.has(step.to)) {
        unassigned.add(step.to);
        stack.push({ task: step.to, next: 0 });
      }
    }
  }

  const components: Task[][] = [];
  for (const root of finished.reverse()) {
    if (!unassigned.delete(root)) continue;
    const component = [root];
    for (const task of component)
      for (const { from } of graph.waitsOn(task)) if (unassigned.delete(from)) component.push(from);
    if (component.length > 1) components.push(component.sort((a, b) => a.index - b.index));
  }
  return components;
}
