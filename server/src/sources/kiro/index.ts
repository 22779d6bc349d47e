import { enforce } from "../../limits";
import type { Token } from "../../text/span";
import { after, checkboxOf, itemText, lineToken, suppressionsOf, titleAndDetails } from "../checklist";
import { headingOf, type Line, scanLines, textSpan } from "../markdownLines";
import { mentionedPaths } from "../mentionedPaths";
import { type Format, type SourceTask, sourceTask, taskList } from "../model";
import { runInOrder } from "../stages";
import { type Leaf, readWaves, stagesOf } from "./waves";

const TASKS_FILE = /(^|\/)\.kiro\/specs\/.+\/tasks\.md$/i;
const NUMBERED_BOX = /\]\\?\*? {1,4}[*~]{0,2}\d{1,4}\./;
const SIGNS = /[_*]Requirements?: ?\d|"waves" ?:/;
const START =
  /^(\\?\*(?!\*))?\s*(\*\*|~~)?(?:task )?(\d{1,4}(?:\.\d{1,4}){0,8}[a-z]?)[.:)]?(\\?\*(?!\*))?(?:\*\*)?(?:\s+|$)(\(P\)\s*)?/di;
const REQUIREMENTS = /^\W*_?(requirements?|validates)\b/i;

/** A numbered checkbox: a group or a task. */
interface Item {
  readonly line: Line;
  readonly body: Line[];
  readonly id: Token;
  readonly text: Token;
  readonly parent: Item | undefined;
  readonly done: boolean;
  readonly underWay: boolean;
  readonly optional: boolean;
  readonly markedParallel: boolean;
}

/** Kiro's `.kiro/specs/<feature>/tasks.md`. */
export const kiro: Format = {
  suspects: (text, path) => TASKS_FILE.test(path) || (NUMBERED_BOX.test(text) && SIGNS.test(text)),

  read(text, path) {
    const lines = scanLines(text);
    const items = readItems(lines);
    const [first] = items;
    const waves = first && readWaves(text, lines);
    const citesRequirements = ({ line, body }: Item): boolean => [line, ...body].some((each) => SIGNS.test(each.text));
    if (!first || !(TASKS_FILE.test(path) || waves || items.some(citesRequirements))) return [];

    const groups = new Set(items.map(({ parent }) => parent));
    const leaves = items.filter((item) => !groups.has(item)).map(toLeaf);
    const stages = stagesOf(leaves, waves ?? []);
    for (const stage of stages)
      if (stage.length > 1) for (const task of stage.flat()) Object.assign(task, { parallel: true });
    runInOrder(stages);
    const tasks = leaves.map(({ task }) => task);
    const span = { start: 0, end: text.length };
    return [
      taskList({
        kind: "kiro",
        span,
        anchor: textSpan(lines.find((line) => headingOf(line) !== undefined) ?? first.line),
        tasks,
        suppressions: suppressionsOf(lines, tasks, span),
        unread: items.some((item) => groups.has(item) && item.body.length > 0) ? ["the details of groups"] : [],
      }),
    ];
  },
};

function readItems(lines: readonly Line[]): Item[] {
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

function toLeaf(item: Item): Leaf {
  const { line, body, id, text, parent, done, underWay, optional, markedParallel } = item;
  const [title, description] = titleAndDetails(text, line, body);
  const details = body.filter((each) => !each.fence).map((each) => itemText(each) ?? lineToken(each));
  const task: SourceTask = sourceTask({
    span: { start: line.textStart, end: (body.at(-1) ?? line).end },
    head: text.value ? { start: text.start, end: text.end } : id,
    id,
    title: optional ? `${title} (optional)` : title,
    description,
    workstream: parent?.text.value,
    scope: mentionedPaths([text, ...details.filter(({ value }) => !REQUIREMENTS.test(value))]),
    scopeIsInferred: true,
    done,
    underWay,
  });
  const ids: string[] = [];
  for (let each: Item | undefined = item; each; each = each.parent) ids.push(each.id.value);
  return { task, ids, markedParallel };
}
