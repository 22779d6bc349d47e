import { unique } from "../../base/collections";
import { plural, quote, series } from "../../base/text/words";
import type { Analysis } from "../analysis";
import type { Plan } from "../schedule/plan";
import { hasScope } from "../schedule/scope";
import { readScopeEntry } from "../paths/scopeEntry";
import type { Task } from "../schedule/task";

export const MOST_NAMES = 20;
/** Faults that the list has too. */
const CARRIED_OVER = ["unknown_deps", "unclear_scope"];

/** A list reads a path more strictly than prose does. */
const isUnclearInList = ({ scope }: Task): boolean =>
  scope.entries.some(({ path, unclear }) => unclear ?? readScopeEntry(path).unclear);

/** One sentence for each kind of thing that a plan says and its `$select` list does not. */
export function importNotes({ tasks, list }: Plan, { text, plans }: Analysis): string[] {
  const open = tasks.filter(({ done }) => !done);
  const about = (names: readonly string[], note: string): string[] =>
    names.length > 0 ? [`${note}: ${series(names, "and", MOST_NAMES)}.`] : [];
  const idsOf = (some: readonly Task[], test: (task: Task) => unknown): string[] =>
    some.filter(test).map(({ id }) => id);
  const unscoped = open.filter((task) => !hasScope(task) && task.subtasks.length === 0);
  const hasPriorities = unique(open.map(({ source }) => source.priority)).length > 1;
  // A reader reports what it could not make a part of the plan, so the list lacks that too.
  const unread = (list.findings ?? []).filter(({ code }) => !CARRIED_OVER.includes(code));
  const otherLists = plans.length - 1;
  return [
    ...about(
      idsOf(unscoped, ({ source }) => source.parallel),
      "The file calls these tasks parallel, but in a list they run alone until they have a scope",
    ),
    ...about(
      idsOf(unscoped, ({ source }) => !source.parallel),
      "These tasks name no path, so they need a scope",
    ),
    ...about(idsOf(open, isUnclearInList), "These tasks do not give all their files as plain paths, so they run alone"),
    ...about(
      idsOf(open, ({ state }) => state === "under-way"),
      "A list cannot say that a task is under way, so these are open",
    ),
    ...about(
      idsOf(open, ({ state, source }) => state === "held" || source.heldUntil),
      "A list cannot hold back a deferred or blocked task, so these are open",
    ),
    ...about(
      idsOf(open, ({ source }) => source.needsPerson),
      "A list cannot say that a task needs a person, so a run would start these",
    ),
    ...about(
      tasks.flatMap(({ id, source }) => (source.droppedAs ? `${id} (${source.droppedAs})` : [])),
      "A list has only ticks, so these are ticked though nobody did them",
    ),
    ...about(
      idsOf(tasks, ({ promotedSubtasks }) => promotedSubtasks),
      "To avoid a cycle, the subtasks of these tasks became their siblings",
    ),
    ...about(
      idsOf(tasks, ({ id, claimedId }) => id !== claimedId),
      "Duplicate ids were made unique",
    ),
    ...(hasPriorities ? ["Priorities are left out, so tasks that compete for a wave may swap."] : []),
    ...about(
      unique(unread.map(({ span }) => quote(text.slice(span.start, span.end).trim().replace(/\s+/g, " ")))),
      "The list leaves out what could not be read at these places, which `check` explains",
    ),
    ...about([...(list.unread ?? []), ...(otherLists > 0 ? [plural(otherLists, "other list")] : [])], "Left out"),
  ];
}
