import type { SourceTask } from "./model";

/** Tasks that run one after another. */
export type Lane = readonly SourceTask[];

/** Lanes that may run side by side. */
export type Stage = readonly Lane[];

/**
 * Sets `follows`, so that each stage starts when the one before it ends. A finished task holds nothing back and passes
 * no order on, so the links skip it.
 */
export function runInOrder(stages: readonly Stage[]): void {
  let before: readonly SourceTask[] = [];
  for (const stage of stages) {
    const ends = stage.flatMap((lane) => {
      const open = lane.filter(({ done }) => !done);
      open.forEach((task, index) => Object.assign(task, { follows: index ? open.slice(index - 1, index) : before }));
      return open.slice(-1);
    });
    if (ends.length > 0) before = ends;
  }
}
