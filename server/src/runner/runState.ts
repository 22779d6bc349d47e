import { quote } from "../base/text/words";
import type { OrphanedWork, RunProgress, RunState, RunTask, RunTaskState } from "../protocol/run";
import type { Task } from "../planner/schedule/task";
import { strayFinder } from "./editRules";
import type { RunFacts } from "./facts";
import type { Next } from "./next";
import { openWorkOf, type RunRecord, type WorkRecord } from "./record";
import { editRulesOf, isWorker, partsOf, type PlanPaths } from "./scopes";
import { isDone, nextWorkers, reasonToWait, type Standing } from "./standing";

export interface RunSubject {
  readonly paths: PlanPaths;
  readonly file: string;
  readonly list: number;
  /** Absent if no run has begun. */
  readonly record?: RunRecord;
}

/** The one answer to "how do things stand?", from the plan, the stored record and what git says. */
export function runStateOf({ paths, file, list, record }: RunSubject, standing: Standing, facts: RunFacts): RunState {
  const upcoming = nextWorkers(standing.plan);
  const states = statesOf(standing, upcoming);
  const tasks = standing.plan.tasks.map((task): RunTask => {
    const state = states.get(task) ?? "waiting";
    const own = standing.records.get(task.id);
    const isUnderWayByFile = state === "running" && isWorker(task) && !own?.work;
    return {
      id: task.id,
      title: task.title,
      parent: task.parent?.id,
      agent: isWorker(task) ? "worker" : "orchestrator",
      state,
      reason: isUnderWayByFile
        ? "The file says that it is under way."
        : state === "waiting" || state === "held"
          ? reasonToWait(upcoming, task)
          : undefined,
      ...workOf(standing, task, paths, facts),
    };
  });

  const idsByKey = new Map([...standing.records].map(([id, { key }]) => [key, id]));
  const conflicts = facts.conflicts
    .filter((conflict) => conflict.tasks.every((key) => idsByKey.has(key)))
    .map(({ tasks: keys, files }) => ({ tasks: keys.map((key) => idsByKey.get(key) ?? key), files }));
  const orphans = (record?.tasks ?? []).flatMap((each): OrphanedWork[] => {
    const work = openWorkOf(each);
    const found = facts.work.get(each.key);
    if (!work || !found?.tip || idsByKey.has(each.key) || isDone(each, facts)) return [];
    return [{ id: each.id, title: each.title, branch: found.branch ?? undefined, worktree: work.worktree }];
  });
  const progress: RunProgress = { waiting: 0, ready: 0, running: 0, failed: 0, held: 0, done: 0, total: 0 };
  for (const { state } of tasks.filter(({ agent }) => agent === "worker")) {
    progress[state]++;
    progress.total++;
  }
  return {
    file,
    list,
    hasRun: record !== undefined,
    base: record?.base,
    startedAt: record?.startedAt,
    runnerPid: facts.runnerPid,
    tasks,
    conflicts,
    orphans,
    progress,
    finished: progress.done === progress.total,
    warnings: [
      ...facts.warnings,
      ...upcoming.warnings,
      ...orphans.map(
        ({ id, title, worktree }) =>
          `The plan no longer has ${quote(id)} (${title}), so its work in ${worktree} cannot land. Put the task back, or merge the work by hand.`,
      ),
      ...[...standing.records.values()].flatMap(({ id, key, work }) =>
        work && record && facts.work.get(key)?.baseWasRewritten ? rewrittenBaseText(id, work, record.base) : [],
      ),
    ],
  };
}

function statesOf({ plan, failures }: Standing, upcoming: Next): Map<Task, RunTaskState> {
  const ready = new Set(upcoming.ready.map(({ id }) => id));
  const states = new Map<Task, RunTaskState>();
  const stateOf = (task: Task): RunTaskState => {
    if (task.state === "done") return "done";
    if (!isWorker(task)) {
      const inner = partsOf(task).map((subtask) => states.get(subtask));
      return (["running", "ready", "failed", "held"] as const).find((state) => inner.includes(state)) ?? "waiting";
    }
    if (task.state === "under-way") return "running";
    if (task.state === "held") return failures.has(task.id) ? "failed" : "held";
    return ready.has(task.id) ? "ready" : "waiting";
  };
  for (const task of plan.tasks.toReversed()) states.set(task, stateOf(task));
  return states;
}

type WorkOfTask = Omit<RunTask, "id" | "title" | "agent" | "state">;

function workOf({ plan, records, failures }: Standing, task: Task, paths: PlanPaths, facts: RunFacts): WorkOfTask {
  const record = records.get(task.id);
  if (!record) return { changed: [], strays: [], strayDetails: [] };
  const found = openWorkOf(record) && facts.work.get(record.key);
  const changed = record.landed?.changed ?? found?.changes.map(({ path }) => path) ?? [];
  const strayAt =
    !task.done && changed.length > 0 ? strayFinder(editRulesOf(plan, task, paths), plan.files) : undefined;
  const strayDetails = changed.flatMap((path) => strayAt?.(path) ?? []);
  return {
    startedAt: record.startedAt,
    endedAt: record.endedAt,
    attempts: record.attempts,
    branch: (found ? found.branch : record.work?.branch) ?? undefined,
    worktree: found?.hasWorktree === false ? undefined : record.work?.worktree,
    since: record.landed?.commit ? `${record.landed.commit}^` : found?.since,
    commit: record.landed?.commit,
    changed,
    strays: strayDetails.map(({ path }) => path),
    strayDetails,
    failure: task.done ? undefined : (failures.get(task.id) ?? record.failure),
    log: facts.logs.get(record.key),
  };
}

export const rewrittenBaseText = (id: string, { startCommit }: WorkRecord, base: string): string =>
  `The history of ${base} was rewritten after ${quote(id)} began, so old commits count as its work. In its worktree, run: git rebase --autostash --onto ${base} ${startCommit.slice(0, 12)}`;

/** What gives a command the status 1. */
export const hasTrouble = ({ tasks, conflicts, orphans }: RunState): boolean =>
  conflicts.length > 0 ||
  orphans.length > 0 ||
  tasks.some(({ state, strays }) => state === "failed" || strays.length > 0);
