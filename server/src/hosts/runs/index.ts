// The door to runs, for the command line, the language server and MCP. Load it with `await import`.
// `watch.ts` is apart, because a host needs it before any run has begun.
import type { RunState } from "../../protocol/run";
import { openRun, type RunTarget } from "./openRun";
import { stateOf } from "./snapshot";

export { describeRun } from "./dryRun";
export { endRun } from "./end";
export { type FinishOptions, finishTask } from "./finish";
export { briefOfTask, pathsForPerson, reviewOf, situationOfTarget, verifyTask } from "./handoff";
export { findRun, openRun, type RunTarget } from "./openRun";
export { type RunOptions, runPlan } from "./runner";
export { runSettingsIn, settingsOf } from "./settings";
export { withPresentActivity } from "./snapshot";
export { type StartOptions, startTasks } from "./start";
export { allowPaths, changeSettings, markTask, replyToTask, stopRun } from "./steer";
export { undoTask } from "./undo";
export { activityOfTask, diffOfTask, lastRunState } from "./views";

/** With no run, it gives the states that the file and the branch's history give. */
export const runStatus = async (target: RunTarget): Promise<RunState> => stateOf(openRun(target));
