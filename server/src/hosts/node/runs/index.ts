// The door to runs, for the command line, the language server and MCP. Load it with `await import`.
// `watch.ts` is apart, because a host needs it before any run has begun.
import type { RunState } from "../../../protocol/run";
import { stateOf } from "./look";
import { openRun, type RunTarget } from "./openRun";

export { endRun } from "./end";
export { type FinishOptions, finishTask } from "./finish";
export { markTask } from "./mark";
export type { RunTarget } from "./openRun";
export { tailOf } from "./shell";
export { type StartOptions, startTasks } from "./start";

/** With no run, it gives the states that the file gives, and starts no git process. */
export const runStatus = async (target: RunTarget): Promise<RunState> => stateOf(openRun(target));
