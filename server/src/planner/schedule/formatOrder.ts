import { appendTo, flatMap, groupBy, nth } from "../../base/collections";
import { enforce } from "../limits";
import { withoutPlace } from "../paths/spelling";
import type { Use, UsesOf } from "../uses";
import { type Lock, locksEverything, locksOf, numberLocks } from "./locks";
import { lockPrefixes, normalizePath } from "./paths";
import type { Cause, Task } from "./task";

/** Tasks that run one after another. */
type Lane = readonly Task[];

/** Makes each stage start when the one before it ends. A finished task holds nothing back, so the links skip it. */
export function linkStages(tasks: readonly Task[]): void {
  linkInTurn(
    stagesOf(unfinished(tasks)).map((stage) => [...groupBy(stage, ({ source }) => source.turn?.lane).values()]),
  );
}

/** Keeps only the order that the text shows: a file that is shared or used, a product, and a task with no files. */
export function linkByEvidence(tasks: readonly Task[], usesOf: UsesOf): void {
  for (const task of tasks) task.causes = new Map();
  const ordered = stagesOf(tasks).flat();
  const locks = ordered.map((task) => locksOf(task, false));
  const divided: Task[][] = [];
  for (const [index, task] of ordered.entries()) {
    const startsStage = index === 0 || locksEverything(nth(locks, index)) || locksEverything(nth(locks, index - 1));
    if (startsStage) divided.push([]);
    divided.at(-1)?.push(task);
  }
  // A task with no files still divides the others when it is finished, so that progress loosens no order.
  const stages = divided.map(unfinished).filter((stage) => stage.length > 0);
  linkInTurn(stages.map((stage) => stage.map((task) => [task])));
  for (const stage of stages) linkByFiles(stage, usesOf);

  const bySource = new Map(stages.flat().map((task) => [task.source, task]));
  for (const task of stages.flat().filter(({ source }) => !source.statesItsOrder))
    for (const producer of (task.source.consumes ?? []).flatMap((each) => bySource.get(each) ?? []))
      follow(task, producer, { kind: "product" });
}

function follow(task: Task, earlier: Task, cause: Cause): void {
  if (task.causes?.has(earlier)) return;
  task.causes?.set(earlier, cause);
  task.follows.push(earlier);
}

const unfinished = (tasks: readonly Task[]): Task[] => tasks.filter(({ done }) => !done);

function stagesOf(tasks: readonly Task[]): Task[][] {
  const ordered = tasks.filter(({ source }) => source.turn);
  const stages = [...groupBy(ordered, ({ source }) => source.turn?.stage ?? 0)];
  return stages.sort(([a], [b]) => a - b).map(([, stage]) => stage);
}

function linkInTurn(stages: readonly (readonly Lane[])[]): void {
  let before: readonly Task[] = [];
  for (const lanes of stages) {
    for (const lane of lanes)
      for (const [index, task] of lane.entries()) {
        if (task.source.statesItsOrder) continue;
        if (index > 0) task.follows.push(nth(lane, index - 1));
        else if (before.length > 1) task.awaitedGroups.push({ members: before });
        else task.follows.push(...before);
      }
    const ends = lanes.flatMap((lane) => lane.slice(-1));
    // A task that takes no implied order passes none on.
    before = ends.every(({ source }) => source.statesItsOrder) ? [...before, ...ends] : ends;
  }
}

/** A place that a task writes or reads. */
interface Touch {
  readonly lock: Lock;
  readonly kind: "edit" | Use["kind"];
  readonly path: string;
}

/** Each task follows the latest ones before it that write what it writes or reads. */
function linkByFiles(tasks: readonly Task[], usesOf: UsesOf): void {
  if (tasks.length < 2) return;
  const touches = flatMap(tasks, (task) => touchesOf(task, usesOf));
  const { claims } = numberLocks(touches.map(({ lock }) => [lock]));
  const latestWriters = new Map<number, Touch[]>();
  const writersInside = new Map<number, Touch[]>();
  let edges = 0;
  for (const [task, own] of groupBy(touches.keys(), (index) => nth(touches, index).lock.holder)) {
    for (const index of task.source.statesItsOrder ? [] : own) {
      const [{ kind, path }, { holds, under }] = [nth(touches, index), nth(claims, index)];
      const around = flatMap(holds.concat(under), (lock) => latestWriters.get(lock) ?? []);
      const inside = flatMap(holds, (lock) => writersInside.get(lock) ?? []);
      enforce("dependencies", (edges += around.length + inside.length), task.source.head);
      for (const write of around) follow(task, write.lock.holder, { kind, path });
      for (const write of inside) follow(task, write.lock.holder, { kind, path: write.path });
    }
    for (const index of own.filter((each) => nth(touches, each).kind === "edit")) {
      const { holds, under } = nth(claims, index);
      if (!task.source.statesItsOrder)
        for (const lock of holds) for (const writers of [latestWriters, writersInside]) writers.delete(lock);
      for (const lock of under) appendTo(writersInside, lock, nth(touches, index));
      for (const lock of holds) appendTo(latestWriters, lock, nth(touches, index));
    }
  }
}

function touchesOf(holder: Task, usesOf: UsesOf): Touch[] {
  const { location, head, statesItsOrder } = holder.source;
  const located = location.map(({ value }) => ({ kind: "mention" as const, path: withoutPlace(normalizePath(value)) }));
  const reads = statesItsOrder ? [] : [...usesOf(holder), ...located];
  return [
    ...locksOf(holder, false).map((lock): Touch => ({
      lock: { ...lock, holder },
      kind: "edit",
      path: lock.entry?.path ?? "",
    })),
    ...flatMap(reads, ({ kind, path }) =>
      lockPrefixes(path, head).map((prefix) => ({ lock: { prefix, entry: undefined, holder }, kind, path })),
    ),
  ];
}
