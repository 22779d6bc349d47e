import type { SourceTask, TaskState } from "../formats/model";
import type { Task } from "./task";

/** What a flag or git says about a task. It beats what the file says. */
export interface StateOverride {
  readonly state: TaskState;
  /** For a held task: a sentence that says why. */
  readonly heldBecause?: string;
  /** For a held task: it has unfinished work somewhere, so no task that overlaps it may start. */
  readonly keepsLocks?: boolean;
}

/** By the id that a task has in the plan. An id that no task has is ignored. */
export type StateOverrides = ReadonlyMap<string, StateOverride>;

/** A task's state before its subtasks are known. A finished orchestrator finishes all that it holds. */
export function ownState(source: SourceTask, override: StateOverride | undefined, parent: Task | undefined): TaskState {
  if (parent?.state === "done") return "done";
  return override?.state ?? source.state ?? (source.done ? "done" : source.underWay ? "under-way" : "open");
}

/** An open orchestrator has no work but its subtasks', so it is finished with the last of them, and held with them. */
export function stateWithSubtasks({ state, subtasks }: Task): TaskState {
  if (state !== "open" || subtasks.length === 0) return state;
  const unfinished = subtasks.filter((subtask) => subtask.state !== "done");
  if (unfinished.length === 0) return "done";
  if (unfinished.some((subtask) => subtask.state === "under-way")) return "under-way";
  return unfinished.every((subtask) => subtask.state === "held") ? "held" : "open";
}

/**
 * An orchestrator holds its locks from its first subtask to its last, so one with a finished subtask is under way,
 * unless it still waits for something. References must be resolved first.
 */
export function markBegunOrchestrators(tasks: readonly Task[]): void {
  for (const task of tasks.toReversed()) {
    if (task.state !== "open" || !task.subtasks.some(({ state }) => state === "done" || state === "under-way"))
      continue;
    const isFree = task.dependsOn.every(({ targets }) => targets.length > 0 && targets.every(({ done }) => done));
    if (isFree) task.state = "under-way";
  }
}
