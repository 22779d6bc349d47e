import type { CheckOptions, Diagnostic, PlanOptions } from "./hosts/library/types";
import { checkRequest, orchPlanRequest } from "./hosts/node/request";
import type { OrchPlan } from "./planner/output/orchPlanTypes";

export type { CheckOptions, Diagnostic, PlanOptions } from "./hosts/library/types";
export type { OrchPlan, PlannedTask, UnscheduledTask, Wave } from "./planner/output/orchPlanTypes";

/**
 * Schedules a task list, as `orchplan plan --format json` does. A faulty list still gives a plan.
 * @throws An error whose `name` is `"Refusal"` if there is no such list, or the document is past a limit or is broken JSON or YAML.
 */
export function plan(text: string, options: PlanOptions = {}): OrchPlan {
  return orchPlanRequest(text, options);
}

/** The faults of every list in a document, as `orchplan check --format json` gives them. None if it has no list. */
export function check(text: string, options: CheckOptions = {}): Diagnostic[] {
  return checkRequest(text, options).diagnostics;
}
