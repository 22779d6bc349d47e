// The changes by which a plan's own files record that tasks are finished.
import { appendTo } from "../base/collections";
import { applyEdits, type Edit } from "../base/text/edit";
import { contains, touches } from "../base/text/span";
import { quote as shellWords } from "shell-quote";
import type { Analysis } from "../planner/analysis";
import { tickEveryBox, withoutOpenFences } from "../planner/formats/checklist";
import { type CheckboxItem, checkboxItemsOf } from "../planner/formats/context/checkboxGroups";
import type { FileChange } from "../planner/formats/format";
import { scanLines } from "../planner/formats/markdownLines";
import type { TaskList } from "../planner/formats/taskList";
import { doneMarkOf, recordOf } from "../planner/formats/records";
import { formatOf } from "../planner/formats/registry";
import type { SourceFile } from "../planner/formats/sourceMap";
import { noWorkspace, withoutRefusals } from "../planner/formats/workspace";
import type { Plan } from "../planner/schedule/plan";
import type { Task } from "../planner/schedule/task";
import { partsOf } from "./scopes";

/** Without `skip_done`, the boxes of a `$select` list mean nothing. */
export const takesTicks = (list: TaskList): boolean =>
  !formatOf(list).closingCommand && (!list.syntax || list.directives.skipDone === true);

/** The command that finishes tasks in a tool whose file OrchPlan must not write. */
export function closingCommandOf(
  list: TaskList,
  sources: Analysis["sources"],
  tasks: readonly Task[],
): string | undefined {
  const { closingCommand } = formatOf(list);
  if (!closingCommand || tasks.length === 0) return undefined;
  // Ids are compared in lower case, but the tool wants its own spelling.
  const ids = tasks.map(({ id, source }) => (source.id ? sources.text.slice(source.id.start, source.id.end) : id));
  return shellWords([...closingCommand, ...ids]);
}

/** A task is known by its id and title. Where the list was renumbered or reworded, one of them has to do. */
export function taskLike(plan: Plan, { id, title }: Pick<Task, "id" | "title">): Task | undefined {
  const titled = plan.tasks.filter((task) => task.title === title);
  const byId = (tasks: readonly Task[]): Task | undefined => tasks.find((task) => task.id === id);
  return byId(titled) ?? (titled.length === 1 ? titled[0] : byId(plan.tasks.filter(({ source }) => source.id)));
}

export interface TickedTask {
  readonly task: Task;
  /** Its agent's report, for a format whose tick is a summary. */
  readonly report?: string;
}

/** The new text of each file once the tasks are ticked, and with them every parent that they complete. */
export function ticksOf(analysis: Analysis, plan: Plan, ticked: readonly TickedTask[], now: Date): FileChange[] {
  return takesTicks(plan.list) ? ticksInAnyList(analysis, plan, ticked, now) : [];
}

export function ticksInAnyList(analysis: Analysis, plan: Plan, ticked: readonly TickedTask[], now: Date): FileChange[] {
  const { list } = plan;
  const reports = new Map(ticked.map(({ task, report }) => [task, report]));
  const workspace = withoutRefusals(analysis.options.workspace ?? noWorkspace);
  const { traits, markUpdated } = formatOf(list);
  const edits = new Map<SourceFile, Edit[]>();
  const changes: FileChange[] = [];
  for (const task of withCompletedParents(plan, [...reports.keys()])) {
    const record = recordOf(analysis, task.source);
    const { file, span } = record;
    const change = doneMarkOf(list, record, workspace);
    const report = reports.get(task);
    if (!("path" in change)) {
      const steps = traits.nestsBoxes ? tickEveryBox(file.text, span) : [];
      const further = steps.filter((step) => !change.some((edit) => touches(edit, step)));
      for (const edit of [...change, ...further]) appendTo(edits, file, edit);
    } else if (report && workspace.read(change.path) === undefined)
      changes.push({ ...change, text: `${change.text}\n${report}\n` });
    else changes.push(change);
  }
  for (const [{ path, text }, own] of edits)
    changes.push({
      path,
      text: applyEdits(text, traits.nestsBoxes ? [...own, ...ticksOfGroups(text, plan, own)] : own),
    });
  return changes.map(({ path, text }) => ({ path, text: applyEdits(text, markUpdated?.(text, now) ?? []) }));
}

function withCompletedParents(plan: Plan, tasks: readonly Task[]): Set<Task> {
  const finished = new Set(tasks.filter(({ done }) => !done));
  for (const task of plan.tasks.toReversed()) {
    const parts = partsOf(task);
    const isCompleted =
      parts.some((part) => finished.has(part)) && parts.every((part) => part.done || finished.has(part));
    if (isCompleted && task.source.state !== "done") finished.add(task);
  }
  return finished;
}

/** For the checkboxes that are no tasks, but hold some. */
function ticksOfGroups(text: string, { tasks }: Plan, ticks: readonly Edit[]): Edit[] {
  const items = checkboxItemsOf(withoutOpenFences(scanLines(text)));
  const ticked = new Set(items.filter(({ line }) => ticks.some((tick) => touches(tick, line))));
  const isTask = ({ line }: CheckboxItem): boolean => tasks.some(({ source }) => contains(line, source.span.start));
  const holders = new Set([...ticked].flatMap((item) => item.groups));
  const groups = new Set([...holders].filter((group) => !ticked.has(group) && !isTask(group)));
  const isOpen = (item: CheckboxItem): boolean =>
    !groups.has(item) && ![item, ...item.groups].some((each) => ticked.has(each) || each.box.done);
  const unfinished = new Set(items.filter(isOpen).flatMap((item) => item.groups));
  return [...groups].filter((group) => !unfinished.has(group)).flatMap(({ line }) => tickEveryBox(text, line));
}
