import type { CheckOptions, Diagnostic, PlanOptions } from "./library/types";
import { provenanceOf } from "./node/documents";
import { analyzeRequest, NO_FILE, planRequest } from "./node/request";
import { toDiagnostics } from "./output/diagnostics";
import { toOrchPlan } from "./output/orchPlan";
import type { OrchPlan } from "./output/orchPlanTypes";

export type { CheckOptions, Diagnostic, PlanOptions } from "./library/types";
export type { OrchPlan, PlannedTask, UnscheduledTask, Wave } from "./output/orchPlanTypes";

/**
 * Schedules a task list, as `orchplan plan --format json` does. A faulty list still gives a plan.
 * @throws An error whose `name` is `"Refusal"` if there is no such list, or it is past a limit.
 */
export function plan(text: string, options: PlanOptions = {}): OrchPlan {
  const { analysis, plan } = planRequest(text, options);
  return toOrchPlan(plan, provenanceOf(analysis, plan, options.path ?? NO_FILE));
}

/** The faults of every list in a document, as `orchplan check --format json` gives them. None if it has no list. */
export function check(text: string, { path, root }: CheckOptions = {}): Diagnostic[] {
  return toDiagnostics(analyzeRequest(text, { path, root }), path ?? NO_FILE);
}
