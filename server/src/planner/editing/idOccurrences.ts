import { type Analysis, type CheckedPlan, planAt } from "../analysis";
import { unique } from "../../base/collections";
import type { Plan } from "../schedule/plan";
import type { Reference, Task } from "../schedule/task";
import { idSpan } from "../rules/rule";
import { contains, type Span } from "../../base/text/span";

/** A place that stands for a task: its id, or a reference to it. */
export interface IdAt {
  readonly plan: CheckedPlan;
  readonly span: Span;
  /** Several if the id is a duplicate, or the reference a range. */
  readonly tasks: readonly [Task, ...Task[]];
}

export const referencesOf = (task: Task): Reference[] => [...task.dependsOn, ...task.relatedTo];

/** An id may also come from a task's position, or from the name of its file. */
const hasWrittenId = ({ source: { id } }: Task): boolean => id !== undefined && id.start < id.end;

/** The place that stands for a task when one goes to it. */
export const definitionSpan = (task: Task): Span => (hasWrittenId(task) ? idSpan(task) : task.source.head);

export function writtenIdAt(analysis: Analysis, offset: number): IdAt | undefined {
  const plan = planAt(analysis, offset);
  if (!plan) return undefined;
  for (const task of plan.tasks) {
    const { id } = task.source;
    if (id && hasWrittenId(task) && contains(id, offset)) return { plan, span: id, tasks: [task] };
    // A range such as "1-3" is several references in one place.
    const references = referencesOf(task).filter(({ token }) => contains(token, offset));
    const span = references[0]?.token;
    const here = references.filter(({ token }) => token.start === span?.start);
    const [target, ...others] = unique(here.flatMap(({ targets }) => targets));
    if (span && target) return { plan, span, tasks: [target, ...others] };
  }
  return undefined;
}

/** A default id is written nowhere, so the task's title stands for it, unless markdown has a link of its own there. */
export function idAt(analysis: Analysis, offset: number): IdAt | undefined {
  const written = writtenIdAt(analysis, offset);
  const plan = planAt(analysis, offset);
  if (written || !plan) return written;
  const task = plan.tasks.find((each) => !hasWrittenId(each) && contains(each.source.head, offset));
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
  const places = new Map(references.map(({ token }) => [token.start, token]));
  return [
    ...tasks.map((task) => ({ span: definitionSpan(task), isDefinition: true })),
    ...Array.from(places.values(), (span) => ({ span, isDefinition: false })),
  ].sort((a, b) => a.span.start - b.span.start);
}
