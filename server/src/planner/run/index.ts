// The door to the pure part of runs. It is apart from the planner's, so that it loads only when it is used.
export { requireTask } from "../output/explanation";
export type { Task } from "../schedule/task";
export { applyMark, commitMessageOf, recordOfTask, scopeFailure, tasksToStart, validationOf, workersOf } from "./decisions";
export type { EditRules } from "./editRules";
export { type Change, couldConflict, NO_FACTS, type RunFacts, type WorkFacts } from "./facts";
export { recordsInStep } from "./identity";
export * from "./record";
export { hasTrouble, rewrittenBaseText, runStateOf } from "./runState";
export * from "./runText";
export { editRulesOf, type PlanPaths } from "./scopes";
export { isDone, recordsOfTasks, type Standing, standingOf } from "./standing";
export { isOwnTick } from "./tick";
