import type { Analysis } from "../analysis";
import { headline } from "../insight/summary";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import type { Span } from "../../base/text/span";
import { shorten } from "../../base/text/words";
import { waveOf } from "./waveOf";

export interface OutlineSymbol {
  readonly kind: "list" | "orchestrator" | "task";
  readonly name: string;
  readonly detail: string;
  /** It holds `head`. */
  readonly span: Span;
  readonly head: Span;
  readonly children: readonly OutlineSymbol[];
}

const LONGEST_NAME = 120;

/** In other tools' files a head may lie outside the text of what it names. */
const covering = (a: Span, b: Span): Span => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) });

export const symbols = ({ plans }: Analysis): OutlineSymbol[] =>
  plans.map((plan) => ({
    kind: "list",
    name: shorten(plan.list.name?.trim() || "Task list", LONGEST_NAME),
    detail: headline(plan),
    span: covering(plan.list.span, plan.list.anchor),
    head: plan.list.anchor,
    children: plan.tasks.filter(({ parent }) => !parent).map((task) => taskSymbol(plan, task)),
  }));

const taskSymbol = (plan: Plan, task: Task): OutlineSymbol => ({
  kind: task.agent === "orchestrator" ? "orchestrator" : "task",
  name: shorten(task.title === task.id ? task.id : `${task.id}: ${task.title}`, LONGEST_NAME),
  detail: waveOf(plan, task),
  span: covering(task.source.span, task.source.head),
  head: task.source.head,
  children: task.subtasks.map((subtask) => taskSymbol(plan, subtask)),
});
