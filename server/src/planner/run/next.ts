import type { Why } from "../insight/why";
import { requireTask, type TaskExplanation } from "../output/explanation";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { quote } from "../../base/text/words";
import { HeldLocks } from "./heldLocks";
import { Progress } from "./progress";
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

/** What can start now. Rivals go in the order of the plan, so finishing whole waves gives the plan's own waves. */
export function next(plan: Plan, done: readonly string[] = [], running: readonly string[] = []): Next {
  const byId = new Map(plan.tasks.map((task) => [task.id, task]));
  const find = (id: string): Task => byId.get(id) ?? requireTask(plan, id);
  const progress = new Progress(plan.tasks, done.map(find), running.map(find));
  const unmet = readiness(plan, progress);
  const result: Next = { ready: [], running: [], waiting: [], finished: false, warnings: [] };

  const fill = (siblings: readonly Task[], outside: readonly Task[]): void => {
    const open = inPlanOrder(plan, siblings).filter((task) => !progress.isFinished(task));
    const underWay = open.filter((task) => progress.isRunning(task));
    const locks = new HeldLocks(plan, [...outside, ...open]);
    for (const task of outside) locks.take(task);
    for (const task of underWay) {
      const rival = locks.conflictOf(task)?.other;
      if (rival && rival.parent === task.parent)
        result.warnings.push(`${quote(rival.id)} and ${quote(task.id)} are both running, but their scopes overlap.`);
      locks.take(task);
      result.running.push(task.id);
    }

    let free = plan.cap - underWay.length;
    for (const task of open.filter((each) => !progress.isRunning(each))) {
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
      fill(task.subtasks, [...outside, ...underWay.filter((other) => other !== task)]);
  };
  fill(
    plan.tasks.filter((task) => !task.parent),
    [],
  );
  return { ...result, finished: result.ready.length + result.running.length + result.waiting.length === 0 };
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
  ].join("\n");
}
