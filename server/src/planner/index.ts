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
export { mayHoldPlan, planFolderOf } from "./formats/places";
export { recordOf } from "./formats/records";
export { mentionsSelect } from "./formats/select/marker";
export { type SourceFile, SourceMap } from "./formats/sourceMap";
export { type PlanSearch, plansUnder } from "./formats/walk";
export { type PlanWorkspace, portablePath, withoutRefusals, workspaceInMemory } from "./formats/workspace";
export { KeptWork } from "./keptWork";
export { limits } from "./limits";
export { type Diagnostic, diagnosticsByFile } from "./output/diagnostics";
export { type MigrationClash, migrationClash } from "./paths/migrations";
export type { ProjectFiles } from "./project/projectFiles";
export { isFailure } from "./rules/findings";
export { asSeenFrom } from "./viewpoint";
