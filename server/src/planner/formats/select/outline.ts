import { nth } from "../../../base/collections";
import { bulletOf, type Fence, isRule, type Line } from "../markdownLines";
import { ItemBuilder } from "./itemBuilder";
import { labelOf } from "./keys";
import { contentOf } from "./marker";
import type { Item } from "./syntax";

/**
 * Reads the list whose first item is `lines[from]`, and says at which index it ends. Nesting follows relative
 * indentation, not CommonMark's content offset, because that is how people and agents write.
 */
export function readOutline(
  lines: readonly Line[],
  from: number,
  leastIndent: number,
  to = lines.length,
): { items: Item[]; end: number } {
  const { fence: container, quotes } = nth(lines, from);
  const builder = new ItemBuilder();
  let end = from;
  for (let index = from; index < to; index++) {
    const line = nth(lines, index);
    if (!line.text) continue;
    const indent = line.quotes[quotes.length] ?? line.indent;
    const isCode = line.fence !== container;
    const isAside = line.quotes.length > quotes.length;
    const leavesContainer =
      line.quotes.length < quotes.length || (isCode ? !isInside(line.fence, container) : line.fenceEdge);
    if (leavesContainer) break;

    const bullet = isCode || isAside ? undefined : bulletOf(line);
    const content = contentOf(line, bullet);
    const label = isCode || isAside ? undefined : labelOf(content);
    const parsed = { line, bullet, content, label, afterBlank: index > end };
    if (isCode && line.fenceEdge !== "open") builder.addCode(line);
    else if (!isCode && builder.continueBrackets(parsed)) builder.skip(line);
    else if (bullet ? indent < leastIndent : indent <= builder.indent) break;
    else if (isCode) builder.addCode(line, indent);
    else if (!bullet && isRule(line)) builder.skip(line, indent);
    else builder.add(parsed, indent);
    end = index + 1;
  }
  return { items: builder.items, end };
}

function isInside(fence: Fence | undefined, container: Fence | undefined): boolean {
  return fence === container || (fence !== undefined && isInside(fence.parent, container));
}
