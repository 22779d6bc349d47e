import { nth } from "../../base/collections";
import { type Edit, replace } from "../../base/text/edit";
import { lineBreakOf } from "../../base/text/lineEnd";
import { type Span, touches } from "../../base/text/span";
import { enforce, enforceCandidates, enforceSize } from "../limits";
import { bulletOf, type Line, scanLines, textSpan } from "../formats/markdownLines";
import { type Block, blocksOf } from "../formats/phased/blocks";
import { checklistItems, phaseLabelOf, sectionsSetAside, type SetAside } from "../formats/phased/extent";
import { everyStep, readChecklist } from "../formats/phased/steps";
import type { ProjectFiles } from "../project/projectFiles";
import { ChecklistItems } from "./checklistItems";
import { checklistNotes, plainTitle } from "./checklistNotes";
import { writeItems } from "./listWriter";

export interface Conversion {
  /** Puts a `$select` list in the place of the checklist. */
  readonly edit: Edit;
  /** The list alone, at the left margin. */
  readonly list: string;
  /** One sentence for each kind of change that the list does not show by itself. */
  readonly notes: readonly string[];
  readonly hasCheckboxes: boolean;
  /** The titles of the sections after the checklist. */
  readonly laterSections: readonly string[];
}

export interface ChecklistChoice {
  /** A cursor takes the whole checklist that it is in, and a selection over several items takes only those. */
  readonly selection?: Span;
  /** Lists that are plans already. A checklist does not reach across one. */
  readonly taken?: readonly Span[];
  /** The project's files, from which the list will infer scopes. */
  readonly files?: ProjectFiles;
}

/** A nested bullet without a box is a detail. */
const mayBeTask = (line: Line): boolean =>
  bulletOf(line) !== undefined && (line.indent === 0 || /^\S+ +\[.\]/.test(line.text));

/** Turns an ordinary checklist into a `$select` list, for `import` and for the editor alike. */
export function convertChecklist(
  text: string,
  { selection, taken = [], files }: ChecklistChoice = {},
): Conversion | undefined {
  enforceSize(text);
  const outer = linesAround(scanLines(text), selection?.start, taken);
  let itemCount = 0;
  for (const line of outer) if (mayBeTask(line)) enforceCandidates(++itemCount, line);
  const quoteDepth = outer.reduce((least, { quotes }) => Math.min(least, quotes.length), outer[0]?.quotes.length ?? 0);
  // Without the quote marks that all its lines share, a quoted or fenced checklist is read like any other.
  const prefix = new RegExp(`^(?:\\s*> ?){${quoteDepth}}`);
  const document = outer.map(({ start, end }) => `\n${text.slice(start, end).replace(prefix, "")}`).join("");
  const lines = scanLines(document).slice(1);
  const lineAt = (offset: number): Line | undefined => lines[outer.findLastIndex(({ start }) => start <= offset)];
  const afterFrontMatter = outer.findIndex((line) => line.text !== "");
  const offset = selection && lineAt(selection.start)?.start;
  const { blocks, setAside } = workIn(blocksOf(lines.slice(afterFrontMatter), document), offset);

  const all = checklistItems(blocks, offset);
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
  let to = lines.indexOf(lastLineOf(checklist.blocks));
  // An item that was set aside would join the list if it stayed right after it.
  for (const { blocks: own } of setAside) {
    const { kind, line } = nth(own, 0);
    if (kind === "item" && lines.find((each, index) => index > to && each.text) === line)
      to = lines.indexOf(lastLineOf(own));
  }
  const list = [
    "Use $select to plan:",
    // A tick says that the work is done, and without the directive it would be scheduled again.
    ...(steps.some(({ box }) => box?.done) ? ["skip_done: true"] : []),
    "",
    ...writeItems(items.items),
  ];
  // What was set aside among the phases moves below the list. A heading keeps its checkboxes from joining that.
  const moved = setAside.flatMap(({ title, blocks: own }) => {
    const [start, end] = [lines.indexOf(nth(own, 0).line), lines.indexOf(lastLineOf(own))];
    if (start < from || start > to) return [];
    const written = lines.slice(start, end + 1).map((line) => document.slice(line.start, line.end));
    return ["", ...(nth(own, 0).kind === "item" ? [`## ${plainTitle(title)}`, ""] : []), ...written];
  });
  const { start, textStart } = nth(outer, from);
  const margin = text.slice(start, textStart);
  const written = [...(lines[from - 1]?.text ? [""] : []), ...list, ...moved];
  const later = blocks.slice(blocks.indexOf(nth(checklist.blocks, checklist.blocks.length - 1)) + 1);
  return {
    edit: replace(
      { start, end: nth(outer, to).end },
      written.map((line) => (line ? margin + line : margin.trimEnd())).join(lineBreakOf(text)),
    ),
    list: `${list.join("\n")}\n`,
    notes: checklistNotes({ checklist, items, setAside, unselected: all.length - chosen.length, list, files }),
    hasCheckboxes: steps.some(({ box }) => box),
    laterSections: later.flatMap((block) => phaseLabelOf(block)?.title ?? []).map(plainTitle),
  };
}

const lastLineOf = (blocks: readonly Block[]): Line => {
  const { line, inner } = nth(blocks, blocks.length - 1);
  return inner.at(-1) ?? line;
};

/** Without the sections of what is not to be done, unless the cursor is in one or there is nothing else. */
function workIn(all: readonly Block[], offset = -1): { blocks: readonly Block[]; setAside: SetAside[] } {
  const setAside = sectionsSetAside(all).filter(
    ({ blocks }) => offset < nth(blocks, 0).line.start || offset > lastLineOf(blocks).end,
  );
  const gone = new Set(setAside.flatMap(({ blocks }) => blocks));
  const blocks = all.filter((block) => !gone.has(block));
  return blocks.some(({ kind }) => kind === "item") ? { blocks, setAside } : { blocks: all, setAside: [] };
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
