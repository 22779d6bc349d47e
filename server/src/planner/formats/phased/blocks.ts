import { nth } from "../../../base/collections";
import type { Token } from "../../../base/text/span";
import { type Checkbox, checkboxOn, itemText } from "../checklist";
import { bulletOf, headingOf, isRule, type Line } from "../markdownLines";

/** A list item with all that is nested under it, a code block, a heading, or one line of anything else. */
export interface Block {
  readonly kind: "item" | "code" | "heading" | "rule" | "text";
  readonly line: Line;
  /** The lines after the first, without the blank ones at the end. */
  readonly inner: readonly Line[];
}

export interface ItemStart {
  /** `-`, `1.` and so on. */
  readonly mark: string;
  readonly box: Checkbox | undefined;
  readonly text: Token;
}

export const linesOf = ({ line, inner }: Block): Line[] => [line, ...inner];

/** A line that holds only a comment has no text, but is not blank. */
export const isBlank = (line: Line, document: string): boolean => !document.slice(line.start, line.end).trim();

export function itemStartOf(line: Line): ItemStart | undefined {
  const box = checkboxOn(line);
  const text = box?.rest ?? itemText(line);
  return text && { mark: bulletOf(line)?.mark ?? "-", box, text };
}

export const hasCheckbox = (block: Block): boolean => linesOf(block).some(checkboxOn);

/** The blocks of the outermost level of `lines`. Nesting follows relative indentation, as in a `$select` list. */
export function blocksOf(lines: readonly Line[], document: string): Block[] {
  const blocks: Block[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = nth(lines, index);
    if (isBlank(line, document)) continue;
    const kind = kindOf(line, lines[index + 1]);
    let last = kind === "heading" && headingOf(line) === undefined ? index + 1 : index;
    const isInCode = (): boolean => nth(lines, last).fence !== undefined && !closesCode(nth(lines, last));
    for (let next = last + 1; next < lines.length && (kind === "item" || kind === "code"); next++) {
      const each = nth(lines, next);
      if (isBlank(each, document)) continue;
      if (!(isInCode() && each.fence) && !(kind === "item" && isNested(each, line))) break;
      last = next;
    }
    blocks.push({ kind, line, inner: lines.slice(index + 1, last + 1) });
    index = last;
  }
  return blocks;
}

const closesCode = ({ fence, fenceEdge }: Line): boolean => fenceEdge === "close" && !fence?.parent;

/** One stray space does not nest a checkbox under another. */
const isNested = (line: Line, item: Line): boolean =>
  (line.quotes[0] ?? line.indent) > item.indent + (checkboxOn(line) ? 1 : 0);

function kindOf(line: Line, next: Line | undefined): Block["kind"] {
  if (line.fence) return "code";
  if (line.quotes.length > 0 || !line.text) return "text";
  if (isRule(line)) return "rule";
  if (itemStartOf(line)) return "item";
  const isUnderlined = next !== undefined && next.indent === line.indent && /^(={3,}|-{3,})$/.test(next.text);
  return headingOf(line) !== undefined || isUnderlined ? "heading" : "text";
}
