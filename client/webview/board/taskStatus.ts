// What the board says about each task, and what can be done with it.
import { formatUsage } from "../../../server/src/base/text/amounts";
import { series, shorten } from "../../../server/src/base/text/words";
import { isAtWork } from "../../../server/src/drawing/timeline";
import type { Activity } from "../../../server/src/protocol/agents";
import type { Graph } from "../../../server/src/protocol/preview";
import type { RunState, RunTask, RunTaskState } from "../../../server/src/protocol/run";
import { actionsFor, type TaskActionKind } from "../../../server/src/protocol/runActions";
import type { Board } from "./useBoard";

/** A card has room for one line, and its tooltip for a few. */
const LONGEST_LINE = 300;

/** Plain data, so that a card can tell when it need not be drawn again. */
export interface TaskStatus extends Pick<RunTask, "phase" | "startedAt" | "endedAt" | "attempts" | "isByHand"> {
  /** Absent before there is a run. */
  readonly state?: RunTaskState;
  /** A process of OrchPlan is at work on it now. */
  readonly isLive?: boolean;
  /** What its agent is doing, or else what it waits for. */
  readonly now?: { readonly kind?: Activity["kind"]; readonly text: string };
  readonly usage?: string;
  readonly changed: number;
  readonly strays: number;
  /** The ids of the tasks that its work conflicts with, or the name of the base. */
  readonly conflictsWith: readonly string[];
  /** It was started by hand, and its last finish failed. */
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
      const now = nowOf(task);
      const status: TaskStatus = {
        state: task.state,
        phase: task.phase,
        isByHand: task.isByHand,
        isLive: task.holderPid !== undefined && isAtWork(task.phase),
        now: now && { ...now, text: shorten(now.text.trim(), LONGEST_LINE) },
        startedAt: task.startedAt,
        endedAt: clockStopOf(task),
        attempts: task.attempts,
        usage: task.usage && formatUsage(task.usage),
        changed: task.changed.length,
        strays: task.phase === "asking" ? 0 : task.strays.length,
        conflictsWith: run.conflicts
          .filter(({ tasks }) => tasks.includes(task.id))
          .map(({ tasks }) => tasks.find((id) => id !== task.id) ?? baseName(run)),
        hadSetback: task.isByHand && task.failure !== undefined && task.holderPid === undefined,
        actions: canAct ? actionsFor(run, task) : [],
        pending: pending(task.id),
      };
      return [task.id, status];
    }),
  );
}

function nowOf({ state, phase, activity, question, objection, failure, reason }: RunTask): TaskStatus["now"] {
  if (state === "failed") return failure && { text: failure.text };
  if (state !== "running") return undefined;
  if (question) return { text: question.text ?? `Wants ${series(question.claims.map(({ path }) => path))}` };
  if (phase === "review") return { text: objection ?? "Waits for your review" };
  if (phase === "stopped") return { text: "Resume it to go on" };
  return activity ?? (reason === undefined ? undefined : { text: reason });
}

/** A clock that ticks says that work goes on. */
function clockStopOf({ state, phase, endedAt, spans }: RunTask): string | undefined {
  if (state !== "running") return endedAt ?? spans?.at(-1)?.to;
  return phase === undefined || isAtWork(phase) ? undefined : spans?.at(-1)?.from;
}

const firstWave = ({ columns: [first] }: Graph): string[] =>
  first && !first.aside ? first.cards.flatMap(({ id, inner }) => (inner ? firstWave(inner.graph) : id)) : [];

/** What most needs to be known about some tasks, such as those of a wave. */
export function mostUrgent(
  statuses: readonly (TaskStatus | undefined)[],
): RunTaskState | "asking" | "review" | "conflict" | undefined {
  const waitsForPerson = (["asking", "review"] as const).find((phase) =>
    statuses.some((each) => each?.phase === phase),
  );
  if (waitsForPerson) return waitsForPerson;
  if (statuses.some((status) => status?.conflictsWith.length)) return "conflict";
  const byUrgency = ["failed", "running", "held", "ready", "waiting", "done"] as const;
  return byUrgency.find((state) => statuses.some((status) => status?.state === state));
}
