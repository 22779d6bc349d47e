import { type Analysis, analyze } from "../analysis";
import { type Task, withSubtasks } from "../plan/task";
import { applyEdits, type Edit } from "../text/edit";

/** A round makes one fix in each task. */
const MOST_ROUNDS = 25;

/** Applies every fix that needs no choice and keeps the plan's meaning. */
export function fixAll(original: Analysis): { analysis: Analysis; fixed: number } {
  let analysis = original;
  let fixed = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixes = independentFixes(analysis);
    if (fixes.length === 0) break;
    fixed += fixes.length;
    analysis = analyze(applyEdits(analysis.text, fixes.flat()), analysis.options);
  }
  return { analysis, fixed };
}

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
