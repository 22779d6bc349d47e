// What the board gets about a run. It comes apart from the plan, so that work in git never moves the layout.
import type { Activity, Usage } from "./agents";
import type { KeptWork, RunState } from "./run";

export interface RunOverlay {
  /** Absent while the plan has no run. */
  readonly run?: RunState | undefined;
  /** Present if the plan has no run, but had one that can still be reported. */
  readonly ended?: { readonly kept: readonly KeptWork[] } | undefined;
  /** False outside a git repository and in Restricted Mode, where the actions are left out. */
  readonly canAct: boolean;
  /** The board turns to this once for each ticket. */
  readonly wish?: { readonly part: BoardPart; readonly ticket: number } | undefined;
}

export type BoardPart = "needs" | "timeline";

export type TimedActivity = Activity & { readonly at: string };

/** What changes by the second. The board asks for it while it is on show, and nobody else pays for it. */
export interface LiveWork {
  /** The tasks whose agents are at work. Each `usage` is a total, with the present turn. */
  readonly turns: readonly { readonly id: string; readonly activity?: Activity; readonly usage?: Usage }[];
  readonly usage?: Usage;
  /** The latest activity, and the end of the log, of the task that was asked about. */
  readonly task?: { readonly id: string; readonly activity: readonly TimedActivity[]; readonly log: string };
}
