import { groupBy } from "../base/collections";
import { Refusal } from "../base/refusal";
import { printable, quote } from "../base/text/words";
import type { Why } from "../planner/insight/why";
import { requireTask, type TaskExplanation } from "../planner/output/explanation";
import { type Plan, replan } from "../planner/schedule/plan";
import { holdsLocks, type StateOverride } from "../planner/schedule/state";
import { type Task, withSubtasks } from "../planner/schedule/task";
import { HeldLocks } from "./heldLocks";
import { readiness } from "./readiness";

export interface NextTask {
  id: string;
  title: string;
  agent: Task["agent"];
  /** The running orchestrator that it belongs to. */
  parent?: string;
}

export interface Next {
  /** They can all start now, beside each other and beside those that run. Best first. */
  ready: NextTask[];
  running: string[];
  waiting: (NextTask & { reason: TaskExplanation["reason"] })[];
  /** Every task is finished. */
  finished: boolean;
  warnings: string[];
}

/** What can start now: the first wave of the plan as it stands once `done` are finished and `running` have begun. */
export function next(given: Plan, done: readonly string[] = [], running: readonly string[] = []): Next {
  const plan = withProgress(given, done, running);
  const unmet = readiness(plan);
  const result: Next = { ready: [], running: [], waiting: [], finished: false, warnings: [] };
  const unfinished = plan.tasks.filter((task) => !task.done);
  const levels = groupBy(unfinished, ({ parent }) => parent);

  const fill = (parent: Task | undefined, outside: readonly Task[]): void => {
    const open = inPlanOrder(plan, levels.get(parent) ?? []);
    const underWay = open.filter(({ state }) => state === "under-way");
    const locks = new HeldLocks(plan, [...outside, ...open]);
    for (const task of outside) locks.take(task);
    for (const task of underWay) {
      const rival = locks.conflictOf(task)?.other;
      if (rival && rival.parent === task.parent && rival.state === "under-way")
        result.warnings.push(`${quote(rival.id)} and ${quote(task.id)} are both running, but their scopes overlap.`);
      locks.take(task);
      result.running.push(task.id);
    }
    const parked = open.flatMap((task) => (task.state === "under-way" ? [] : task)).filter(holdsLocks);
    for (const task of parked) locks.take(task);

    let free = plan.cap - underWay.length;
    for (const task of open.filter(({ state }) => state !== "under-way")) {
      const full: Why = { kind: "cap", sentence: `It is ready, but no agent is free: cap is ${plan.cap}.` };
      const obstacle = unmet(task) ?? locks.conflictOf(task) ?? (free > 0 ? undefined : full);
      const described = { id: task.id, title: task.title, agent: task.agent, parent: task.parent?.id };
      if (obstacle) {
        const { kind, sentence, other, ours, theirs } = obstacle;
        const reason = { kind, text: sentence, task: other?.id, entry: ours, otherEntry: theirs };
        result.waiting.push({ ...described, reason });
      } else {
        locks.take(task);
        free--;
        result.ready.push(described);
      }
    }
    for (const task of underWay.filter(({ subtasks }) => subtasks.length > 0))
      fill(task, [...outside, ...parked, ...underWay.filter((other) => other !== task)]);
  };
  fill(undefined, []);
  return { ...result, finished: unfinished.length === 0 };
}

function withProgress(plan: Plan, doneIds: readonly string[], runningIds: readonly string[]): Plan {
  if (doneIds.length + runningIds.length === 0) return plan;
  const byId = new Map(plan.tasks.map((task) => [task.id, task]));
  const find = (id: string): Task => byId.get(id) ?? requireTask(plan, id);
  const done = doneIds.map(find).flatMap(withSubtasks);
  const states = new Map<string, StateOverride>(done.map(({ id }) => [id, { state: "done" }]));
  for (const task of runningIds.map(find)) {
    if (task.done || states.get(task.id)?.state === "done") {
      const where = task.done ? "the file marks it as finished" : "also as done";
      throw new Refusal(`${quote(task.id)} is given as running, but ${where}.`);
    }
    states.set(task.id, { state: "under-way" });
  }
  // `max_tasks` bounds the whole job, so a finished task makes no room for one that was left out.
  const leftOut = plan.tasks.filter((task) => plan.omissions.get(task)?.reason === "max_tasks");
  return replan(plan, { states, pastMaxTasks: new Set(leftOut.map(({ id }) => id)) });
}

function inPlanOrder({ placements }: Plan, tasks: readonly Task[]): Task[] {
  const wave = (task: Task): number => placements.get(task)?.wave ?? tasks.length;
  const rank = (task: Task): number => placements.get(task)?.rank ?? task.index;
  return tasks.toSorted((a, b) => wave(a) - wave(b) || rank(a) - rank(b));
}

export function nextText({ ready, running, waiting, finished }: Next): string {
  if (finished) return "Every task is finished.";
  const name = ({ id, parent }: NextTask): string => `  ${id}${parent ? ` (in ${parent})` : ""}`;
  return [
    ready.length > 0 ? "Start now:" : "Nothing can start now.",
    ...ready.map((task) => `${name(task)}: ${task.title}`),
    ...(running.length > 0 ? [`Running: ${running.join(", ")}`] : []),
    ...(waiting.length > 0 ? ["Waiting:"] : []),
    ...waiting.map((task) => `${name(task)}: ${task.reason.text}`),
  ]
    .map(printable)
    .join("\n");
}
