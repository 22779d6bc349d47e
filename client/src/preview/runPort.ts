// How runs reach the preview. Only a host that has git provides this; without it the preview shows no run or action.
import type { Options } from "../../../server/src/protocol/preview";
import type { RunAction } from "../../../server/src/protocol/runActions";
import type { LiveWork, RunOverlay } from "../../../server/src/protocol/runBoard";

/** A plan on show. `uri` is its file, or its folder if it has many files, and `list` counts from 0. */
export interface RunTarget extends Options {
  readonly uri: string;
}

export interface RunPort {
  /** Tells the listener how things stand as soon as that is known, and again after each change. */
  watch(target: Pick<RunTarget, "uri" | "list">, listener: (overlay: RunOverlay) => void): { dispose(): void };
  /** What the agents are doing now, with more about the task `id`. */
  readLive(target: RunTarget, id: string | undefined): Promise<LiveWork>;
  /** Whether the preview stays where it is, though another plan was opened: agents are at work, or that is a task's copy. */
  keepsBoard(shown: string, opened: string): boolean;
  /** Settles when the action is over or, for `runPlan`, has begun. The preview shows the message of a rejection. */
  act(target: RunTarget, action: RunAction): Promise<void>;
}
