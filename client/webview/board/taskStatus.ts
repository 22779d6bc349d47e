// What the board says about each task, and what can be done with it.
import type { Graph, TaskActionKind } from "../../../server/src/protocol/preview";
import type { RunState, RunTask, RunTaskState } from "../../../server/src/protocol/run";
import { actionsFor, isLive } from "../../../server/src/protocol/runActions";
import type { Board } from "./useBoard";

/** Plain data, so that a card can tell when it need not be drawn again. */
export interface TaskStatus extends Pick<RunTask, "startedAt" | "endedAt"> {
  /** Absent before there is a run. */
  readonly state?: RunTaskState;
  /** An agent of the runner is at work on it now. */
  readonly isLive?: boolean;
  readonly changed: number;
  readonly strays: number;
  /** The ids of the tasks that its work conflicts with, or the name of the base. */
  readonly conflictsWith: readonly string[];
  /** It is still running, but its last attempt or finish failed. */
  readonly hadSetback?: boolean;
  /** The one that moves the task on comes first. */
  readonly actions: readonly TaskActionKind[];
  readonly pending?: ReturnType<Board["pending"]>;
}

export type TaskStatuses = ReadonlyMap<string, TaskStatus>;

export const baseName = (run: RunState): string => run.base ?? "the base";

export function taskStatuses({ run, canAct, pending }: Board, graph: Graph): TaskStatuses {
  if (!run) {
    const startable = { changed: 0, strays: 0, conflictsWith: [], actions: ["start" as const] };
    return new Map(canAct ? firstWave(graph).map((id) => [id, { ...startable, pending: pending(id) }]) : []);
  }
  return new Map(
    run.tasks.map((task) => {
      const status: TaskStatus = {
        state: task.state,
        isLive: isLive(run, task),
        startedAt: task.startedAt,
        endedAt: task.endedAt,
        changed: task.changed.length,
        strays: task.strays.length,
        conflictsWith: run.conflicts
          .filter(({ tasks }) => tasks.includes(task.id))
          .map(({ tasks }) => tasks.find((id) => id !== task.id) ?? baseName(run)),
        hadSetback: task.state === "running" && task.failure !== undefined,
        actions: canAct ? actionsFor(run, task) : [],
        pending: pending(task.id),
      };
      return [task.id, status];
    }),
  );
}

const firstWave = ({ columns: [first] }: Graph): string[] =>
  first && !first.aside ? first.cards.flatMap(({ id, inner }) => (inner ? firstWave(inner.graph) : id)) : [];

/** What most needs to be known about some tasks, such as those of a wave. */
export function mostUrgent(statuses: readonly (TaskStatus | undefined)[]): RunTaskState | "conflict" | undefined {
  if (statuses.some((status) => status?.conflictsWith.length)) return "conflict";
  const byUrgency = ["failed", "running", "held", "ready", "waiting", "done"] as const;
  return byUrgency.find((state) => statuses.some((status) => status?.state === state));
}
