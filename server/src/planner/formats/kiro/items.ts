import { enforce } from "../../limits";
import type { Token } from "../../../base/text/span";
import { after, checkboxOf, itemText, lineToken } from "../checklist";
import { headingOf, type Line } from "../markdownLines";
import { checkboxUnlessLink } from "../unreadCheckboxes";

const START =
  /^(\\?\*(?!\*))?\s*(\*\*|~~)?(?:task )?(\d{1,6}(?:\.\d{1,6}){0,8}[a-z]?)[.:)]?(\\?\*(?!\*))?(?:\*\*)?(?:\s+|$)(\(P\)\s*)?/di;

/** A checkbox that is a group or a task. */
export interface Item {
  readonly line: Line;
  readonly body: Line[];
  readonly id: Token | undefined;
  readonly text: Token;
  readonly parent?: Item;
  readonly done: boolean;
  readonly underWay?: boolean;
  readonly optional?: boolean;
  readonly markedParallel?: boolean;
}

/** An item, and then the groups that hold it. */
export const lineageOf = (item: Item): Item[] => [item, ...(item.parent ? lineageOf(item.parent) : [])];

/** An item's text, and each line of its details outside code blocks. */
export const proseOf = ({ text, body }: Item): Token[] => [
  text,
  ...body.filter(({ fence }) => !fence).map((line) => itemText(line) ?? lineToken(line)),
];

/** Numbered checkboxes, and those without a number that stand among them. */
export function readItems(lines: readonly Line[]): Item[] {
  const numbered = numberedItems(lines);
  const groups = new Set([...numbered.values()].map(({ parent }) => parent));
  const items: Item[] = [];
  let open: Item | undefined;
  let unplaced: Item[] = [];
  let latestNumbered: Item | undefined;
  for (const line of lines) {
    if (!line.text) continue;
    const isUnderOpen = open !== undefined && line.indent > open.line.indent;
    const isStep = isUnderOpen && !groups.has(open);
    const item = numbered.get(line) ?? (isStep ? undefined : readUnnumbered(line, latestNumbered));
    if (item) {
      if (item.id) latestNumbered = item;
      // A checkbox above the first numbered one of its list is a task once that one comes, unless it holds it.
      if (item.id) unplaced = unplaced.filter((each) => each.line.indent >= line.indent);
      enforce("tasks", unplaced.push(item), item.text);
      if (latestNumbered) enforce("tasks", items.push(...unplaced.splice(0)), item.text);
      open = item;
    } else if (isUnderOpen) open?.body.push(line);
    else [open, latestNumbered, unplaced] = [undefined, undefined, []];
  }
  return items;
}

function numberedItems(lines: readonly Line[]): Map<Line, Item> {
  const items = new Map<Line, Item>();
  let previous: Item | undefined;
  for (const line of lines) {
    const item = readItem(line, previous);
    if (item) enforce("tasks", items.set(line, (previous = item)).size, item.text);
  }
  return items;
}

function readUnnumbered(line: Line, previous: Item | undefined): Item | undefined {
  const content = itemText(line);
  const checkbox = content && checkboxUnlessLink(content);
  if (!checkbox?.rest.value) return undefined;
  let parent = previous;
  while (parent && parent.line.indent >= line.indent) parent = parent.parent;
  const star = /^\\?\*\s+/.exec(checkbox.rest.value)?.[0] ?? "";
  const optional = star !== "" || parent?.optional === true;
  const done = checkbox.done || (optional && parent?.done === true);
  const text = after(checkbox.rest, star.length);
  return { line, body: [], id: undefined, text, parent, done, underWay: checkbox.underWay, optional };
}

function readItem(line: Line, previous: Item | undefined): Item | undefined {
  const content = itemText(line);
  const checkbox = content && checkboxOf(content);
  const match = checkbox && START.exec(checkbox.rest.value);
  if (!match) return undefined;
  const [lead, starBefore, decoration, written = "", starAfter, mark] = match;
  const start = checkbox.rest.start + (match.indices?.[3]?.[0] ?? 0);
  const id = written.toLowerCase();
  // The numbers give the nesting: many files do not indent 1.1 under 1.
  let parent = previous;
  while (parent && !isWithin(id, parent.id?.value ?? "")) parent = parent.parent;
  // A numbered checkbox in a task's details, as in "1. Open the page", is a step of that task.
  if (!parent && previous && line.indent > previous.line.indent + 1 && !id.includes(".")) return undefined;
  const optional = Boolean(starBefore ?? starAfter) || parent?.optional === true;
  return {
    line,
    body: [],
    id: { value: id, start, end: start + written.length },
    text: after(checkbox.rest, lead.length),
    parent,
    // Kiro ticks a group once all but its optional tasks are done, and those are then skipped.
    done: checkbox.done || decoration === "~~" || (optional && parent?.done === true),
    underWay: checkbox.underWay,
    optional,
    markedParallel: mark !== undefined,
  };
}

const isWithin = (id: string, group: string): boolean => id.startsWith(group) && /^[.a-z]/.test(id.slice(group.length));

/** Some files have "## Task 1: Title" instead, with its steps as checkboxes that have no number. */
export function readHeadings(lines: readonly Line[]): Item[] {
  const sections: Line[][] = [];
  for (const line of lines) {
    if (headingOf(line) !== undefined) sections.push([line]);
    else if (line.text) sections.at(-1)?.push(line);
  }
  let count = 0;
  return sections.flatMap(([line, ...body]) => {
    const [lead, before = "", id = ""] = /^(#+\s+task\s+)(\d{1,6}(?:\.\d{1,6})?)[.:]?\s*/i.exec(line?.text ?? "") ?? [];
    if (!line || lead === undefined) return [];
    enforce("tasks", ++count, line);
    const boxes = body.flatMap((each) => checkboxOf(itemText(each) ?? lineToken(each)) ?? []);
    const start = line.textStart + before.length;
    return {
      line,
      body,
      id: { value: id, start, end: start + id.length },
      text: after(lineToken(line), lead.length),
      done: boxes.length > 0 && boxes.every(({ done }) => done),
    };
  });
}
