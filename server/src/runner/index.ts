// The door to the pure part of runs. It is apart from the planner's, so that it loads only when it is used.
export { requireTask } from "../planner/output/explanation";
export type { Task } from "../planner/schedule/task";
export { applyMark, commitMessageOf, recordOfTask, scopeFailure, tasksToStart, validationOf } from "./decisions";
export { brief } from "./brief";
export type { EditRules } from "./editRules";
export { type Change, couldConflict, NO_FACTS, type RunFacts, type WorkFacts } from "./facts";
export { recordsInStep } from "./identity";
export * from "./record";
export { roundsOf, tasksLeftAlone, tasksToRun } from "./runOrder";
export { hasTrouble, rewrittenBaseText, runStateOf } from "./runState";
export * from "./runText";
export { editRulesOf, isWorker, type PlanPaths, workersOf } from "./scopes";
export { isDone, recordsOfTasks, type Standing, standingOf } from "./standing";
export { isOwnTick } from "./tick";
export { type ScopeReport, verifyInRun } from "./verify";
