// How runs reach the preview. Only a host that has git provides this; without it the preview shows no run or action.
import type { Options, RunAction, RunOverlay } from "../../../server/src/protocol/preview";

/** A plan on show. `uri` is its file, or its folder if it has many files, and `list` counts from 0. */
export interface RunTarget extends Options {
  readonly uri: string;
}

export interface RunPort {
  /** Tells the listener how things stand as soon as that is known, and again after each change. */
  watch(target: Pick<RunTarget, "uri" | "list">, listener: (overlay: RunOverlay) => void): { dispose(): void };
  /** The end of a task's log, or nothing if it has none. */
  readLog(target: RunTarget, id: string): Promise<string>;
  /** Settles when the action is over or, for `runPlan`, has begun. The preview shows the message of a rejection. */
  act(target: RunTarget, action: RunAction): Promise<void>;
}
