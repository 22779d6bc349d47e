import type { CheckOptions, PlanOptions } from "./hosts/library/types";
import { openPlan } from "./hosts/node/loader";
import { checkDocument, orchPlanOf } from "./hosts/node/operations";
import type { Diagnostic } from "./protocol/diagnostic";
import type { OrchPlan } from "./protocol/orchPlan";

export type { CheckOptions, PlanOptions } from "./hosts/library/types";
export type { Diagnostic } from "./protocol/diagnostic";
export type { OrchPlan, PlannedTask, UnscheduledTask, Wave } from "./protocol/orchPlan";

/**
 * Schedules a task list, as `orchplan plan --format json` does. A faulty list still gives a plan.
 * @throws An error whose `name` is `"Refusal"` if there is no such list, or the document is past a limit or is broken JSON or YAML.
 */
export function plan(text: string, options: PlanOptions = {}): OrchPlan {
  return orchPlanOf(openPlan({ ...options, text: requireString(text) }));
}

/** The faults of every list in a document, as `orchplan check --format json` gives them. None if it has no list. */
export function check(text: string, options: CheckOptions = {}): Diagnostic[] {
  return checkDocument({ ...options, text: requireString(text) }).diagnostics;
}

/** The caller may be plain JavaScript, and pass anything. */
function requireString(text: unknown): string {
  if (typeof text !== "string") throw new TypeError("The document must be given as a string.");
  return text;
}
