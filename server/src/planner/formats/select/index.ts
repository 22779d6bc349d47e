import { nth } from "../../../base/collections";
import { enforce } from "../../limits";
import { at } from "../../../base/text/span";
import { bulletOf, headingOf, type Line, scanLines, textSpan } from "../markdownLines";
import type { SourceTask, TaskList } from "../model";
import { settingsOf } from "./directives";
import { SelectEditor } from "./editor";
import { mentionsSelect, type Preamble, readPreamble } from "./marker";
import { readOutline } from "./outline";
import { readSuppressions } from "./suppressions";
import { everyItem, type Field, type Item, type UnmarkedList } from "./syntax";
import { toTask } from "./tasks";
import { unreadItems } from "./unreadItems";

/** A marked list, with the range of lines that it takes. */
interface Found {
  readonly preamble: Preamble;
  readonly heading: string | undefined;
  readonly items: Item[];
  readonly start: number;
  readonly end: number;
}

export function readSelectLists(text: string): TaskList[] {
  if (!mentionsSelect(text)) return [];
  enforce("characters", text.length, at(0));
  const lines = scanLines(text);
  const found = findMarkedLists(lines);
  return found.map((list, index) => {
    const before = index === 0 ? findUnmarkedLists(lines, 0, list.start) : [];
    const nextStart = found[index + 1]?.start ?? lines.length;
    const after = findUnmarkedLists(lines, list.end, nextStart);
    const findings = unreadItems(list.items, lines.slice(list.end, nextStart));
    return { ...toList(text, lines, list, [...before, ...after]), findings };
  });
}

function findMarkedLists(lines: readonly Line[]): Found[] {
  const found: Found[] = [];
  let heading: string | undefined;
  let taskCount = 0;
  let rejectedUntil = 0;
  for (let start = 0; start < lines.length; start++) {
    const preamble = readPreamble(lines, start);
    // Inside a list that holds no tasks, another doubtful marker is not worth reading it all again.
    const worthReading = preamble && (preamble.certain || start >= rejectedUntil);
    const outline = worthReading ? readOutline(lines, preamble.firstItem, preamble.leastIndent) : undefined;
    if (preamble && outline && (preamble.certain || outline.items.some((item) => item.fields.some(showsTasks)))) {
      enforce("lists", found.push({ preamble, heading, start, ...outline }), textSpan(preamble.marker));
      enforce("tasks", (taskCount += everyItem(outline.items).length), textSpan(preamble.marker));
      start = outline.end - 1;
    } else {
      heading = headingOf(nth(lines, start)) ?? heading;
      rejectedUntil = outline?.end ?? rejectedUntil;
    }
  }
  return found;
}

/** API documentation lists properties as `- id: the identifier`, so an id counts only if it is nested and one word. */
function showsTasks({ key, place, label }: Field): boolean {
  if (key === "id") return place !== "head" && !/\s/.test(label.value.value);
  return key === "scope" || key === "depends_on" || key === "agent" || key === "subtasks";
}

function findUnmarkedLists(lines: readonly Line[], from: number, to: number): UnmarkedList[] {
  const lists: UnmarkedList[] = [];
  for (let index = from; index < to; index++) {
    const line = nth(lines, index);
    if (!bulletOf(line) || !/^(|te?xt|md|markdown)$/i.test(line.fence?.language ?? "")) continue;
    const { items, end } = readOutline(lines, index, 0, to);
    const first = nth(items, 0);
    if (everyItem(items).some((item) => item.fields.some(({ key }) => key === "scope" || key === "depends_on"))) {
      lists.push({ first, span: textSpan(first.line) });
    }
    index = end - 1;
  }
  return lists;
}

function toList(text: string, allLines: readonly Line[], found: Found, unmarked: UnmarkedList[]): TaskList {
  const { preamble, heading, items, start, end } = found;
  const directives = settingsOf(preamble.directives);
  const itemsByTask = new Map<SourceTask, Item>();
  const tasks = items.map((item) => toTask(item, directives.skipDone ?? false, itemsByTask));
  const itemOf = (task: SourceTask): Item => {
    const item = itemsByTask.get(task);
    if (!item) throw new RangeError("The task belongs to another list");
    return item;
  };

  const lines = allLines.slice(start, end);
  const span = { start: preamble.marker.start, end: nth(allLines, end - 1).end };
  const inFence = nth(items, 0).line.fence !== undefined;
  const editor = new SelectEditor(text, lines, items, itemOf, inFence);
  const isComment = (index: number): boolean =>
    allLines[index]?.text === "" && nth(allLines, index).comments.length > 0;
  let last = end;
  while (isComment(last) && nth(allLines, last).indent > nth(items, 0).line.indent) last++;
  return {
    kind: "list",
    span,
    anchor: textSpan(preamble.marker),
    name: heading,
    directives,
    tasks,
    suppressions: readSuppressions(allLines.slice(isComment(start - 1) ? start - 1 : start, last), items, span),
    editor,
    syntax: {
      marker: preamble.marker,
      directives: preamble.directives,
      items,
      lines,
      unmarked,
      editor,
      itemOf,
      isExposed: (entry) => !inFence && !("quote" in entry && entry.quote.startsWith("`")),
    },
  };
}
