import type { SourceTask } from "./model";

/** Tasks that run one after another, in the order of the file. */
export type Lane = readonly SourceTask[];

/** Lanes that may run side by side. */
export type Stage = readonly Lane[];

/** Gives the top-level tasks of one list their `turn`, so that each stage starts when the one before it ends. */
export function runInOrder(stages: readonly Stage[]): void {
  for (const [stage, lanes] of stages.entries())
    for (const [lane, tasks] of lanes.entries())
      for (const task of tasks) Object.assign(task, { turn: { stage, lane } });
}
