import { fold } from "../schedule/paths";
import { findTask, type Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { Refusal } from "../../base/refusal";
import { plural, printable, quote, series } from "../../base/text/words";
import { entryMatcher, type Matcher } from "./entryMatcher";
import { withAncestors } from "./progress";
import { grantorsOf, ownScope } from "./scopes";

/** One changed file, relative to the project root. A rename is two: each side has to be in scope. */
export interface Change {
  path: string;
  change: "added" | "modified" | "deleted";
  renamedFrom?: string;
  renamedTo?: string;
}

export interface Stray extends Change {
  /** The other unfinished tasks that have it in their scope. */
  heldBy: string[];
  text: string;
}

export interface Verdict {
  task: string;
  ok: boolean;
  /** The changes that are in scope, and a change to the task file. */
  allowed: Change[];
  strays: Stray[];
  warnings: string[];
}

/** The task file, if it is among the changes. */
export interface ChangedTaskFile {
  readonly path: string;
  /** Its plan where the work began, and at the last commit. */
  readonly before?: Plan;
  readonly committed?: Plan;
}

export function verify(plan: Plan, task: Task, changes: readonly Change[], taskFile?: ChangedTaskFile): Verdict {
  const allows = allowance(plan, task);
  if (!allows) throw new Refusal(`${quote(task.id)} has no scope to compare its changes with. Give it one.`);
  const [allowedBefore, allowedAsCommitted] = [taskFile?.before, taskFile?.committed].map((version) => {
    const twin = version && findTask(version, task.id);
    return twin && allowance(version, twin);
  });
  const holders = plan.tasks
    .filter((other) => other !== task && !other.done)
    .map((other) => ({ other, holds: ownMatcher(plan, other) }));

  const verdict: Verdict = { task: task.id, ok: true, allowed: [], strays: [], warnings: [] };
  const newlyAllowed: string[] = [];
  for (const change of changes) {
    const path = fold(change.path);
    // Workers tick their tasks off in the task file. What they may not do there is give themselves more files.
    const isTaskFile = change.path === taskFile?.path;
    const isNewlyAllowed = !isTaskFile && allows(path) && allowedBefore?.(path) === false;
    if (isNewlyAllowed && allowedAsCommitted?.(path)) {
      const text = "It is in scope only because a commit since the base widened the scope. Make that edit on the base.";
      verdict.strays.push({ ...change, heldBy: [], text });
    } else if (isTaskFile || allows(path)) {
      verdict.allowed.push(change);
      if (isNewlyAllowed) newlyAllowed.push(quote(change.path));
    } else {
      const heldBy = innermost(holders.filter(({ holds }) => holds(path)).map(({ other }) => other));
      const text = heldBy.length > 0 ? `It is held by ${series(heldBy.map(quote))}.` : "No task holds it.";
      verdict.strays.push({ ...change, heldBy, text });
    }
  }
  if (newlyAllowed.length > 0)
    verdict.warnings.push(`Only an uncommitted edit of the task file puts ${series(newlyAllowed)} in scope.`);
  if (verdict.strays.length > 0 && task.scope.origin === "text")
    verdict.warnings.push(`The scope of ${quote(task.id)} is only the paths that its text names.`);
  return { ...verdict, ok: verdict.strays.length === 0 };
}

function allowance(plan: Plan, task: Task): Matcher | undefined {
  const grants = grantorsOf(task).map((grantor) => ownMatcher(plan, grantor));
  const excludes = anyOf(plan, ownScope(task).excluded);
  return grants.length > 0 ? (path) => grants.some((matches) => matches(path)) && !excludes(path) : undefined;
}

function ownMatcher(plan: Plan, task: Task): Matcher {
  const { included, excluded } = ownScope(task);
  const [includes, excludes] = [anyOf(plan, included), anyOf(plan, excluded)];
  return (path) => includes(path) && !excludes(path);
}

function anyOf({ files }: Plan, entries: readonly string[]): Matcher {
  const matchers = entries.map((entry) => entryMatcher(entry, files));
  return (path) => matchers.some((matches) => matches(path));
}

/** A subtask says more than its orchestrator does. */
function innermost(tasks: readonly Task[]): string[] {
  const outer = new Set(tasks.flatMap((task) => withAncestors(task).slice(1)));
  return tasks.filter((task) => !outer.has(task)).map(({ id }) => id);
}

export function verdictText({ task, allowed, strays }: Verdict): string {
  const total = plural(allowed.length + strays.length, "changed file");
  if (strays.length === 0) return `${task}: ${total}${allowed.length > 0 ? ", none outside its scope" : ""}.`;
  const how = ({ change, renamedFrom, renamedTo }: Change): string =>
    renamedFrom ? `renamed from ${renamedFrom}` : renamedTo ? `renamed to ${renamedTo}` : change;
  return [
    `${task}: ${total}, ${strays.length} outside its scope:`,
    ...strays.map((stray) => printable(`  ${stray.path} (${how(stray)}): ${stray.text}`)),
  ].join("\n");
}
