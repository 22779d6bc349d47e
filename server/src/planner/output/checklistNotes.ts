import { unique } from "../../base/collections";
import { plural, quote, series } from "../../base/text/words";
import { phaseLabelOf, type SetAside } from "../formats/phased/extent";
import { type Checklist, everyStep } from "../formats/phased/steps";
import { readSelectLists } from "../formats/select";
import type { ProjectFiles } from "../project/projectFiles";
import { resolve } from "../schedule/resolve";
import { hasScope } from "../schedule/scope";
import type { ChecklistItems } from "./checklistItems";

interface Converted {
  readonly checklist: Checklist;
  readonly items: ChecklistItems;
  readonly setAside: readonly SetAside[];
  /** How many items lie outside the selection. */
  readonly unselected: number;
  /** The lines of the new list. */
  readonly list: readonly string[];
  readonly files: ProjectFiles | undefined;
}

/** Notes are shown as plain text. */
export const plainTitle = (title: string): string =>
  title.replace(
    /`([^`]*)`|(\*\*|__|~~)(.+?)\2|\[([^[\]]*)\]\([^()]*\)/g,
    (_all, code?: string, _mark?: string, inner?: string, label?: string) => code ?? plainTitle(inner ?? label ?? ""),
  );

const titlesOf = (some: readonly { title: string }[]): string[] => some.map(({ title }) => title);

const about = (names: readonly string[], note: string): string[] =>
  names.length > 0 ? [`${note}: ${series(unique(names).map((name) => quote(plainTitle(name))))}.`] : [];

/** One sentence for each kind of change that the list does not show by itself. */
export function checklistNotes({
  checklist: { steps, blocks },
  items,
  setAside,
  unselected,
  list,
  files,
}: Converted): string[] {
  const all = everyStep(steps);
  const underWay = all.filter(({ box }) => box && !box.done && box.mark !== "");
  const holders = all.filter(({ mark, children }) => mark && children.length > 0);
  const overruled = holders.flatMap(({ box, children }) => (box?.done ? children : [])).filter(({ box }) => !box?.done);
  const notes = new Set(all.flatMap((step) => step.notes));
  const strays = blocks.filter((block) => notes.has(block));
  const rules = blocks.filter(({ kind }) => kind === "rule").length;
  // The list itself is asked, so that the note cannot disagree with the plan.
  const tasks = readSelectLists(list.join("\n")).flatMap((each) => resolve(each, { files }).tasks);
  const unscoped = tasks.filter((task) => !task.done && task.subtasks.length === 0 && !hasScope(task));
  return [
    ...aboutPhases(items),
    ...about(titlesOf(setAside), "These sections say what is not to be done, so they are no part of the list"),
    ...about(titlesOf(holders), "The checkboxes under these tasks became their subtasks"),
    ...about(titlesOf(overruled), "These tasks are open, but count as finished under a ticked one"),
    ...(strays.length > 0 ? ["Text and code between the items became part of the task or phase above them."] : []),
    ...about(
      strays.flatMap((block) => phaseLabelOf(block)?.title ?? []),
      "These sections have no checkboxes, so they are text and no tasks",
    ),
    ...(rules > 0 ? [`${plural(rules, "horizontal rule")} between the items had to go.`] : []),
    ...about(titlesOf(underWay), "A list knows only ticked and open boxes, so these are open"),
    ...about(items.unknown, "No task has these names, so what depends on them cannot be scheduled"),
    ...about(items.notTasks, "These dependencies name no task, so they stay text and order nothing"),
    ...about(titlesOf(unscoped), "These tasks name no file that exists, so they run alone until they have a scope"),
    ...(unselected > 0 ? [`The list leaves out ${plural(unselected, "item")} outside the selection.`] : []),
  ];
}

function aboutPhases({ phases }: ChecklistItems): string[] {
  const inside = "Inside a phase, only dependencies and scopes order the tasks.";
  if (phases.length > 1) return [`${phases.length} phases run in the order of the file. ${inside}`];
  return phases.some(({ mark }) => !mark) ? [`One phase became an orchestrator. ${inside}`] : [];
}
