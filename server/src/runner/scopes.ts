import { fold, isExclusion } from "../planner/schedule/paths";
import type { Plan } from "../planner/schedule/plan";
import { hasScope, hasUnclearScope } from "../planner/schedule/scope";
import { holdsLocks } from "../planner/schedule/state";
import { type Task, withAncestors, withSubtasks } from "../planner/schedule/task";
import { type EditRules, type OwnScope, scopeMatcher } from "./editRules";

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

/** An orchestrator has no work of its own, even if the scheduler had to make its subtasks its siblings. */
export const partsOf = (task: Task): readonly Task[] => task.promotedSubtasks ?? task.subtasks;

export const isWorker = (task: Task): boolean => partsOf(task).length === 0;

/** The tasks that do the work of a task: itself, or its innermost subtasks. */
export const workersOf = (task: Task): Task[] => (isWorker(task) ? [task] : partsOf(task).flatMap(workersOf));

/** The files that every task may edit. */
export const sharedFilesOf = ({ options, list }: Plan): string[] => [
  ...(options.shared ?? []),
  ...(list.directives.shared ?? []),
];

/** Someone wrote down where the task belongs, and all of it was understood. */
export function hasWrittenScope(task: Task): boolean {
  const grantors = grantorsOf(task);
  return (
    grantors.length > 0 &&
    !hasUnclearScope(task) &&
    grantors.every((grantor) => grantor.scope.origin === "written" && !hasUnclearScope(grantor))
  );
}

/** How the files of a plan are named from the project root. */
export interface PlanPaths {
  readonly planFiles: readonly string[];
  /** The project root, from the top of its repository. By default the top itself. */
  readonly root?: string;
  /** Converts a path that is in the form of the document's own. */
  fromRoot(path: string): string;
}

/** The other workers that are under way, or have unfinished work in a worktree. */
export function tasksAtWorkBeside({ tasks }: Plan, task: Task): Task[] {
  const own = new Set(workersOf(task));
  return tasks.filter((other) => !own.has(other) && isWorker(other) && holdsLocks(other));
}

/** The unfinished workers whose own scope has the path. */
export const holdersOf = ({ tasks, files }: Plan, path: string): Task[] =>
  tasks.filter((task) => !task.done && isWorker(task) && scopeMatcher(ownScope(task), files)(fold(path)));

/** What a run adds to a task's scope. */
export interface Granted {
  readonly claims: readonly string[];
  readonly strictScope?: boolean;
}

export function editRulesOf(plan: Plan, task: Task, paths?: PlanPaths, granted?: Granted): EditRules {
  const atWork = new Set(tasksAtWorkBeside(plan, task));
  const recordFiles = paths ? (task.source.recordFiles ?? []).map((path) => paths.fromRoot(path)) : [];
  return {
    grants: grantorsOf(task).map(ownScope),
    excluded: ownScope(task).excluded,
    isEnforced: hasWrittenScope(task),
    shared: sharedFilesOf(plan),
    recordFiles,
    planFiles: (paths?.planFiles ?? []).filter((path) => !recordFiles.includes(path)),
    protectedEntries: plan.options.protected ?? [],
    claims: granted?.claims ?? [],
    strictScope: granted?.strictScope ?? false,
    rootDepth: paths?.root?.split("/").filter((name) => name !== "" && name !== ".").length ?? 0,
    others: plan.tasks
      .filter((other) => other !== task && !other.done)
      .map((other) => ({
        ...ownScope(other),
        id: other.id,
        above: withAncestors(other)
          .slice(1)
          .map(({ id }) => id),
        isAtWork: atWork.has(other),
      })),
  };
}
