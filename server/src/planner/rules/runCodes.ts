import type { Rule } from "./rule";

/** A plan's text alone never shows these: `runner/findings.ts` reports them. As rules, they are configured like any other. */
const reportedByRun = (code: string, severity: Rule["severity"]): Rule => ({ code, severity, check: () => [] });

export const mergeConflict = reportedByRun("merge_conflict", "error");
export const outsideScope = reportedByRun("outside_scope", "warning");
export const taskQuestion = reportedByRun("task_question", "warning");
export const grantedClaim = reportedByRun("granted_claim", "info");
