import { groupBy } from "../../base/collections";
import { enforce } from "../limits";
import type { Task } from "./task";

/** Makes each stage start when the one before it ends. A finished task holds nothing back, so the links skip it. */
export function linkStages(tasks: readonly Task[]): void {
  const ordered = tasks.filter(({ source, done }) => source.turn && !done);
  const stages = [...groupBy(ordered, ({ source }) => source.turn?.stage ?? 0)].sort(([a], [b]) => a - b);
  let before: readonly Task[] = [];
  let edges = 0;
  for (const [, stage] of stages) {
    const lanes = [...groupBy(stage, ({ source }) => source.turn?.lane).values()];
    for (const lane of lanes)
      lane.forEach((task, index) => {
        for (const earlier of index ? lane.slice(index - 1, index) : before) task.follows.push(earlier);
        enforce("dependencies", (edges += task.follows.length), task.source.head);
      });
    before = lanes.flatMap((lane) => lane.slice(-1));
  }
}
