import { groupBy } from "../../base/collections";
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

function dependency(task: Task, target: Task, reference?: Reference): Dependency {
  const [from, to] = siblingAncestors(task, target);
  return { task, target, reference, from, to };
}

/** The dependencies between unfinished tasks, looked up by their lifted ends. */
export class DependencyGraph {
  readonly all: readonly Dependency[];
  private readonly byFrom: Map<Task, Dependency[]>;
  private readonly byTo: Map<Task, Dependency[]>;
  private byTarget: Map<Task, Dependency[]> | undefined;

  constructor(tasks: readonly Task[]) {
    const all: Dependency[] = [];
    for (const task of tasks) {
      if (task.done) continue;
      for (const reference of task.dependsOn)
        for (const target of reference.targets) if (!target.done) all.push(dependency(task, target, reference));
      for (const target of task.follows) if (!target.done) all.push(dependency(task, target));
    }
    this.all = all;
    const between = this.all.filter(({ from, to }) => from !== to);
    this.byFrom = groupBy(between, ({ from }) => from);
    this.byTo = groupBy(between, ({ to }) => to);
  }

  /** What `task` waits for. */
  prerequisitesOf(task: Task): readonly Dependency[] {
    return this.waitsOf(task);
  }

  /** What waits for `task`. */
  dependantsOf(task: Task): readonly Dependency[] {
    return this.waitsOn(task);
  }

  waitsOf(task: Task): readonly Dependency[] {
    return this.byFrom.get(task) ?? [];
  }

  waitsOn(task: Task): readonly Dependency[] {
    return this.byTo.get(task) ?? [];
  }

  /** The dependencies that name `task` itself, from any level. */
  naming(task: Task): readonly Dependency[] {
    return (this.byTarget ??= groupBy(this.all, ({ target }) => target)).get(task) ?? [];
  }

  /** The shortest chain of dependencies by which `start` waits for its sibling `goal`, through `within` if given. */
  path(start: Task, goal: Task, within?: ReadonlySet<Task>): Dependency[] | undefined {
    const reachedBy = new Map<Task, Dependency | undefined>([[start, undefined]]);
    for (const task of reachedBy.keys()) {
      if (task === goal) break;
      for (const step of this.waitsOf(task)) {
        if (!reachedBy.has(step.to) && (within?.has(step.to) ?? true)) reachedBy.set(step.to, step);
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
}
