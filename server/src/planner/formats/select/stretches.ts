// A list is read in stretches, most of which are one top-level item. What a stretch says does not depend on those
// around it, so an editor keeps its tasks by its text, and its syntax is read again only if somebody asks for it.
import { lastPassing, nth } from "../../../base/collections";
import { detached, type Generations } from "../../../base/memo";
import { enforce } from "../../limits";
import { bulletOf, type Line, textSpan } from "../markdownLines";
import type { SourceTask } from "../model";
import { labelOf } from "./keys";
import { contentOf, type Preamble } from "./marker";
import { readOutline } from "./outline";
import { everyItem, type Field, type Item } from "./syntax";
import { movedTask, readValues, toTask } from "./tasks";
import { unreadSubtasks } from "./unreadItems";

/** What must be known of a stretch's items without reading them again. */
interface Summary {
  readonly itemCount: number;
  /** Its keys show that it holds tasks. */
  readonly showsTasks: boolean;
  readonly hasUnreadSubtasks: boolean;
}

interface KeptStretch {
  /** Where it stood when it was read. Its tasks have the offsets of that time, and each analysis moves copies of them. */
  readonly start: number;
  readonly text: string;
  /** A fence or a comment around a text changes what its lines say. */
  readonly lines: readonly Pick<Line, "text" | "fenceEdge">[];
  readonly inFence: boolean;
  readonly skipDone: boolean;
  readonly tasks: readonly SourceTask[];
  readonly summary: Summary;
}

export type KeptItems = Generations<string, KeptStretch>;

export class Stretch {
  constructor(
    private readonly lines: readonly Line[],
    private readonly from: number,
    /** The index past its last line. */
    readonly end: number,
    readonly tasks: readonly SourceTask[],
    readonly summary: Summary,
    private knownItems?: readonly Item[],
  ) {}

  /** One for each of `tasks`. */
  get items(): readonly Item[] {
    return (this.knownItems ??= readItems(this.lines, this.from, 0, this.end).items);
  }
}

export interface ListSource {
  readonly text: string;
  readonly lines: readonly Line[];
  readonly preamble: Preamble;
  readonly skipDone: boolean;
}

/** Without `kept`, the whole list is one stretch. */
export function readStretches(source: ListSource, kept: KeptItems | undefined): Stretch[] {
  const { lines, preamble, skipDone } = source;
  const stretches: Stretch[] = [];
  let from = preamble.firstItem;
  let itemCount = 0;
  while (kept) {
    const next = nextSureItem(lines, from, preamble.leastIndent);
    const stretch = next === undefined ? undefined : keptStretch(source, from, next, kept);
    if (!stretch) break;
    enforce("tasks", (itemCount += stretch.summary.itemCount), textSpan(preamble.marker));
    stretches.push(stretch);
    from = stretch.end;
  }
  const { items, end } = readItems(lines, from, preamble.leastIndent, lines.length);
  const tasks = items.map((item) => toTask(item, skipDone));
  stretches.push(new Stretch(lines, from, end, tasks, summaryOf(items), items));
  return stretches;
}

/** The index of a later line that starts a top-level item whatever stands above it. Nothing if the list may end first. */
function nextSureItem(lines: readonly Line[], from: number, leastIndent: number): number | undefined {
  const first = nth(lines, from);
  const depth = first.quotes.length;
  let outermost = first.indent;
  let mayBeNumbered = false;
  for (let index = from; index < lines.length; index++) {
    const line = nth(lines, index);
    if (!line.text) continue;
    if (line.quotes.length < depth || (line.fenceEdge && line.fence === first.fence)) return undefined;
    if (index > from && (line.quotes[depth] ?? line.indent) <= outermost) {
      const bullet = line.fence === first.fence && line.quotes.length === depth ? bulletOf(line) : undefined;
      if (!bullet || line.indent < leastIndent) return undefined;
      const mayBeFlattenedKey = mayBeNumbered && !bullet.numbered && labelOf(contentOf(line, bullet)) !== undefined;
      if (!mayBeFlattenedKey) return index;
      outermost = line.indent;
    }
    mayBeNumbered ||= startsWithDigit(line);
  }
  return undefined;
}

