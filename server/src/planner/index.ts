// The door to the planner: reading, checking and scheduling. Exports and runs are apart, so they load only when used.
export {
  type Analysis,
  type AnalysisOptions,
  analyze,
  type CheckedPlan,
  defaultListIndex,
  isChecked,
  planAt,
  reanalyze,
  requirePlan,
  whyNoList,
} from "./analysis";
export { FORMAT_NAMES, formatLabels, formatOf, formats, PLAN_GLOBS } from "./formats";
export { ParseCache } from "./formats/folderPlans";
export type { FileChange, FormatDescription } from "./formats/format";
export { normalizeId } from "./formats/model";
export { mayHoldPlan, planFolderOf } from "./formats/places";
export { planNumber } from "./formats/planNotes";
export { recordOf } from "./formats/records";
export { mentionsSelect } from "./formats/select/marker";
export { shifted, type SourceFile, SourceMap } from "./formats/sourceMap";
export { type PlanSearch, plansUnder } from "./formats/walk";
export {
  baseName,
  parentOf,
  type PlanWorkspace,
  portablePath,
  withoutRefusals,
  workspaceInMemory,
} from "./formats/workspace";
export { headline } from "./insight/summary";
export { KeptWork } from "./keptWork";
export { limits } from "./limits";
export { type Diagnostic, diagnosticsByFile } from "./output/diagnostics";
export { migrationAt, migrationClash, type MigrationClash } from "./paths/migrations";
export { ALWAYS_IGNORED, IgnoreRules, matcher } from "./project/gitignore";
export { filesInMemory, noFiles, type ProjectFiles } from "./project/projectFiles";
export { isRecord, readSettings, toOptions } from "./project/settings";
export { isFailure } from "./rules/findings";
export type { Finding, Related } from "./rules/rule";
export type { Plan } from "./schedule/plan";
export type { Task } from "./schedule/task";
export { type Activity, type Mode, modes } from "./schedule/triage";
export { asSeenFrom } from "./viewpoint";
