import { NONE, unique } from "../../base/collections";
import { remember } from "../../base/memo";
import { enforce } from "../limits";
import { type Reference, siblingAncestors, type Task } from "./task";

/** `task` waits for `target`. */
export interface Dependency {
  readonly task: Task;
  readonly target: Task;
  /** Absent where the order comes from the file's format. */
  readonly reference: Reference | undefined;
  /** `task` and `target`, lifted to their ancestors that are siblings. Equal if one holds the other. */
  readonly from: Task;
  readonly to: Task;
}

/** Stands for an edge from each of `waiters` to each of `members`, so that two phases cost their sum, not their product. */
export interface Gate {
  /** Unfinished top-level tasks, at least one. */
  readonly members: readonly Task[];
  /** Each with the reference that makes it wait, if one is written. */
  readonly waiters: Map<Task, Reference | undefined>;
}

export function dependency(task: Task, target: Task, reference?: Reference): Dependency {
  const [from, to] = siblingAncestors(task, target);
  return { task, target, reference, from, to };
}

export const dependencyThrough = (gate: Gate, waiter: Task, member: Task): Dependency =>
  dependency(waiter, member, gate.waiters.get(waiter));

/** A list for each task of one plan. An index is several times quicker than a map's key. */
class ByTask<Value> {
  private readonly lists: (Value[] | undefined)[];

  constructor(taskCount: number) {
    this.lists = new Array<Value[] | undefined>(taskCount);
  }

  add({ index }: Task, value: Value): void {
    const list = this.lists[index];
    if (list) list.push(value);
    else this.lists[index] = [value];
  }

  of({ index }: Task): readonly Value[] {
    return this.lists[index] ?? NONE;
  }
}

/**
 * The dependencies between unfinished tasks, looked up by their lifted ends. Code that visits every task should read
 * the direct dependencies and the gates, since `prerequisitesOf` and `dependantsOf` spell out every edge of a gate.
 */
export class DependencyGraph {
  /** Those that pass through no gate. */
  readonly all: readonly Dependency[];
  readonly gates: readonly Gate[];
  private readonly byFrom: ByTask<Dependency>;
  private readonly byTo: ByTask<Dependency>;
  private readonly gatesByWaiter: ByTask<Gate>;
  private readonly gatesByMember: ByTask<Gate>;
  private readonly byTarget: ByTask<Dependency>;

  constructor(tasks: readonly Task[]) {
    const all: Dependency[] = [];
    const gates = new Map<readonly Task[], Gate>();
    for (const task of tasks) {
      if (task.done) continue;
      for (const reference of task.dependsOn)
        for (const target of reference.targets) if (!target.done) all.push(dependency(task, target, reference));
      for (const target of task.follows) if (!target.done) all.push(dependency(task, target));
      for (const { members, reference } of task.awaitedGroups) {
        const open = (): Gate => ({ members: members.filter(({ done }) => !done), waiters: new Map() });
        remember(gates, members, open).waiters.set(task, reference);
      }
    }
    this.all = all;
    this.gates = [...gates.values()].filter(({ members }) => members.length > 0);
    this.gatesByWaiter = new ByTask(tasks.length);
    this.gatesByMember = new ByTask(tasks.length);
    for (const gate of this.gates) {
      for (const waiter of gate.waiters.keys()) this.gatesByWaiter.add(waiter, gate);
      for (const member of gate.members) this.gatesByMember.add(member, gate);
    }
    this.byFrom = new ByTask(tasks.length);
    this.byTo = new ByTask(tasks.length);
    this.byTarget = new ByTask(tasks.length);
    all.forEach((step) => {
      this.byTarget.add(step.target, step);
      if (step.from === step.to) return;
      this.byFrom.add(step.from, step);
      this.byTo.add(step.to, step);
    });
  }

  directPrerequisitesOf(task: Task): readonly Dependency[] {
    return this.byFrom.of(task);
  }

  directDependantsOf(task: Task): readonly Dependency[] {
    return this.byTo.of(task);
  }

  /** The gates at which `task` waits. */
  gatesBefore(task: Task): readonly Gate[] {
    return this.gatesByWaiter.of(task);
  }

  /** The gates that stay shut until `task` is finished. */
  gatesAfter(task: Task): readonly Gate[] {
    return this.gatesByMember.of(task);
  }

  hasPrerequisites(task: Task): boolean {
    return this.byFrom.of(task).length > 0 || this.gatesByWaiter.of(task).length > 0;
  }

  /** What `task` waits for. */
  prerequisitesOf(task: Task): readonly Dependency[] {
    const gated = this.gatesBefore(task).flatMap((gate) =>
      gate.members.map((member) => dependencyThrough(gate, task, member)),
    );
    return [...this.directPrerequisitesOf(task), ...gated];
  }

  /** What waits for `task`. */
  dependantsOf(task: Task): readonly Dependency[] {
    return [...this.directDependantsOf(task), ...this.gatedDependantsOf(task)];
  }

  /** How many siblings wait for `task`. */
  dependantCount(task: Task): number {
    const gates = this.gatesAfter(task);
    const steps = this.directDependantsOf(task);
    if (gates.length === 0 && steps.length < 2) return steps.length;
    const direct = unique(steps.map(({ from }) => from));
    const ungated = direct.filter((other) => !gates.some(({ waiters }) => waiters.has(other)));
    return gates.reduce((count, { waiters }) => count + waiters.size, ungated.length);
  }

  /** The dependencies that name `task` itself, from any level, and pass through no gate. */
  naming(task: Task): readonly Dependency[] {
    return this.byTarget.of(task);
  }

  /** Call this before spelling out the edges of every task. */
  enforceEdgeLimit(): void {
    let edges = this.all.length;
    for (const { members, waiters } of this.gates)
      for (const waiter of waiters.keys()) enforce("dependencies", (edges += members.length), waiter.source.head);
  }

  /** The shortest chain of dependencies by which `start` waits for its sibling `goal`, through `within` if given. */
  path(start: Task, goal: Task, within?: ReadonlySet<Task>): Dependency[] | undefined {
    const reachedBy = new Map<Task, Dependency | undefined>([[start, undefined]]);
    const passed = new Set<Gate>();
    const isNew = (task: Task): boolean => !reachedBy.has(task) && (within?.has(task) ?? true);
    for (const task of reachedBy.keys()) {
      if (task === goal) break;
      for (const step of this.directPrerequisitesOf(task)) if (isNew(step.to)) reachedBy.set(step.to, step);
      for (const gate of this.gatesBefore(task)) {
        if (passed.has(gate)) continue;
        passed.add(gate);
        for (const member of gate.members)
          if (isNew(member)) reachedBy.set(member, dependencyThrough(gate, task, member));
      }
    }
    if (!reachedBy.has(goal)) return undefined;
    const path: Dependency[] = [];
    for (let step = reachedBy.get(goal); step; step = reachedBy.get(step.from)) path.push(step);
    return path.reverse();
  }

  /** The cycle that `task` waiting for `target` would close, starting with that dependency. */
  cycleIfAdded(task: Task, target: Task): Dependency[] | undefined {
    const added = dependency(task, target);
    const back = this.path(added.to, added.from);
    return back && [added, ...back];
  }

  private gatedDependantsOf(task: Task): Dependency[] {
    return this.gatesAfter(task).flatMap((gate) =>
      [...gate.waiters.keys()].map((waiter) => dependencyThrough(gate, waiter, task)),
    );
  }
}
