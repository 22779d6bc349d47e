import { isExclusion } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import { hasScope } from "../schedule/scope";
import { type Task, withSubtasks } from "../schedule/task";
import { withAncestors } from "./progress";

export interface OwnScope {
  readonly included: readonly string[];
  /** Without their `!`. */
  readonly excluded: readonly string[];
}

/** The entries that a task has itself, and did not take from its subtasks. */
export function ownScope({ scope }: Task): OwnScope {
  const paths = scope.entries.filter(({ inherited }) => !inherited).map(({ path }) => path);
  return {
    included: paths.filter((path) => !isExclusion(path)),
    excluded: paths.filter(isExclusion).map((path) => path.slice(1)),
  };
}

/**
 * The tasks whose own scopes a task may work in: itself and its subtasks. A subtask without a scope has its
 * orchestrator to itself, and so that scope too. None if no scope says where the task belongs.
 */
export function grantorsOf(task: Task): Task[] {
  const scoped = withAncestors(task).find((each) => withSubtasks(each).some(hasScope));
  return scoped ? withSubtasks(scoped).filter((each) => ownScope(each).included.length > 0) : [];
}

/** The tasks that the plan runs beside this one: those of its wave, and of each of its orchestrators' waves. */
export const neighboursOf = ({ top, inner, placements }: Plan, task: Task): Task[] =>
  withAncestors(task).flatMap((each) => {
    const level = each.parent ? inner.get(each.parent) : top;
    const wave = level?.waves[placements.get(each)?.wave ?? -1] ?? [];
    return wave.map((placement) => placement.task).filter((other) => other !== each);
  });
