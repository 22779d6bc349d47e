import { nth } from "../../base/collections";
import { plural, quote } from "../../base/text/words";
import type { DependencyChange } from "../../protocol/preview";
import { type Analysis, reanalyze, requirePlan } from "../analysis";
import { addDependency, removeDependency, statesOrder } from "../insight/dependencyEdits";
import { whyAfter } from "../insight/why";
import { requireTask } from "../output/explanation";
import type { Fix } from "../rules/rule";
import { type Dependency, dependency } from "../schedule/dependencies";
import { findTask, type Plan } from "../schedule/plan";
import { mayStartBefore } from "../schedule/precedence";
import type { Task } from "../schedule/task";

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
  const harm = harmDone(plan, edited, task, target, change);
  if (harm) return { refusal: `That edit ${harm}, so it was not made. Change the text by hand.` };
  const [before, after] = [plan.top.waves.length, edited.top.waves.length];
  const effect = before === after ? "" : ` The plan takes ${plural(after, "wave")} instead of ${before}.`;
  return {
    title: describe(edited, change) + effect + aboutSpelledOut(plan, edited, answer.spelledOut),
    edits: answer.edits,
  };
}

/** People word dependencies in many ways, and one line may speak for several tasks. So the result is checked. */
function harmDone(
  plan: Plan,
  edited: Plan,
  task: Task,
  target: Task,
  { action }: DependencyChange,
): string | undefined {
  if (edited.tasks.length !== plan.tasks.length) return "would change which tasks there are";
  const twinOf = ({ index }: Task): Task => nth(edited.tasks, index);
  const isWritten = twinOf(task).dependsOn.some(({ targets }) => targets.includes(twinOf(target)));
  if (isWritten !== (action === "add")) return "would have no effect on the way this task words its dependencies";
  const isMeant = (each: Dependency): boolean => action === "remove" && each.task === task && each.target === target;
  const lost = plan.tasks
    .flatMap((each) => plan.graph.prerequisitesOf(each))
    .find((each) => !isMeant(each) && mayStartBefore(edited, twinOf(each.task), twinOf(each.target)));
  return lost && `would also stop ${quote(lost.task.id)} from waiting for ${quote(lost.target.id)}`;
}

function aboutSpelledOut(plan: Plan, edited: Plan, spelledOut: readonly Task[] = []): string {
  const kept =
    spelledOut.length > 0
      ? ` Written dependencies replace the order of this file, so what ${plural(spelledOut.length, "task")} waited for is now written too.`
      : "";
  const isSettled = plan.options.parallel && !statesOrder(plan) && statesOrder(edited);
  return kept + (isSettled ? " The plan now has this order without Parallel as well." : "");
}

function describe(edited: Plan, change: DependencyChange): string {
  const [waiter, awaited] = [quote(change.task), quote(change.dependency)];
  if (change.action === "add") return `${waiter} now waits for ${awaited}.`;
  const [task, target] = [findTask(edited, change.task), findTask(edited, change.dependency)];
  const lifted = task && target && dependency(task, target);
  const path = lifted ? edited.graph.path(lifted.from, lifted.to) : undefined;
  const [first] = path ?? [];
  if (!path || !first) return `${waiter} no longer waits for ${awaited}.`;
  const still = `The dependency is gone, but ${waiter} still waits for ${awaited}`;
  if (first.reference)
    return `${still}, because ${first.task === task ? "it" : quote(first.task.id)} depends on ${quote(first.target.id)}.`;
  const through = first.target === target ? "" : ` through ${quote(first.target.id)}`;
  return `${still}${through}. ${whyAfter(first.task, first.target)}`;
}
