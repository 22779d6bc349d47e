import { type Analysis, planAt } from "../../analysis";
import { nth } from "../../../base/collections";
import { LimitExceeded } from "../../limits";
import type { Fix } from "../../rules/rule";
import { bulletOf, type Line, scanLines } from "../../formats/markdownLines";
import { readSelectLists } from "../../formats/select";
import { labelOf } from "../../formats/select/keys";
import { contentOf } from "../../formats/select/marker";
import { readOutline } from "../../formats/select/outline";
import { applyEdits, type Edit, insert } from "../../../base/text/edit";

const CHECKBOX = /^\[([ xX])\]\s/;

/** Turns the plain or checkbox list at `offset` into a `$select` list. */
export function markList(analysis: Analysis, offset: number): Fix | undefined {
  if (analysis.refusal || planAt(analysis, offset) || analysis.plans.some(({ list }) => !list.syntax)) return undefined;
  try {
    const edits = editsAt(analysis.text, offset);
    const isRead = edits && readSelectLists(applyEdits(analysis.text, edits)).length > analysis.plans.length;
    return isRead ? { title: "Turn into a $select list", edits } : undefined;
  } catch (error) {
    if (error instanceof LimitExceeded) return undefined;
    throw error;
  }
}

function editsAt(text: string, offset: number): Edit[] | undefined {
  const lines = scanLines(text);
  for (let index = 0; index < lines.length && nth(lines, index).start <= offset; index++) {
    const first = nth(lines, index);
    if (!bulletOf(first) || !/^(|te?xt|md|markdown)$/i.test(first.fence?.language ?? "")) continue;
    const { end } = readOutline(lines, index, 0);
    if (offset <= nth(lines, end - 1).end) return marked(text, lines.slice(index, end), lines[index - 1]);
    index = end - 1;
  }
  return undefined;
}

function marked(text: string, lines: readonly Line[], above: Line | undefined): Edit[] {
  const first = nth(lines, 0);
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const margin = text.slice(first.start, first.textStart);
  const blank = margin.trimEnd() + eol;
  // A tick says that the work is done, and without the directive it would be scheduled again.
  const hasTicks = lines.some((line) => /x/i.test(CHECKBOX.exec(contentOf(line).value)?.[1] ?? ""));
  const marker = `${margin}Use $select to plan:${eol}${hasTicks ? `${margin}skip_done: true${eol}` : ""}`;
  const gap = above?.text && !above.fenceEdge ? blank : "";
  return [insert(first.start, gap + marker + blank), ...nestedAsSubtasks(text, lines, eol)];
}

interface OpenItem {
  readonly indent: number;
  readonly isTask: boolean;
  /** The spaces added before it. */
  readonly shift: string;
  hasSubtasks: boolean;
}

/** Nested checkboxes are work of their own, which would otherwise be read as a description. */
function nestedAsSubtasks(text: string, lines: readonly Line[], eol: string): Edit[] {
  const edits: Edit[] = [];
  const open: OpenItem[] = [];
  for (const line of lines.filter(({ textStart, end }) => textStart < end)) {
    while ((open.at(-1)?.indent ?? -1) >= line.indent) open.pop();
    const parent = open.at(-1);
    const isItem = bulletOf(line) !== undefined && line.fence === lines[0]?.fence;
    const content = contentOf(line);
    const joinsSubtasks = parent?.hasSubtasks === true && !labelOf(content)?.key;
    const isSubtask = isItem && parent?.isTask === true && (CHECKBOX.test(content.value) || joinsSubtasks);
    if (isSubtask && !parent.hasSubtasks) {
      const prefix = `${text.slice(line.start, line.textStart)}${parent.shift}- `;
      edits.push(insert(line.start, `${prefix}agent: orchestrator${eol}${prefix}subtasks:${eol}`));
    }
    if (isItem && parent) parent.hasSubtasks = isSubtask;
    const shift = (parent?.shift ?? "") + (isSubtask ? "  " : "");
    if (shift) edits.push(insert(line.textStart, shift));
    if (isItem) open.push({ indent: line.indent, isTask: !parent || isSubtask, shift, hasSubtasks: false });
  }
  return edits;
}
