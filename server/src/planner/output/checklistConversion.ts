import { nth } from "../../base/collections";
import { type Edit, replace } from "../../base/text/edit";
import { type Span, touches } from "../../base/text/span";
import { plural, quote, series } from "../../base/text/words";
import { enforce } from "../limits";
import { type Line, scanLines, textSpan } from "../formats/markdownLines";
import { type Block, blocksOf, linesOf } from "../formats/phased/blocks";
import { checklistItems } from "../formats/phased/extent";
import { type Checklist, everyStep, readChecklist } from "../formats/phased/steps";
import { ChecklistItems } from "./checklistItems";
import { writeItems } from "./listWriter";

export interface Conversion {
  /** Puts a `$select` list in the place of the checklist. */
  readonly edit: Edit;
  /** One sentence for each kind of change that the list does not show by itself. */
  readonly notes: readonly string[];
}

export interface ChecklistChoice {
  /** A cursor takes the whole checklist that it is in, and a selection over several items takes only those. */
  readonly selection?: Span;
  /** Lists that are plans already. A checklist does not reach across one. */
  readonly taken?: readonly Span[];
}

/** Turns an ordinary checklist into a `$select` list, for `import` and for the editor alike. */
export function convertChecklist(
  text: string,
  { selection, taken = [] }: ChecklistChoice = {},
): Conversion | undefined {
  enforce("characters", text.length, { start: 0, end: 0 });
  const outer = linesAround(scanLines(text), selection?.start, taken);
  const quoteDepth = outer.reduce((least, { quotes }) => Math.min(least, quotes.length), outer[0]?.quotes.length ?? 0);
  // Without the quote marks that all its lines share, a quoted or fenced checklist is read like any other.
  const prefix = new RegExp(`^(?:\\s*> ?){${quoteDepth}}`);
  const document = outer.map(({ start, end }) => `\n${text.slice(start, end).replace(prefix, "")}`).join("");
  const lines = scanLines(document).slice(1);
  const lineAt = (offset: number): Line | undefined => lines[outer.findLastIndex(({ start }) => start <= offset)];
  const afterFrontMatter = outer.findIndex((line) => line.text !== "");
  const blocks = blocksOf(lines.slice(afterFrontMatter), document);

  const all = checklistItems(blocks, selection && lineAt(selection.start)?.start);
  if (all.length === 0) return undefined;
  const [first, last] = selection ? [lineAt(selection.start), lineAt(selection.end - 1)] : [];
  const reached = all.filter((item) => isReached(item, first, last));
  const chosen = reached.length > 1 ? reached : all;
  const checklist = readChecklist(blocks, chosen, document);
  const steps = everyStep(checklist.steps);
  enforce("tasks", steps.length, textSpan(nth(outer, 0)));

  const items = new ChecklistItems(checklist, document);
  const firstBlock = nth(checklist.blocks, 0);
  const from = lines.indexOf(firstBlock.line);
  const to = lines.indexOf(linesOf(nth(checklist.blocks, checklist.blocks.length - 1)).at(-1) ?? firstBlock.line);
  const above = lines[from - 1];
  const written = [
    ...(above?.text ? [""] : []),
    "Use $select to plan:",
    // A tick says that the work is done, and without the directive it would be scheduled again.
    ...(steps.some(({ box }) => box?.done) ? ["skip_done: true"] : []),
    "",
    ...writeItems(items.items),
  ];
  const { start, textStart } = nth(outer, from);
  const margin = text.slice(start, textStart);
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const list = written.map((line) => (line ? margin + line : margin.trimEnd())).join(eol);
  return {
    edit: replace({ start, end: nth(outer, to).end }, list),
    notes: notesOn(checklist, items, all.length - chosen.length),
  };
}

const isReached = (item: Block, first: Line | undefined, last: Line | undefined): boolean =>
  first !== undefined &&
  last !== undefined &&
  touches({ start: item.line.start, end: (item.inner.at(-1) ?? item.line).end }, { start: first.start, end: last.end });

/** The lines of the document, quote or fence that holds `offset`, up to the nearest plans. */
function linesAround(lines: readonly Line[], offset: number | undefined, taken: readonly Span[]): readonly Line[] {
  if (offset === undefined) return lines;
  const index = lines.findLastIndex(({ start }) => start <= offset);
  const own = lines[index];
  if (!own) return [];
  const fence = /^(|te?xt|md|markdown)$/i.test(own.fence?.language ?? "code") ? own.fence : undefined;
  const belongs = (line: Line | undefined): boolean =>
    line !== undefined &&
    line.quotes.length >= own.quotes.length &&
    !(fence && line.fence === fence && line.fenceEdge) &&
    !taken.some((span) => touches(span, line));
  let [first, last] = [index, index];
  while (belongs(lines[first - 1])) first--;
  while (belongs(lines[last + 1])) last++;
  return belongs(own) ? lines.slice(first, last + 1) : [];
}

function notesOn({ steps, blocks }: Checklist, items: ChecklistItems, leftOut: number): string[] {
  const all = everyStep(steps);
  const phases = all.filter(({ mark }) => !mark);
  const titles = (some: readonly { title: string }[]): string => series(some.map(({ title }) => quote(title)));
  const when = (some: readonly unknown[], note: () => string): string[] => (some.length > 0 ? [note()] : []);
  const underWay = all.filter(({ box }) => box && !box.done && box.mark !== "");
  const holders = all.filter(({ mark, children }) => mark && children.length > 0);
  const overruled = holders.flatMap(({ box, children }) => (box?.done ? children : [])).filter(({ box }) => !box?.done);
  const phaseChange =
    phases.length === 1
      ? "One phase became an orchestrator."
      : `${phases.length} phases became orchestrators, which run in the order of the file.`;
  const notes = new Set(all.flatMap((step) => step.notes));
  const strays = blocks.filter((block) => notes.has(block));
  const rules = blocks.filter(({ kind }) => kind === "rule");
  return [
    ...when(phases, () => `${phaseChange} Inside a phase, only dependencies and scopes order the tasks.`),
    ...when(holders, () => `The checkboxes under these tasks became their subtasks: ${titles(holders)}.`),
    ...when(overruled, () => `These tasks are open, but count as finished under a ticked one: ${titles(overruled)}.`),
    ...when(strays, () => "Text and code between the items became part of the task or phase above them."),
    ...when(rules, () => `${plural(rules.length, "horizontal rule")} between the items had to go.`),
    ...when(underWay, () => `A list knows only ticked and open boxes, so these are open: ${titles(underWay)}.`),
    ...when(
      items.unknown,
      () =>
        `No task has these names, so what depends on them cannot be scheduled: ${series(items.unknown.map(quote))}.`,
    ),
    ...when(items.unscoped, () => `These tasks list no files, so they need a scope: ${titles(items.unscoped)}.`),
    ...(leftOut > 0 ? [`The list leaves out ${plural(leftOut, "item")} outside the selection.`] : []),
  ];
}
