import { nth } from "../../../base/collections";
import type { Token } from "../../../base/text/span";
import { enforce } from "../../limits";
import { type Checkbox, lineToken } from "../checklist";
import { textSpan } from "../markdownLines";
import { agents, intendedKey, type Key, type Label, labelOf, roles } from "../select/keys";
import { type Block, blocksOf, hasCheckbox, itemStartOf } from "./blocks";
import { namesPhase, type PhaseLabel, phaseLabelOf } from "./extent";

/** A task or a phase of an ordinary checklist. */
export interface Step {
  readonly title: string;
  /** Absent for a phase. */
  readonly mark?: string;
  readonly box?: Checkbox;
  readonly details: Detail[];
  /** Its other text, in order. */
  readonly notes: Block[];
  readonly children: Step[];
}

/** A line such as `Files: a.ts`, with what is nested under it. */
export interface Detail {
  readonly key: Key;
  readonly value: Token;
  readonly block: Block;
  /** It is spelt as a key of a `$select` list already. */
  readonly isKey: boolean;
  readonly label: Label;
}

export interface Checklist {
  readonly steps: readonly Step[];
  /** The blocks that the steps were made from. */
  readonly blocks: readonly Block[];
}

export const everyStep = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => [step, ...everyStep(step.children)]);

/** A heading, a label, or an item that calls itself a phase. */
export const isPhase = ({ mark, title }: Step): boolean => !mark || namesPhase(title);

/** Makes steps of `items`, and of the labels and text that stand among them in `all`. */
export function readChecklist(all: readonly Block[], items: readonly Block[], document: string): Checklist {
  const blocks = extentOf(all, items);
  const isTask = new Set(items);
  const phases = phasesOf(blocks, isTask);
  const steps: Step[] = [];
  const open: { step: Step; level: number }[] = [];
  let latest: Step | undefined;
  for (const block of blocks) {
    const label = phaseLabelOf(block);
    if (label && phases.has(block)) {
      while ((open.at(-1)?.level ?? 0) >= label.level) open.pop();
      latest = { title: label.title, details: [], notes: [], children: [] };
      (open.at(-1)?.step.children ?? steps).push(latest);
      open.push({ step: latest, level: label.level });
    } else if (isTask.has(block) && !(latest?.mark && isRemark(block))) {
      latest = stepOf(block, document, open.length + 1);
      (open.at(-1)?.step.children ?? steps).push(latest);
    } else if (latest && block.kind !== "rule") {
      // A section without tasks, such as "Notes", is about the phase and not about its last task.
      if (block.kind === "heading") latest = open.at(-1)?.step ?? latest;
      attach(latest, block);
    }
  }
  everyStep(steps).forEach(keepForeignFieldsAsText);
  return { steps, blocks };
}

/** From the label of the first phase, if there are several, to the last item and the code or details right after it. */
function extentOf(all: readonly Block[], items: readonly Block[]): Block[] {
  const first = all.indexOf(nth(items, 0));
  let last = all.indexOf(nth(items, items.length - 1));
  const goesOn = (next: Block | undefined): boolean =>
    next !== undefined && (next.kind === "code" || (next.kind === "text" && Boolean(detailOf(next)?.value.value)));
  while (goesOn(all[last + 1])) last++;

  const top = [...phasesOf(all.slice(first, last + 1), new Set(items)).values()].reduce(
    (least, { level }) => Math.min(least, level),
    Infinity,
  );
  let start = first;
  let level = Infinity;
  for (let index = first - 1; index >= 0 && level > top; index--) {
    const label = phaseLabelOf(nth(all, index));
    if (!label || label.level >= level) continue;
    if (label.level < top) break;
    [start, level] = [index, label.level];
  }
  return all.slice(start, last + 1);
}

/** The labels that have a task in their section. */
function phasesOf(blocks: readonly Block[], tasks: ReadonlySet<Block>): Map<Block, PhaseLabel> {
  const phases = new Map<Block, PhaseLabel>();
  const open: [Block, PhaseLabel][] = [];
  for (const block of blocks) {
    const label = phaseLabelOf(block);
    while (label && (open.at(-1)?.[1].level ?? 0) >= label.level) open.pop();
    if (label) open.push([block, label]);
    else if (tasks.has(block)) for (const [each, itsLabel] of open) phases.set(each, itsLabel);
  }
  return phases;
}

