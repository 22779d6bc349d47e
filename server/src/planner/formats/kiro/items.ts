import { enforce } from "../../limits";
import type { Token } from "../../../base/text/span";
import { after, checkboxOf, itemText, lineToken } from "../checklist";
import { headingOf, type Line } from "../markdownLines";

const START =
  /^(\\?\*(?!\*))?\s*(\*\*|~~)?(?:task )?(\d{1,6}(?:\.\d{1,6}){0,8}[a-z]?)[.:)]?(\\?\*(?!\*))?(?:\*\*)?(?:\s+|$)(\(P\)\s*)?/di;

/** A numbered checkbox: a group or a task. */
export interface Item {
  readonly line: Line;
  readonly body: Line[];
  readonly id: Token;
  readonly text: Token;
  readonly parent?: Item;
  readonly done: boolean;
  readonly underWay?: boolean;
  readonly optional?: boolean;
  readonly markedParallel?: boolean;
}

export function readItems(lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  let open: Item | undefined;
  for (const line of lines) {
    const item = readItem(line, items.at(-1));
    if (item) {
      enforce("tasks", items.push(item), item.id);
      open = item;
    } else if (open && line.indent > open.line.indent) {
      if (line.text) open.body.push(line);
    } else if (line.text) open = undefined;
  }
  return items;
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
  while (parent && !isWithin(id, parent.id.value)) parent = parent.parent;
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
  return sections.flatMap(([line, ...body]) => {
    const [lead, before = "", id = ""] = /^(#+\s+task\s+)(\d{1,6}(?:\.\d{1,6})?)[.:]?\s*/i.exec(line?.text ?? "") ?? [];
    if (!line || lead === undefined) return [];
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
