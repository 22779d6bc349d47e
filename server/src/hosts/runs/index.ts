// The door to runs, for the command line, the language server and MCP. Load it with `await import`.
// `watch.ts` is apart, because a host needs it before any run has begun.
import type { RunState } from "../../protocol/run";
import { stateOf } from "./look";
import { openRun, type RunTarget } from "./openRun";

export { AGENT_COMMANDS } from "../agents/agents";
export type { RunEvent } from "./drive";
export { describeRun } from "./dryRun";
export { endRun } from "./end";
export { type FinishOptions, finishTask } from "./finish";
export { briefOfTask, planInRun, verifyTask } from "./handoff";
export { markTask } from "./mark";
export { findRun, openRun, type RunTarget } from "./openRun";
export { type RunOptions, runPlan } from "./runner";
export { tailOf } from "./shell";
export { type StartOptions, startTasks } from "./start";

/** With no run, it gives the states that the file gives, and starts no git process. */
export const runStatus = async (target: RunTarget): Promise<RunState> => stateOf(openRun(target));
