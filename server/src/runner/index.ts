// The entry module of runs. It is apart from the planner's, so that it loads only when it is used.
export { requireTask } from "../planner/output/explanation";
export type { Plan } from "../planner/schedule/plan";
export type { Task } from "../planner/schedule/task";
export { readReport } from "./agentReport";
export {
  type CommitFacts,
  type CommitHabit,
  commitHabitOf,
  commitMessagesOf,
  LANDING_PATTERN,
  type LandingMark,
  landingMarksIn,
  type Revert,
  REVERT_PATTERN,
  revertMessageOf,
  revertsIn,
  subjectAmong,
} from "./commitMessage";
export { claimVerdict, type EditRules, isInWrittenScope } from "./editRules";
export { type Change, couldConflict, type WorkFacts } from "./facts";
export { runFindings, taskFinder } from "./findings";
export * from "./journal";
export { followsManifest, isLockfile, isManifest } from "./lockfiles";
export { afterSeal, afterUncheckedWork, scopeFailureOf } from "./machine/afterSeal";
export { afterCheck, afterPublishing, uncheckedText } from "./machine/afterTrial";
export { afterJudging, afterPreparation, afterTurn, type EndedTurn } from "./machine/afterTurn";
export { again, allow, finish, mark, reply, takeOver, tasksToStart } from "./machine/commands";
export { decideAll, type Effect, isOver, type Mandate, nextWakeOf, release, worktreesToTidy } from "./machine/decide";
export { type GitFacts, observe, recordedCommits, watchedWorkOf } from "./machine/observe";
export { roundsOf, tasksLeftAlone } from "./machine/order";
export { isInQueue } from "./machine/queue";
export { hasTrouble, recordedStateOf, runStateOf, type Sightings } from "./machine/runState";
export { afterFault } from "./machine/setbacks";
export {
  digestOf,
  inTurn,
  type PlanReading,
  rulesOf,
  type Situation,
  situationAfter,
  situationOf,
} from "./machine/situation";
export { entryOfTask, type TaskStates, taskStatesOf } from "./machine/taskStates";
export { afterUndo, beginUndo, landingsToUndo, type LandingToUndo } from "./machine/undo";
export { next, type Next, nextText } from "./next";
export { closingCommandOf, takesTicks, taskLike, ticksOf } from "./planTicks";
export { promptsFor, reviewBrief, type TaskFile } from "./prompts";
export * from "./runText";
export { editRulesOf, isWorker, type PlanPaths, workersOf } from "./scopes";
export { agentChoiceOf, agentFor, mergeSettings, namesOf } from "./settings";
export { isOwnTick } from "./tick";
export { validationOf } from "./validation";
export { type ChangedTaskFile, type ScopeReport, scopeReportText, verify } from "./verify";
