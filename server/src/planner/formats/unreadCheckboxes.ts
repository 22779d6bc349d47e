import { lastPassing } from "../../base/collections";
import type { Span, Token } from "../../base/text/span";
import { type Checkbox, checkboxOf, itemText, lineToken } from "./checklist";
import { type Line, textSpan } from "./markdownLines";
import type { ReaderFinding } from "./model";

/** `[x](url)` is a link. */
export const checkboxUnlessLink = (text: Token): Checkbox | undefined =>
  /^\[.?\]\(/.test(text.value) ? undefined : checkboxOf(text);

/**
 * One note for each list of open checkboxes that lie outside all that a reader took in. `read` is in the order of
 * the file, and `exampleId` shows the format's ids.
 */
export function unreadCheckboxes(lines: readonly Line[], read: readonly Span[], exampleId: string): ReaderFinding[] {
  const lists: { first: Line; count: number }[] = [];
  let current: (typeof lists)[number] | undefined;
  for (const line of lines) {
    if (!line.text || line.fence || line.quotes.length > 0) continue;
    const isRead = (read[lastPassing(read, ({ start }) => start <= line.end)]?.end ?? -1) >= line.textStart;
    const checkbox = isRead ? undefined : checkboxUnlessLink(itemText(line) ?? lineToken(line));
    if (isRead || (!checkbox && line.indent <= (current?.first.indent ?? 0))) current = undefined;
    else if (checkbox && !checkbox.done) {
      if (!current) lists.push((current = { first: line, count: 0 }));
      current.count++;
    }
  }
  return lists.map(({ first, count }) => ({
    code: "unread_item",
    severity: "info",
    span: textSpan(first),
    message:
      count === 1
        ? `This checkbox is not one of the tasks, so no wave or run includes it. If it is work, start it with an id such as ${exampleId}.`
        : `These ${count} checkboxes are not among the tasks, so no wave or run includes them. If they are work, start each with an id such as ${exampleId}.`,
    subjects: [],
  }));
}
