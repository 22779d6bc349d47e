import { intendedKey, labelOf } from "../select/keys";
import { lineToken } from "../checklist";
import { isFilesLabel } from "../headings/fields";
import { headingOf } from "../markdownLines";
import { type Block, hasCheckbox, itemStartOf } from "./blocks";

/** A heading, or a line that stands for one. */
export interface PhaseLabel {
  readonly title: string;
  /** 1 to 6 for a heading. A bold or plain label ranks below them all. */
  readonly level: number;
}

const LABEL_LEVEL = 7;
const PHASE = /^[\W_]*(phase|step|stage|milestone|part|wave|sprint|week|day)\s+(\d|[A-Z]\b|[IVX]+\b)/i;
const BOLD = /^(\*\*|__)((?:(?!\1).)+)\1:?(\s+\(.*\):?)?$/;

const NOT_TO_DO =
  /^[\W\d_]*(out[ -]of[ -]scope|not in scope|non-?goals|(what )?(we('re| are) )?not doing|won'?t (do|fix)|future (work|ideas|enhancements|improvements)|deferred|someday)\b[\W_]*($|\(|for |in )|\((out of scope|future|deferred)\)[\W_]*$/i;

export const namesPhase = (title: string): boolean => PHASE.test(title);

/** A part of a document that lists what is not to be done. */
export interface SetAside {
  readonly title: string;
  readonly blocks: Block[];
}

/** The sections such as "Out of scope". Their checkboxes are no work. */
export function sectionsSetAside(blocks: readonly Block[]): SetAside[] {
  const sections: SetAside[] = [];
  let openLevel: number | undefined;
  for (const block of blocks) {
    const label = phaseLabelOf(block) ?? plainLabelOf(block);
    if (label && label.level <= (openLevel ?? Infinity)) {
      openLevel = NOT_TO_DO.test(label.title) ? label.level : undefined;
      if (openLevel !== undefined) sections.push({ title: label.title, blocks: [] });
    }
    const itemTitle = block.kind === "item" && block.inner.length > 0 ? itemStartOf(block.line)?.text.value : undefined;
    if (openLevel !== undefined) sections.at(-1)?.blocks.push(block);
    else if (itemTitle && NOT_TO_DO.test(itemTitle)) sections.push({ title: itemTitle, blocks: [block] });
  }
  return sections;
}

const plainLabelOf = ({ kind, line }: Block): PhaseLabel | undefined =>
  kind === "text" && line.text.endsWith(":") && NOT_TO_DO.test(line.text)
    ? { title: line.text.slice(0, -1), level: LABEL_LEVEL }
    : undefined;

export function phaseLabelOf({ kind, line, inner }: Block): PhaseLabel | undefined {
  if (kind === "heading") {
    const level = /^#*/.exec(line.text)?.[0].length || (inner[0]?.text.startsWith("=") ? 1 : 2);
    return { title: (headingOf(line) ?? line.text).replace(/\s#+$/, ""), level };
  }
  if (kind !== "text" || line.quotes.length > 0) return undefined;
  const label = labelOf(lineToken(line));
  const isKey = label && (label.key ?? intendedKey(label));
  // "Phase 2 can wait." is a sentence.
  const isLabel = BOLD.test(line.text) || (PHASE.test(line.text) && !line.text.endsWith("."));
  if (isKey || !isLabel) return undefined;
  return { title: line.text.replace(/^(\*\*|__)(.+?)\1/, "$2").replace(/:$/, ""), level: LABEL_LEVEL };
}

/** Items that follow one another with at most code or comments between them. */
interface Run {
  readonly items: Block[];
  readonly label: PhaseLabel | undefined;
}

function runsOf(blocks: readonly Block[]): Run[] {
  const runs: Run[] = [];
  let label: PhaseLabel | undefined;
  let open: Run | undefined;
  let listsFiles = false;
  for (const block of blocks) {
    if (block.kind === "item") {
      // The bullets under "Files to change:" are no tasks, though checkboxes may follow them directly.
      listsFiles &&= !hasCheckbox(block);
      if (listsFiles) continue;
      if (!open) runs.push((open = { items: [], label }));
      open.items.push(block);
    } else if (block.kind !== "code" && block.line.text) {
      label = phaseLabelOf(block) ?? label;
      listsFiles = isFilesLabel(block.line) && block.line.text.replace(/[*_]+$/, "").endsWith(":");
      open = undefined;
    }
  }
  return runs;
}

/**
 * The top-level items that make one checklist with the item at `offset`: all that have checkboxes, or else all that
 * stand under numbered phases, or else its own run. With no offset, the document must leave no doubt.
 */
export function checklistItems(blocks: readonly Block[], offset?: number): Block[] {
  const runs = runsOf(blocks);
  const isBoxed = ({ items }: Run): boolean => items.some(hasCheckbox);
  const isPhased = ({ label }: Run): boolean => label !== undefined && PHASE.test(label.title);
  const boxedPhases = new Set(runs.filter((run) => isPhased(run) && isBoxed(run)).map(({ label }) => label));
  // Among phases with checkboxes, one that has only plain bullets is work too.
  const isPlainPhase = (run: Run): boolean => boxedPhases.size > 0 && isPhased(run) && !boxedPhases.has(run.label);
  const kinds = [runs.filter((run) => isBoxed(run) || isPlainPhase(run)), runs.filter(isPhased)];
  const itemsOf = (some: readonly Run[] = []): Block[] => some.flatMap(({ items }) => items);
  if (offset === undefined) return itemsOf(kinds.find((some) => some.length > 0) ?? (runs.length === 1 ? runs : []));

  const holdsOffset = ({ line, inner }: Block): boolean => line.start <= offset && offset <= (inner.at(-1) ?? line).end;
  const onLabel = blocks.find((block) => holdsOffset(block) && phaseLabelOf(block));
  const own = runs.find(({ items }) => items.some((item) => (onLabel ? item.line.start > offset : holdsOffset(item))));
  const together = own && kinds.find((some) => some.includes(own));
  return itemsOf(together ?? (own && !onLabel ? [own] : []));
}
