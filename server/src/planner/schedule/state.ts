import { quote } from "../../base/text/words";
import type { SourceTask, TaskState } from "../formats/model";
import type { DependencyGraph } from "./dependencies";
import { isUnknown, type Task } from "./task";

/** What a flag or git says about a task. It beats what the file says. */
export interface StateOverride {
  readonly state: TaskState;
  /** For a held task: a sentence that says why. */
  readonly heldBecause?: string;
  /** For a held task: it has unfinished work somewhere, so no task that overlaps it may start. */
  readonly keepsLocks?: boolean;
  /** For a held task: it is held because it failed in a run. */
  readonly hasFailed?: boolean;
}

/** By the id that a task has in the plan. An id that no task has is ignored. */
export type StateOverrides = ReadonlyMap<string, StateOverride>;

/** What the file itself says about a task at the time `now`. */
export function stateInFile(source: SourceTask, now: Date): StateOverride {
  const { state = "open", heldUntil, heldBecause } = source;
  return state === "open" && heldUntil && heldUntil > now
    ? { state: "held", heldBecause: `It is deferred until ${heldUntil.toISOString().slice(0, 10)}.` }
    : { state, heldBecause };
}

/** A finished orchestrator finishes all that it holds, and a held one holds those that have not begun. */
export function stateUnder(parent: Task | undefined, own: StateOverride): StateOverride {
  if (parent?.done) return { state: "done" };
  if (parent?.state !== "held" || own.state !== "open") return own;
  return { state: "held", heldBecause: `Its orchestrator ${quote(parent.id)} is held.` };
}

/** An orchestrator has no work but its subtasks', so it is finished with the last of them, and held with them. */
export function stateWithSubtasks({ state, subtasks }: Task, override: StateOverride | undefined): TaskState {
  if (state === "done" || subtasks.length === 0 || override?.state === "under-way") return state;
  const unfinished = subtasks.filter((subtask) => subtask.state !== "done");
  if (unfinished.some((subtask) => subtask.state === "under-way")) return "under-way";
  if (state === "held") return state;
  if (unfinished.length === 0) return "done";
  return unfinished.every((subtask) => subtask.state === "held") ? "held" : state;
}

/**
 * An orchestrator holds its locks from its first subtask to its last, so one with a finished subtask is under way. One
 * that waits with no subtask at work is not, whatever the file says: its locks could keep out what it waits for.
 */
export function settleOrchestrators(tasks: readonly Task[], graph: DependencyGraph, states?: StateOverrides): void {
  const waits = (task: Task | undefined): boolean =>
    task !== undefined && (graph.hasPrerequisites(task) || task.dependsOn.some(isUnknown) || waits(task.parent));
  for (const task of tasks.toReversed()) {
    const { state, subtasks, promotedSubtasks } = task;
    if (state === "done" || state === "held" || states?.get(task.id)?.state === "under-way") continue;
    if (promotedSubtasks) task.state = "open";
    else if (subtasks.some((subtask) => subtask.state === "under-way")) task.state = "under-way";
    else if (subtasks.length > 0 && waits(task)) task.state = "open";
    else if (subtasks.some(({ done }) => done)) task.state = "under-way";
  }
}

/** No task that overlaps this one may start. */
export const holdsLocks = (task: Task): boolean =>
  task.state === "under-way" || task.keepsLocks || task.subtasks.some(holdsLocks);
