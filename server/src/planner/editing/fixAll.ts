import { type Analysis, reanalyze } from "../analysis";
import { toOrchPlan } from "../output/orchPlan";
import { type Task, withSubtasks } from "../schedule/task";
import type { Edit } from "../../base/text/edit";

/** A round makes at most one fix in each task. */
const MOST_ROUNDS = 25;

/**
 * Applies every fix that needs no choice. Nobody reviews these edits, so each round is planned again, and a fix that
 * would change the plan (which takes a badly broken list) is left to the person.
 */
export function fixAll(original: Analysis): { analysis: Analysis; fixed: number } {
  let meaning: string | undefined;
  let analysis = original;
  let fixed = 0;
  const tryFixes = (fixes: readonly (readonly Edit[])[]): boolean => {
    const next = reanalyze(analysis, fixes.flat());
    if (meaningOf(next) !== (meaning ??= meaningOf(original))) return false;
    analysis = next;
    fixed += fixes.length;
    return true;
  };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixes = independentFixes(analysis);
    if (fixes.length === 0) break;
    if (!tryFixes(fixes) && !fixes.slice(0, MOST_ROUNDS).some((fix) => tryFixes([fix]))) break;
  }
  return { analysis, fixed };
}

const meaningOf = ({ plans }: Analysis): string =>
  JSON.stringify(plans.map((plan) => toOrchPlan({ ...plan, findings: [] }, { locator: "", createdAt: new Date(0) })));

/** Two fixes in one task could each assume the text that the other changes, and so could those of its orchestrator. */
function independentFixes({ plans }: Analysis): (readonly Edit[])[] {
  const claimed = new Set<Task>();
  return plans.flatMap((plan) =>
    plan.findings.flatMap(({ task, fixes, fixesSafely }) => {
      if (!task || !fixesSafely || claimed.has(task)) return [];
      const fix = fixes?.()[0];
      if (!fix) return [];
      for (const inner of withSubtasks(task)) claimed.add(inner);
      for (let outer = task.parent; outer; outer = outer.parent) claimed.add(outer);
      return [fix.edits];
    }),
  );
}
