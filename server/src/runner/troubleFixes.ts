// The edits to a plan that answer a stray, a claim or a conflict.
import { unique } from "../base/collections";
import type { Edit } from "../base/text/edit";
import { plural, quote } from "../base/text/words";
import { addDirective } from "../planner/formats/directiveEdit";
import { addDependency } from "../planner/insight/dependencyEdits";
import type { Fix } from "../planner/rules/rule";
import type { Plan } from "../planner/schedule/plan";
import type { Task } from "../planner/schedule/task";
import { strayFinder } from "./editRules";
import { editRulesOf, grantorsOf, ownScope } from "./scopes";

/** Gives a test of whether the plan, as it reads now, grants a path to the task. `added` is tried as part of its scope. */
export function isAllowed(
  plan: Plan,
  task: Task,
  planFiles: readonly string[],
  added: readonly string[] = [],
): (path: string) => boolean {
  const rules = editRulesOf(plan, task);
  const grants = [...rules.grants, { included: added, excluded: [] }];
  const strayAt = strayFinder({ ...rules, grants, planFiles, isEnforced: true, others: [] }, plan.files);
  return (path) => strayAt(path) === undefined;
}

export function dependencyFix(plan: Plan, task: Task, target: Task): Fix[] {
  const change = addDependency(plan, task, target);
  return "edits" in change ? [{ title: `Make ${quote(task.id)} depend on ${quote(target.id)}`, ...change }] : [];
}

interface Strays {
  readonly paths: readonly string[];
  readonly holders: readonly Task[];
  /** All that the task has changed. */
  readonly changed: readonly string[];
}

type OutsideScope = Pick<Strays, "paths" | "changed">;

const filesText = (paths: readonly string[]): string =>
  paths.length > 1 ? plural(paths.length, "file") : quote(paths.join());

export function scopeFix(plan: Plan, task: Task, outside: OutsideScope): Fix[] {
  const edits = widenScope(plan, task, outside);
  return edits.length > 0
    ? [{ title: `Add ${filesText(outside.paths)} to the scope of ${quote(task.id)}`, edits }]
    : [];
}

export function strayFixes(plan: Plan, task: Task, strays: Strays): Fix[] {
  const { syntax } = plan.list;
  const { paths, holders } = strays;
  const orders = holders.flatMap((holder) => dependencyFix(plan, task, holder).map((fix) => ({ ...fix, holder })));
  if (!syntax) return orders.map(({ title, edits }) => ({ title, edits }));
  const files = filesText(paths);
  const widening = widenScope(plan, task, strays);
  const entries = paths.map((path) => syntax.editor.style.entry(path, "`"));
  const fixes = [
    ...scopeFix(plan, task, strays),
    { title: `Share ${files} with every task`, edits: addDirective(syntax, `shared: [${entries.join(", ")}]`) },
    // The order alone would not let the change land.
    ...orders.map(({ holder, edits }) => ({
      title: `Add ${files} to the scope, and depend on ${quote(holder.id)}`,
      edits: widening.length > 0 ? [...widening, ...edits] : [],
    })),
  ];
  return fixes.filter(({ edits }) => edits.length > 0);
}

function widenScope(plan: Plan, task: Task, { paths, changed }: OutsideScope): Edit[] {
  // An exclusion beats any entry.
  if (!paths.every(isAllowed(plan, task, [], paths))) return [];
  // A subtask that works in its orchestrator's scope would lose that by getting one of its own.
  const [owner = task] = grantorsOf(task);
  const isGranted = isAllowed(plan, task, []);
  // A guessed scope is enforced once it is written, so it must then cover all the work so far.
  const entries =
    owner.scope.origin === "text"
      ? unique([...ownScope(owner).included, ...changed.filter((path) => !isGranted(path))])
      : paths;
  return plan.list.syntax?.editor.addEntries(owner.source, "scope", entries) ?? [];
}
