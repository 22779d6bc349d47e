import { plural, quote } from "../../base/text/words";
import type { DependencyChange } from "../../protocol/preview";
import { type Analysis, reanalyze, requirePlan } from "../analysis";
import { addDependency, removeDependency } from "../insight/dependencyEdits";
import { requireTask } from "../output/explanation";
import type { Fix } from "../rules/rule";
import { dependency } from "../schedule/dependencies";
import { findTask, type Plan } from "../schedule/plan";

/** The edits for a change to list `number`. Their title says what they really do, found by planning their result. */
export function dependencyOffer(
  analysis: Analysis,
  number: number | undefined,
  change: DependencyChange,
): Fix | { refusal: string } {
  const plan = requirePlan(analysis, number);
  const [task, target] = [requireTask(plan, change.task), requireTask(plan, change.dependency)];
  const answer = (change.action === "add" ? addDependency : removeDependency)(plan, task, target);
  // A cycle is spelt out against the direction of the graph's arrows.
  if ("refusal" in answer) return { refusal: answer.refusal.replace(/ → .*/s, '$& Each arrow reads "waits for".') };

  const edited = requirePlan(reanalyze(analysis, answer.edits), number);
  const [before, after] = [plan.top.waves.length, edited.top.waves.length];
  const effect = before === after ? "" : ` The plan takes ${plural(after, "wave")} instead of ${before}.`;
  return { title: describe(edited, change) + effect, edits: answer.edits };
}

function describe(edited: Plan, change: DependencyChange): string {
  const [waiter, awaited] = [quote(change.task), quote(change.dependency)];
  if (change.action === "add") return `${waiter} now waits for ${awaited}.`;
  const [task, target] = [findTask(edited, change.task), findTask(edited, change.dependency)];
  const lifted = task && target && dependency(task, target);
  const path = lifted ? edited.graph.path(lifted.from, lifted.to) : undefined;
  const [first] = path ?? [];
  if (!path || !first) return `${waiter} no longer waits for ${awaited}.`;
  const cause = !first.reference
    ? "the order of the file puts it later"
    : `${first.task === task ? "it" : quote(first.task.id)} depends on ${quote(first.target.id)}`;
  return `The dependency is gone, but ${waiter} still waits for ${awaited}, because ${cause}.`;
}
