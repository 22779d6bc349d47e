import { type Advice, advise, describeAdvice } from "../insight/advice";
import { criticalPath, summarize } from "../insight/summary";
import type { Summary } from "../../protocol/preview";
import { unlockedTasks, waitsForTasks, type Why, why } from "../insight/why";
import { findTask, type Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { Refusal } from "../../base/refusal";
import { normalizeId } from "../formats/model";
import { nearest } from "../../base/text/nearest";
import { plural, quote } from "../../base/text/words";

export interface TaskExplanation {
  id: string;
  title: string;
  /** The orchestrator in whose waves `wave` counts. */
  parent?: string;
  /** From 1, or null if it is not scheduled. */
  wave: number | null;
  reason: { kind: Why["kind"]; text: string; task?: string; entry?: string; otherEntry?: string };
  waitsFor: string[];
  unlocks: string[];
}

export interface Explanation {
  summary: Summary;
  criticalPath: string[];
  /** Every task, or the one that was asked about. */
  tasks: TaskExplanation[];
  advice: { kind: Advice["kind"]; task?: string; text: string; before: number; after: number }[];
}

/** The task with this id, or a refusal that offers the nearest. */
export function requireTask(plan: Plan, id: string): Task {
  const task = findTask(plan, normalizeId(id));
  if (task) return task;
  const [guess] = [...plan.ids.endingIn(id), ...nearest(normalizeId(id), plan.ids.ids)];
  throw new Refusal(`No task has the id ${quote(id)}.${guess ? ` Did you mean ${quote(guess)}?` : ""}`);
}

export function explain(plan: Plan, id?: string): Explanation {
  const only = id === undefined ? undefined : requireTask(plan, id);
  if (!only) plan.graph.enforceEdgeLimit();
  const involved = only && [only, why(plan, only).other];
  return {
    summary: summarize(plan),
    criticalPath: criticalPath(plan).map(({ task }) => task.id),
    tasks: (only ? [only] : plan.tasks).map((task) => explainTask(plan, task)),
    advice: advise(plan)
      .filter(({ task }) => !involved || !task || involved.includes(task))
      .map((advice) => ({
        kind: advice.kind,
        task: advice.task?.id,
        text: describeAdvice(advice),
        before: advice.before,
        after: advice.after,
      })),
  };
}

function explainTask(plan: Plan, task: Task): TaskExplanation {
  const { kind, sentence, other, ours, theirs } = why(plan, task);
  const placement = plan.placements.get(task);
  return {
    id: task.id,
    title: task.title,
    parent: task.parent?.id,
    wave: placement ? placement.wave + 1 : null,
    reason: { kind, text: sentence, task: other?.id, entry: ours, otherEntry: theirs },
    waitsFor: waitsForTasks(plan, task).map(({ id }) => id),
    unlocks: unlockedTasks(plan, task).map(({ id }) => id),
  };
}

export function describeSummary({
  tasks,
  scheduled,
  waves,
  widestWave,
  dependencyWaves,
  fewestPossible,
}: Summary): string {
  const count = scheduled === tasks ? plural(tasks, "task") : `${scheduled} of ${plural(tasks, "task")}`;
  if (waves === 0) return `${count} scheduled.`;
  const floor = dependencyWaves < waves ? ` The dependencies alone would allow ${dependencyWaves}.` : "";
  return `${count} in ${plural(waves, "wave")}${fewestPossible ? ", the fewest possible" : ""}; the widest has ${widestWave}.${floor}`;
}

export function explanationText({ summary, criticalPath, tasks, advice }: Explanation, aboutOneTask: boolean): string {
  const place = ({ wave, parent }: TaskExplanation): string =>
    wave === null ? "not scheduled" : `wave ${wave}${parent ? ` of ${parent}` : ""}`;
  const links = (label: string, ids: readonly string[]): string[] =>
    aboutOneTask && ids.length > 0 ? [`  ${label}: ${ids.join(", ")}`] : [];
  const sections = [
    [describeSummary(summary), ...(criticalPath.length > 1 ? [`Critical path: ${criticalPath.join(" → ")}`] : [])],
    tasks.flatMap((task) => [
      `${task.id} (${place(task)}): ${task.reason.text}`,
      ...links("Waits for", task.waitsFor),
      ...links("Unlocks", task.unlocks),
    ]),
    advice.length > 0 ? ["To shorten the plan:", ...advice.map(({ text }) => `- ${text}`)] : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
