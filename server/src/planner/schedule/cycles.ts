import { nth } from "../../base/collections";
import { stronglyConnected } from "../../base/components";
import { shorten } from "../../base/text/words";
import { type Dependency, type DependencyGraph, dependencyThrough, type Gate } from "./dependencies";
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
  const onOwnLine = graph.all
    .filter(({ from, to }) => from === to)
    .map((step) => ({ path: [step], members: [step.task] }));
  // Every way round has a step to a later task, and most lists have none.
  if (graph.gates.length === 0 && graph.all.every(({ from, to }) => to.index <= from.index)) return onOwnLine;
  const awaitedBy = (node: Task | Gate): readonly (Task | Gate)[] =>
    isGate(node)
      ? node.members
      : [...graph.directPrerequisitesOf(node).map(({ to }) => to), ...graph.gatesBefore(node)];
  const knots = stronglyConnected(tasks, awaitedBy).flatMap((nodes) => {
    const members = nodes.flatMap((node) => (isGate(node) ? [] : node)).sort((a, b) => a.index - b.index);
    const within = new Set(members);
    const gated = nodes.filter(isGate).flatMap((gate) => {
      const last = gate.members.filter((task) => within.has(task)).reduce((a, b) => (b.index > a.index ? b : a));
      return [...gate.waiters.keys()].map((waiter) => dependencyThrough(gate, waiter, last));
    });
    // Lists are written from first to last, so a dependency on a later task is the suspect.
    const forward = [...gated, ...members.flatMap((task) => graph.directPrerequisitesOf(task))].filter(
      ({ from, to }) => within.has(from) && within.has(to) && to.index > from.index,
    );
    const suspect = forward.findLast(({ reference }) => reference) ?? forward.at(-1);
    return suspect ? { path: [suspect, ...(graph.path(suspect.to, suspect.from, within) ?? [])], members } : [];
  });
  return [...onOwnLine, ...knots];
}

const isGate = (node: Task | Gate): node is Gate => "waiters" in node;