function stepOf(block: Block, document: string, depth: number): Step {
  enforce("nesting", depth, textSpan(block.line));
  const start = itemStartOf(block.line);
  const inner = blocksOf(block.inner, document);
  const words = [document.slice(start?.text.start, block.line.end).trim()];
  for (let end = block.line.end; inner[0] && wraps(inner[0], end); inner.shift()) {
    words.push(document.slice(inner[0].line.start, inner[0].line.end).trim());
    end = inner[0].line.end;
  }
  const step: Omit<Step, "children"> = {
    title: words.join(" ").trim(),
    mark: start?.mark,
    box: start?.box,
    details: [],
    notes: [],
  };
  const children: Step[] = [];
  for (const each of inner) {
    if (each.kind === "item" && hasCheckbox(each) && detailOf(each)?.key !== "subtasks")
      children.push(stepOf(each, document, depth + 1));
    else attach({ ...step, children }, each, true);
  }
  return { ...step, children };
}

/** Whether a block is more of the title that ends at `end`. */
function wraps({ kind, line }: Block, end: number): boolean {
  const isAdjacent = line.start - end <= "\r\n".length && line.text !== "" && line.quotes.length === 0;
  return kind === "text" && isAdjacent && !labelOf(lineToken(line)) && !/^[*_|]/.test(line.text);
}

/** A bullet level with the tasks, but about the one before it. */
const isRemark = (block: Block): boolean =>
  !hasCheckbox(block) && (/^\S+\s+[*_]*notes?[*_]*:/i.test(block.line.text) || isLooseDetail(detailOf(block)));

const isLooseDetail = (detail: Detail | undefined): boolean =>
  detail !== undefined && detail.key !== "id" && detail.key !== "title";

function attach({ details, notes }: Step, block: Block, isNested = false): void {
  const previous = details.at(-1);
  const isRow =
    previous?.block.kind === "text" &&
    !previous.value.value &&
    block.kind === "item" &&
    !detailOf(block) &&
    (notes.at(-1)?.line.start ?? 0) < previous.block.line.start;
  if (isRow) {
    // The bullets under a label that has no bullet itself stand level with it.
    const inner = [...previous.block.inner, block.line, ...block.inner];
    details[details.length - 1] = { ...previous, block: { ...previous.block, inner } };
    return;
  }
  // Level with the tasks, "Files to change:" may speak of the whole plan.
  const detail = detailOf(block, isNested);
  if (detail) details.push(detail);
  else notes.push(block);
}

function detailOf(block: Block, takesAnyFilesLabel = false): Detail | undefined {
  const { kind, line } = block;
  if ((kind !== "item" && kind !== "text") || line.quotes.length > 0) return undefined;
  const start = itemStartOf(line);
  const label = start?.box ? undefined : labelOf(start?.text ?? lineToken(line));
  if (!label) return undefined;
  // "Verify: the page loads" is no command, so of the words that are not keys only these two kinds count.
  const meant = label.key ?? (takesAnyFilesLabel && listsChangedFiles(label) ? "scope" : intendedKey(label));
  const key = label.key ?? (meant === "scope" || meant === "depends_on" ? meant : undefined);
  return key && { key, value: label.value, block, isKey: label.key !== undefined, label };
}

const listsChangedFiles = ({ spelling }: Label): boolean =>
  /^(files?_(to_)?(change|modif|creat|touch|edit|updat|affect)\w*|(new|changed|modified|affected)_files?)$/.test(
    spelling,
  );

const TYPE_NAME = /^\W*(uuid|string|text|varchar|int(eger)?|bigint|number|serial|enum|bool(ean)?|required|optional)\b/i;

/** Whether the value shows that the line describes something else than the task, such as a column of a table. */
function isForeign({ key, value: { value } }: Detail): boolean {
  const word = value.replace(/["'`*]/g, "").toLowerCase();
  if (key === "role" || key === "agent") return !(key === "role" ? roles : agents).includes(word);
  return (key === "id" && /\s/.test(word)) || (TYPE_NAME.test(word) && !/[./]\w|\/$/.test(word));
}

/** Beside one field of a model, "title: …" and "location: …" are its fields too. */
function keepForeignFieldsAsText({ details, notes }: Step): void {
  if (!details.some((detail) => detail.isKey && isForeign(detail))) return;
  const isAboutTask = ({ key, isKey, value }: Detail): boolean =>
    !isKey || key === "depends_on" || key === "subtasks" || (key === "scope" && /[./]/.test(value.value));
  notes.push(...details.filter((detail) => !isAboutTask(detail)).map(({ block }) => block));
  details.splice(0, details.length, ...details.filter(isAboutTask));
}
