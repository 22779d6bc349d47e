import { type Analysis, type CheckedPlan, reanalyze } from "../../analysis";
import { largest, nth } from "../../../base/collections";
import type { EditOrRefusal } from "../../insight/dependencyEdits";
import { describeCycle } from "../../schedule/cycles";
import type { Level } from "../../schedule/level";
import type { Plan } from "../../schedule/plan";
import { addIds, unusedIds } from "../../schedule/renaming";
import { siblingAncestors, type Task, withSubtasks } from "../../schedule/task";
import type { Key } from "../../formats/select/keys";
import type { Item } from "../../formats/select/syntax";
import type { SelectSyntax } from "../../formats/select/listSyntax";
import { type Edit, insert, replace } from "../../../base/text/edit";
import type { Span } from "../../../base/text/span";
import { plural } from "../../../base/text/words";
import { referencesOf } from "../idOccurrences";

/** A grouping that makes the plan longer says so in its title. */
type Grouping = EditOrRefusal & { readonly title?: string };

/** Puts the sibling tasks that `selection` reaches into under a new orchestrator. It takes at least two. */
export function groupTasks(analysis: Analysis, plan: CheckedPlan, selection: Span): Grouping | undefined {
  const { syntax } = plan.list;
  const selected = selectedSiblings(plan, selection);
  if (!syntax || selected.length < 2) return undefined;
  const first = nth(selected, 0);
  const following = plan.tasks.filter(({ parent, index }) => parent === first.parent && index >= first.index);
  const pinned = pinReferences(plan, following);
  const pool = unusedIds(plan);
  for (const id of pinned.ids) pool.take(id);
  const items = following.map(({ source }) => syntax.itemOf(source));
  const edits = nest(syntax, items, selected.length, pool.take("group"), pinned.edits);

  const after = reanalyze(analysis, edits).plans[analysis.plans.indexOf(plan)];
  const group = after?.tasks[first.index];
  if (group?.promotedSubtasks)
    return { refusal: "That would close a cycle: another task has to run between two of these." };
  if (after?.tasks.length !== plan.tasks.length + 1 || group?.subtasks.length !== selected.length)
    return { refusal: "These tasks are indented too unevenly to move." };
  const cycle = after.cycles.length > plan.cycles.length && after.cycles.at(-1);
  if (cycle) return { refusal: `That would close a cycle: ${describeCycle(cycle.path)}.` };
  const [wavesBefore, wavesAfter] = [wavesInAll(plan), wavesInAll(after)];
  if (wavesAfter <= wavesBefore) return { edits };
  return { edits, title: `Group under an orchestrator (${plural(wavesBefore, "wave")} would become ${wavesAfter})` };
}

/** A wave lasts as long as the waves of its longest orchestrator. */
function wavesInAll({ top, inner }: Plan): number {
  const lengthOf = (level: Level | undefined): number =>
    level?.waves.reduce((sum, wave) => sum + largest(wave.map(({ task }) => lengthOf(inner.get(task)) || 1)), 0) ?? 0;
  return lengthOf(top);
}

function selectedSiblings({ tasks }: Plan, { start, end }: Span): Task[] {
  const reached = tasks.filter(({ source: { span } }) => span.start < end && start < span.end);
  const first = reached.findLast(({ source }) => source.span.start <= start) ?? reached[0];
  const last = reached.at(-1);
  if (!first || !last) return [];
  const [from, to] = siblingAncestors(first, last);
  return reached.filter(({ parent, index }) => parent === from.parent && index >= from.index && index <= to.index);
}

/** Default ids follow position, and a number finds an id by its ending, so both would drift when tasks move. */
function pinReferences(plan: Plan, moving: readonly Task[]): { ids: string[]; edits: Edit[] } {
  const named = new Set(plan.tasks.flatMap(referencesOf).flatMap(({ targets }) => targets));
  const drifting = moving.flatMap(withSubtasks).filter((task) => !task.source.id && named.has(task));
  const { ids, edits } = addIds(plan, drifting);
  const isRewritten = ({ start, end }: Span): boolean => edits.some((edit) => edit.start <= start && end <= edit.end);
  const aliases = plan.tasks.flatMap((task) =>
    referencesOf(task).flatMap(({ token, targets, isAlias }) =>
      isAlias && !isRewritten(token)
        ? (plan.list.editor?.rewriteId(task.source, token, nth(targets, 0).claimedId) ?? [])
        : [],
    ),
  );
  return { ids, edits: [...edits, ...aliases] };
}

/** Nests the first `count` of `items`. `others` are edits to make too, whose new lines must move along. */
function nest(
  syntax: SelectSyntax,
  items: readonly Item[],
  count: number,
  id: string,
  others: readonly Edit[],
): Edit[] {
  const { style } = syntax.editor;
  const { eol } = style;
  const first = nth(items, 0);
  const margin = style.marginOf(first.line);
  const prefix = style.keyPrefix(first);
  const step = style.rowPrefix(prefix).slice(margin.length).replace(/\S+ $/, "");
  const moves = (offset: number): boolean => offset >= first.line.start && offset <= nth(items, count - 1).last.end;
  const field = (key: Key, value: string): string => prefix + style.label(first, key) + value + eol;
  const header = [
    `${margin}${first.bullet.mark} Coordinate these tasks.${eol}`,
    field("id", ` ${id}`),
    field("agent", " orchestrator"),
    field("subtasks", ""),
  ];
  return [
    insert(first.line.start, header.join("")),
    ...syntax.lines
      .filter((line) => moves(line.start) && line.textStart < line.end)
      .map((line) => insert(Math.min(line.start + margin.length, line.textStart), step)),
    ...renumbered(items, count),
    ...others.map((edit) =>
      moves(edit.start) ? { ...edit, text: edit.text.replaceAll(eol + margin, eol + margin + step) } : edit,
    ),
  ];
}

/** The subtasks count from 1, and the tasks after them close the gap, unless every item has the same number. */
function renumbered(items: readonly Item[], count: number): Edit[] {
  const numbers = items.map(({ bullet }) => parseInt(bullet.mark));
  if (numbers.some(Number.isNaN) || numbers[0] === numbers[1]) return [];
  return items.flatMap(({ line, bullet }, index) => {
    const number = index < count ? index + 1 : Math.max(nth(numbers, index) - count + 1, 1);
    const digits = { start: line.textStart, end: line.textStart + bullet.mark.length - 1 };
    return number === numbers[index] ? [] : replace(digits, String(number));
  });
}
