import { plural, printable, quote, series } from "../base/text/words";
import { findTask, type Plan } from "../planner/schedule/plan";
import { hasUnclearScope } from "../planner/schedule/scope";
import type { Task } from "../planner/schedule/task";
import { type EditRules, straysAmong } from "./editRules";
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

/** Judges changes as `finish` would. `taskFile` is for work outside a run, whose own copy of the list is the plan. */
export function verify(
  plan: Plan,
  task: Task,
  changes: readonly Change[],
  rules: EditRules,
  taskFile?: ChangedTaskFile,
): ScopeReport {
  const paths = changes.map(({ path }) => path).filter((path) => path !== taskFile?.path);
  const straysUnder = (each: EditRules) =>
    new Map(straysAmong(each, plan.files, paths).map((stray) => [stray.path, stray]));
  const found = straysUnder(rules);
  const warnings: string[] = [];

  // Workers tick their tasks off in the task file. What they may not do there is give themselves more files.
  const [before, asCommitted] = [taskFile?.before, taskFile?.committed].map((version) => {
    const twin = version && findTask(version, task.id);
    if (!twin) return undefined;
    const { grants, excluded, isEnforced, shared } = editRulesOf(version, twin);
    return straysUnder({ ...rules, grants, excluded, isEnforced, shared });
  });
  const newlyAllowed: string[] = [];
  for (const path of before?.keys() ?? []) {
    if (found.has(path)) continue;
    if (asCommitted && !asCommitted.has(path)) found.set(path, { path, heldBy: [], text: WIDENED });
    else newlyAllowed.push(quote(path));
  }
  if (newlyAllowed.length > 0)
    warnings.push(`Only an uncommitted edit of the task file puts ${series(newlyAllowed)} in scope.`);

  const unlisted = [...straysUnder({ ...rules, isEnforced: true }).keys()].filter((path) => !found.has(path));
  if (unlisted.length > 0)
    warnings.push(
      `${whyNotEnforced(task, rules)}, so it may change any file that is not protected and that no running task holds, such as ${series(unlisted.map(quote))}.`,
    );
  const strays = changes.flatMap((change) => {
    const stray = found.get(change.path);
    return stray ? { ...change, heldBy: stray.heldBy, text: stray.text } : [];
  });
  const allowed = changes.filter(({ path }) => !found.has(path));
  return { task: task.id, ok: strays.length === 0, allowed, strays, warnings };
}

const WIDENED = "It is in scope only because a commit since the base widened the scope. Make that edit on the base.";

function whyNotEnforced(task: Task, { grants }: EditRules): string {
  const name = quote(task.id);
  if (grants.length === 0) return `${name} has no scope`;
  if (hasUnclearScope(task)) return `Part of the scope of ${name} was not understood`;
  return `The scope of ${name} is only the paths that its text names`;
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
