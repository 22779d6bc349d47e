import { type Analysis, type CheckedPlan, planAt } from "../analysis";
import type { Plan } from "../schedule/plan";
import type { Reference, Task } from "../schedule/task";
import { idSpan } from "../rules/rule";
import { contains, type Span } from "../../base/text/span";

/** A place that stands for a task: its id, or a reference to it. */
export interface IdAt {
  readonly plan: CheckedPlan;
  readonly span: Span;
  /** Several if the id is a duplicate. */
  readonly tasks: readonly [Task, ...Task[]];
}

export const referencesOf = (task: Task): Reference[] => [...task.dependsOn, ...task.relatedTo];

export function writtenIdAt(analysis: Analysis, offset: number): IdAt | undefined {
  const plan = planAt(analysis, offset);
  if (!plan) return undefined;
  for (const task of plan.tasks) {
    const { id } = task.source;
    if (id && contains(id, offset)) return { plan, span: id, tasks: [task] };
    const reference = referencesOf(task).find(({ token }) => contains(token, offset));
    const [target, ...others] = reference?.targets ?? [];
    if (reference && target) return { plan, span: reference.token, tasks: [target, ...others] };
  }
  return undefined;
}

/** A default id is written nowhere, so the task's title stands for it, unless markdown has a link of its own there. */
export function idAt(analysis: Analysis, offset: number): IdAt | undefined {
  const written = writtenIdAt(analysis, offset);
  const plan = planAt(analysis, offset);
  if (written || !plan) return written;
  const task = plan.tasks.find(({ source }) => !source.id && contains(source.head, offset));
  if (!task) return undefined;
  const { head } = task.source;
  return /\][([]/.test(analysis.text.slice(head.start, head.end)) ? undefined : { plan, span: head, tasks: [task] };
}

export interface Occurrence {
  readonly span: Span;
  readonly isDefinition: boolean;
}

/** In the order of the text. */
export function occurrencesOf(plan: Plan, tasks: readonly Task[]): Occurrence[] {
  const wanted = new Set(tasks);
  const references = plan.tasks.flatMap(referencesOf).filter(({ targets }) => targets.some((task) => wanted.has(task)));
  return [
    ...tasks.map((task) => ({ span: idSpan(task), isDefinition: true })),
    ...references.map(({ token }) => ({ span: token, isDefinition: false })),
  ].sort((a, b) => a.span.start - b.span.start);
}
