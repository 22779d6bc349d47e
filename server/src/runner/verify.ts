import { Refusal } from "../base/refusal";
import { plural, printable, quote, series } from "../base/text/words";
import { findTask, type Plan } from "../planner/schedule/plan";
import { hasUnclearScope } from "../planner/schedule/scope";
import type { Task } from "../planner/schedule/task";
import { type EditRules, strayFinder } from "./editRules";
import type { Change } from "./facts";
import { editRulesOf } from "./scopes";

export interface Stray extends Change {
  /** The other unfinished tasks that have it in their scope. */
  heldBy: string[];
  text: string;
}

export interface ScopeReport {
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

/** Outside a run, where the worker's own copy of the list is the plan. */
export function verify(plan: Plan, task: Task, changes: readonly Change[], taskFile?: ChangedTaskFile): ScopeReport {
  const strayAt = strictStrayFinder(plan, task);
  if (!strayAt) throw new Refusal(`${quote(task.id)} has no scope to compare its changes with. Give it one.`);
  const [strayBefore, strayAsCommitted] = [taskFile?.before, taskFile?.committed].map((version) => {
    const twin = version && findTask(version, task.id);
    return twin && strictStrayFinder(version, twin);
  });

  const newlyAllowed: string[] = [];
  const report = reportOn(task, changes, (path) => {
    // Workers tick their tasks off in the task file. What they may not do there is give themselves more files.
    if (path === taskFile?.path) return undefined;
    const stray = strayAt(path);
    if (stray || !strayBefore?.(path)) return stray;
    if (strayAsCommitted && !strayAsCommitted(path)) {
      const text = "It is in scope only because a commit since the base widened the scope. Make that edit on the base.";
      return { heldBy: [], text };
    }
    newlyAllowed.push(quote(path));
    return undefined;
  });
  if (newlyAllowed.length > 0)
    report.warnings.push(`Only an uncommitted edit of the task file puts ${series(newlyAllowed)} in scope.`);
  if (!report.ok && task.scope.origin === "text")
    report.warnings.push(`The scope of ${quote(task.id)} is only the paths that its text names.`);
  if (!report.ok && hasUnclearScope(task))
    report.warnings.push(`Part of the scope of ${quote(task.id)} was not understood, and is taken as it is written.`);
  return report;
}

/** In a run, by the rules that `finish` applies. */
export const verifyInRun = (plan: Plan, task: Task, changes: readonly Change[], rules: EditRules): ScopeReport =>
  reportOn(task, changes, strayFinder(rules, plan.files));

type StrayFinder = (path: string) => Pick<Stray, "heldBy" | "text"> | undefined;

function reportOn(task: Task, changes: readonly Change[], strayAt: StrayFinder): ScopeReport {
  const [allowed, strays]: [Change[], Stray[]] = [[], []];
  for (const change of changes) {
    const stray = strayAt(change.path);
    if (stray) strays.push({ ...change, heldBy: stray.heldBy, text: stray.text });
    else allowed.push(change);
  }
  return { task: task.id, ok: strays.length === 0, allowed, strays, warnings: [] };
}

function strictStrayFinder(plan: Plan, task: Task): StrayFinder | undefined {
  const rules = editRulesOf(plan, task);
  return rules.grants.length > 0 ? strayFinder({ ...rules, isEnforced: true }, plan.files) : undefined;
}

export function scopeReportText({ task, allowed, strays }: ScopeReport): string {
  const total = plural(allowed.length + strays.length, "changed file");
  if (strays.length === 0) return `${task}: ${total}${allowed.length > 0 ? ", none outside its scope" : ""}.`;
  const how = ({ change, renamedFrom, renamedTo }: Change): string =>
    renamedFrom ? `renamed from ${renamedFrom}` : renamedTo ? `renamed to ${renamedTo}` : change;
  return [
    `${task}: ${total}, ${strays.length} outside its scope:`,
    ...strays.map((stray) => printable(`  ${stray.path} (${how(stray)}): ${stray.text}`)),
  ].join("\n");
}
