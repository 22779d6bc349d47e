import { appendTo, groupBy, nth, unique } from "../../base/collections";
import { enforce } from "../limits";
import { type Lock, locksEverything, locksOf, numberLocks } from "./locks";
import { lockPrefixes, normalizePath } from "./paths";
import type { Task } from "./task";

/** Tasks that run one after another. */
type Lane = readonly Task[];

/** Makes each stage start when the one before it ends. A finished task holds nothing back, so the links skip it. */
export function linkStages(tasks: readonly Task[]): void {
  linkInTurn(
    stagesOf(unfinished(tasks)).map((stage) => [...groupBy(stage, ({ source }) => source.turn?.lane).values()]),
  );
}

/** Keeps only the order that the text shows: a shared file, what an earlier task produces, and a task with no files. */
export function linkByEvidence(tasks: readonly Task[]): void {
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
  for (const stage of stages) linkByFiles(stage);

  const bySource = new Map(stages.flat().map((task) => [task.source, task]));
  for (const task of stages.flat().filter(({ source }) => !source.statesItsOrder))
    task.follows.push(...(task.source.consumes ?? []).flatMap((each) => bySource.get(each) ?? []));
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

/** Each task follows the latest ones before it that write what it writes or reads. */
function linkByFiles(tasks: readonly Task[]): void {
  const { claims } = numberLocks([...tasks.map((task) => locksOf(task, false)), ...tasks.map(readsOf)]);
  const latestWriters = new Map<number, Task[]>();
  const writersInside = new Map<number, Task[]>();
  let edges = 0;
  for (const [index, task] of tasks.entries()) {
    const [writes, reads] = [nth(claims, index), nth(claims, tasks.length + index)];
    const earlier = [writes, reads].flatMap(({ holds, under }) => [
      ...[...holds, ...under].flatMap((lock) => latestWriters.get(lock) ?? []),
      ...holds.flatMap((lock) => writersInside.get(lock) ?? []),
    ]);
    if (!task.source.statesItsOrder) {
      enforce("dependencies", (edges += earlier.length), task.source.head);
      task.follows.push(...unique(earlier));
      for (const lock of writes.holds) for (const writers of [latestWriters, writersInside]) writers.delete(lock);
    }
    for (const lock of writes.under) appendTo(writersInside, lock, task);
    for (const lock of writes.holds) appendTo(latestWriters, lock, task);
  }
}

const readsOf = (holder: Task): Lock[] =>
  holder.source.location
    .flatMap((token) => lockPrefixes(normalizePath(token.value), token))
    .map((prefix) => ({ prefix, entry: undefined, holder }));