const startsWithDigit = ({ text }: Line): boolean => text >= "0" && text < ":";

/** Nothing if the list ends between the two lines. */
function keptStretch(source: ListSource, from: number, to: number, kept: KeptItems): Stretch | undefined {
  const { start } = nth(source.lines, from);
  const text = source.text.slice(start, nth(source.lines, to).start);
  const known = kept.get(text);
  const read =
    known && stillHolds(known, source, from) ? { stretch: known, items: undefined } : readApart(text, source, from, to);
  if (!read) return undefined;
  const { stretch, items } = read;
  kept.set(stretch.text, stretch);
  const tasks = stretch.tasks.map((task) => movedTask(task, start - stretch.start));
  return new Stretch(source.lines, from, to, tasks, stretch.summary, items);
}

function stillHolds(known: KeptStretch, { lines, skipDone }: ListSource, from: number): boolean {
  if (known.skipDone !== skipDone || known.inFence !== (nth(lines, from).fence !== undefined)) return false;
  return known.lines.every(({ text, fenceEdge }, index) => {
    const line = nth(lines, from + index);
    return line.text === text && line.fenceEdge === fenceEdge;
  });
}

/** Reads copies of the lines, so that what is kept does not hold the whole document in memory. */
function readApart(
  text: string,
  source: ListSource,
  from: number,
  to: number,
): { stretch: KeptStretch; items: Item[] } | undefined {
  const lines = source.lines.slice(from, to).map((line): Line => ({ ...line, text: detached(line.text) }));
  const { items, end } = readItems(lines, 0, source.preamble.leastIndent, lines.length);
  if (lines.slice(end).some((line) => line.text)) return undefined;
  const { start, fence } = nth(lines, 0);
  const stretch = {
    start,
    text: detached(text),
    lines: lines.map((line) => ({ text: line.text, fenceEdge: line.fenceEdge })),
    inFence: fence !== undefined,
    skipDone: source.skipDone,
    tasks: items.map((item) => toTask(item, source.skipDone)),
    summary: summaryOf(items),
  };
  return { stretch, items };
}

function readItems(
  lines: readonly Line[],
  from: number,
  leastIndent: number,
  to: number,
): { items: Item[]; end: number } {
  const outline = readOutline(lines, from, leastIndent, to);
  for (const item of everyItem(outline.items)) item.fields.forEach(readValues);
  return outline;
}

function summaryOf(items: readonly Item[]): Summary {
  const all = everyItem(items);
  return {
    itemCount: all.length,
    showsTasks: items.some((item) => item.fields.some(showsTasks)),
    hasUnreadSubtasks: all.some((item) => unreadSubtasks(item).length > 0),
  };
}

/** API documentation lists properties as `- id: the identifier`, so an id counts only if it is nested and one word. */
function showsTasks({ key, place, label }: Field): boolean {
  if (key === "id") return place !== "head" && !/\s/.test(label.value.value);
  return key === "scope" || key === "depends_on" || key === "agent" || key === "subtasks";
}

/** The item that a task of one of `stretches` was read from. */
export function itemIn(stretches: readonly Stretch[], task: SourceTask): Item {
  const isAtOrBefore = ({ span }: SourceTask): boolean => span.start <= task.span.start;
  const stretch = nth(
    stretches,
    lastPassing(stretches, ({ tasks }) => isAtOrBefore(nth(tasks, 0))),
  );
  let { tasks, items } = stretch;
  for (;;) {
    const index = lastPassing(tasks, isAtOrBefore);
    const item = nth(items, index);
    if (item.line.textStart === task.span.start) return item;
    tasks = nth(tasks, index).subtasks;
    items = item.children;
  }
}
