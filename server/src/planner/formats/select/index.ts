import { flatMap, nth } from "../../../base/collections";
import { once } from "../../../base/memo";
import { enforce, enforceSize } from "../../limits";
import { bulletOf, headingOf, type Line, scanLines, textSpan } from "../markdownLines";
import type { SourceTask } from "../model";
import type { TaskList } from "../taskList";
import { settingsOf } from "./directives";
import { SelectEditor } from "./editor";
import { mentionsSelect, type Preamble, readPreamble } from "./marker";
import { readOutline } from "./outline";
import { itemIn, type KeptItems, readStretches, type Stretch } from "./stretches";
import { readSuppressions } from "./suppressions";
import { everyItem, type Item, type UnmarkedList } from "./syntax";
import { unreadRest, unreadSubtasks } from "./unreadItems";

/** A marked list, with the range of lines that it takes. */
interface Found {
  readonly preamble: Preamble;
  readonly heading: string | undefined;
  readonly stretches: readonly Stretch[];
  readonly start: number;
  readonly end: number;
}

export function readSelectLists(text: string, kept?: KeptItems): TaskList[] {
  if (!mentionsSelect(text)) return [];
  enforceSize(text);
  const lines = scanLines(text);
  const found = findMarkedLists(text, lines, kept);
  return found.map((list, index) => {
    const before = index === 0 ? findUnmarkedLists(lines, 0, list.start) : [];
    const nextStart = found[index + 1]?.start ?? lines.length;
    const after = findUnmarkedLists(lines, list.end, nextStart);
    return toList(text, lines, list, [...before, ...after], lines.slice(list.end, nextStart));
  });
}

function findMarkedLists(text: string, lines: readonly Line[], kept: KeptItems | undefined): Found[] {
  const found: Found[] = [];
  let heading: string | undefined;
  let taskCount = 0;
  let rejectedUntil = 0;
  for (let start = 0; start < lines.length; start++) {
    const preamble = readPreamble(lines, start);
    // Inside a list that holds no tasks, another doubtful marker is not worth reading it all again.
    if (preamble && (preamble.certain || start >= rejectedUntil)) {
      const { skipDone = false } = settingsOf(preamble.directives);
      const stretches = readStretches({ text, lines, preamble, skipDone }, kept);
      const { end } = nth(stretches, stretches.length - 1);
      if (preamble.certain || stretches.some(({ summary }) => summary.showsTasks)) {
        enforce("lists", found.push({ preamble, heading, stretches, start, end }), textSpan(preamble.marker));
        taskCount += stretches.reduce((count, { summary }) => count + summary.itemCount, 0);
        enforce("tasks", taskCount, textSpan(preamble.marker));
        start = end - 1;
        continue;
      }
      rejectedUntil = end;
    }
    heading = headingOf(nth(lines, start)) ?? heading;
  }
  return found;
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

function toList(
  text: string,
  allLines: readonly Line[],
  found: Found,
  unmarked: UnmarkedList[],
  following: readonly Line[],
): TaskList {
  const { preamble, heading, stretches, start, end } = found;
  const directives = settingsOf(preamble.directives);
  const tasks = flatMap(stretches, (stretch) => stretch.tasks);
  const allItems = once(() => flatMap(stretches, ({ items }) => items));
  const itemOf = (task: SourceTask): Item => itemIn(stretches, task);
  const firstLine = nth(allLines, preamble.firstItem);
  const lastItem = itemOf(nth(tasks, tasks.length - 1));
  const withUnreadSubtasks = stretches.filter(({ summary }) => summary.hasUnreadSubtasks);
  const findings = [
    ...withUnreadSubtasks.flatMap(({ items }) => everyItem(items).flatMap(unreadSubtasks)),
    ...unreadRest({ last: lastItem, tasks, allItems }, following),
  ];

  const lines = allLines.slice(start, end);
  const span = { start: preamble.marker.start, end: nth(allLines, end - 1).end };
  const inFence = firstLine.fence !== undefined;
  const editor = new SelectEditor(text, lines, allItems, itemOf, inFence);
  const isComment = (index: number): boolean =>
    allLines[index]?.text === "" && nth(allLines, index).comments.length > 0;
  let last = end;
  while (isComment(last) && nth(allLines, last).indent > firstLine.indent) last++;
  return {
    kind: "list",
    span,
    anchor: textSpan(preamble.marker),
    name: heading,
    directives,
    tasks,
    suppressions: readSuppressions(allLines.slice(isComment(start - 1) ? start - 1 : start, last), allItems, span),
    findings,
    editor,
    syntax: {
      marker: preamble.marker,
      directives: preamble.directives,
      get items() {
        return allItems();
      },
      lines,
      unmarked,
      editor,
      itemOf,
      isExposed: (entry) => !inFence && !("quote" in entry && entry.quote.startsWith("`")),
    },
  };
}
