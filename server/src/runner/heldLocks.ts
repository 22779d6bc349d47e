import type { Why } from "../planner/insight/why";
import { findConflict, type Lock, locksOf, numberLocks } from "../planner/schedule/locks";
import type { Plan } from "../planner/schedule/plan";
import { WaveLocks } from "../planner/schedule/search/problem";
import type { Task } from "../planner/schedule/task";
import { quote } from "../base/text/words";

/** The locks of the tasks that are at work together, out of a group that is known beforehand. */
export class HeldLocks {
  private readonly locks: readonly (readonly Lock[])[];
  private readonly numbers: ReadonlyMap<Task, number>;
  private readonly held: WaveLocks;

  constructor(
    { assumeDisjoint }: Plan,
    private readonly tasks: readonly Task[],
  ) {
    this.locks = tasks.map((task) => locksOf(task, assumeDisjoint));
    this.numbers = new Map(tasks.map((task, number) => [task, number]));
    const { claims, enclosing } = numberLocks(this.locks);
    this.held = new WaveLocks({ jobs: claims, enclosing });
  }

  take(task: Task): void {
    this.held.take(this.numberOf(task));
  }

  conflictOf(task: Task): Why | undefined {
    const number = this.numberOf(task);
    const rival = this.held.rivalOf(number) ?? -1;
    const other = this.tasks[rival];
    const conflict = findConflict(this.locks[number] ?? [], this.locks[rival] ?? []);
    if (!other || !conflict) return undefined;
    const [ours, theirs] = conflict.map(({ entry }) => entry?.path);
    if (ours !== undefined && theirs !== undefined) {
      const sentence = `Its ${quote(ours)} overlaps ${quote(theirs)} of ${quote(other.id)}.`;
      return { kind: "lock", other, ours, theirs, sentence };
    }
    const unscoped = conflict.filter(({ entry }) => !entry);
    const holder = (unscoped.find(({ prefix }) => prefix === "") ?? unscoped[0])?.holder ?? task;
    const subject = holder === task ? "It" : quote(holder.id);
    const sentence = `${subject} has no scope, so ${quote(task.id)} cannot run beside ${quote(other.id)}.`;
    return { kind: "missing_scope", other, ours, theirs, sentence };
  }

  private numberOf(task: Task): number {
    return this.numbers.get(task) ?? -1;
  }
}
