// The entry module for writing a plan out.
export { type FingerprintedDiagnostic, githubAnnotation, toSarif } from "./ci";
export { explain, type Explanation, explanationText, requireTask } from "./explanation";
export { type Provenance, toOrchPlan } from "./orchPlan";
export { decisionTrace } from "./trace";

// Each of these brings a library, so it is loaded when it is first used.
export const loadTable = () => import("./table");
export const loadYaml = () => import("./yaml");
export const loadImport = () => import("./selectList");
