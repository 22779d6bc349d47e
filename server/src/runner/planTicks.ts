// The changes by which a plan's own files record that tasks are finished.
import { appendTo } from "../base/collections";
import { applyEdits, type Edit } from "../base/text/edit";
import { touches } from "../base/text/span";
import { quote as shellWords } from "shell-quote";
import type { Analysis } from "../planner/analysis";
import { tickEveryBox, withoutOpenFences } from "../planner/formats/checklist";
import { checkboxItemsOf } from "../planner/formats/context/checkboxGroups";
import type { FileChange } from "../planner/formats/format";
import { scanLines } from "../planner/formats/markdownLines";
import type { TaskList } from "../planner/formats/model";
import { recordOf } from "../planner/formats/records";
import { formatOf } from "../planner/formats/registry";
import type { SourceFile } from "../planner/formats/sourceMap";
import { tickBoxes } from "../planner/formats/ticking";
import { noWorkspace, withoutRefusals } from "../planner/formats/workspace";
import type { Plan } from "../planner/schedule/plan";
import type { Task } from "../planner/schedule/task";
import { partsOf } from "./scopes";

/** The file of beads is only an export of its database. */
const keepsDatabase = ({ kind }: TaskList): boolean => kind === "beads";

/** Without `skip_done`, the boxes of a `$select` list mean nothing. */
export const takesTicks = (list: TaskList): boolean =>
  !keepsDatabase(list) && (!list.syntax || list.directives.skipDone === true);

/** The command that finishes tasks in a tool whose file OrchPlan must not write. */
export function closingCommandOf(
  list: TaskList,
  sources: Analysis["sources"],
  tasks: readonly Task[],
): string | undefined {
  if (!keepsDatabase(list) || tasks.length === 0) return undefined;
  // Ids are compared in lower case, but the tool wants its own spelling.
  const ids = tasks.map(({ id, source }) => (source.id ? sources.text.slice(source.id.start, source.id.end) : id));
  return shellWords(["bd", "close", ...ids]);
}

/** A task is known by its id and title. Where the list was renumbered or reworded, one of them has to do. */
export function taskLike(plan: Plan, { id, title }: Pick<Task, "id" | "title">): Task | undefined {
  const titled = plan.tasks.filter((task) => task.title === title);
  const byId = (tasks: readonly Task[]): Task | undefined => tasks.find((task) => task.id === id);
  return byId(titled) ?? (titled.length === 1 ? titled[0] : byId(plan.tasks.filter(({ source }) => source.id)));
}

/** The new text of each file once `tasks` are ticked, and with them every parent that they complete. */
export function ticksOf(analysis: Analysis, plan: Plan, tasks: readonly Task[]): FileChange[] {
  if (!takesTicks(plan.list)) return [];
  const finished = new Set(tasks.filter(({ done }) => !done));
  for (const task of plan.tasks.toReversed()) {
    const parts = partsOf(task);
    const isCompleted =
      parts.some((part) => finished.has(part)) && parts.every((part) => part.done || finished.has(part));
    if (isCompleted && task.source.state !== "done") finished.add(task);
  }

  const workspace = withoutRefusals(analysis.options.workspace ?? noWorkspace);
  const markDone = formatOf(plan.list).markDone ?? tickBoxes;
  const edits = new Map<SourceFile, Edit[]>();
  const wholeFiles: FileChange[] = [];
  for (const { source } of finished) {
    const { file, span } = recordOf(analysis, source);
    const change = markDone(file, span, workspace);
    if ("path" in change) wholeFiles.push(change);
    else for (const edit of change) appendTo(edits, file, edit);
  }
  const hasGroups = plan.list.kind === "kiro" || plan.list.kind === "openspec";
  const edited = [...edits].map(([{ path, text }, own]) => ({
    path,
    text: applyEdits(text, hasGroups ? [...own, ...ticksOfGroups(text, own)] : own),
  }));
  return [...edited, ...wholeFiles];
}

/** For the checkboxes that are no tasks, but hold some. */
function ticksOfGroups(text: string, ticks: readonly Edit[]): Edit[] {
  const items = checkboxItemsOf(withoutOpenFences(scanLines(text)));
  const ticked = new Set(items.filter(({ line }) => ticks.some((tick) => touches(tick, line))));
  const groups = new Set([...ticked].flatMap((item) => item.groups).filter((group) => !ticked.has(group)));
  // Kiro leaves the steps of a finished task as they are.
  const isOpen = (item: (typeof items)[number]): boolean =>
    !groups.has(item) && ![item, ...item.groups].some((each) => ticked.has(each) || each.box.done);
  const unfinished = new Set(items.filter(isOpen).flatMap((item) => item.groups));
  return [...groups].filter((group) => !unfinished.has(group)).flatMap(({ line }) => tickEveryBox(text, line));
}
