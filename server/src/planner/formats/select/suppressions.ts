import { lastPassing } from "../../../base/collections";
import { contains, type Span } from "../../../base/text/span";
import type { Line } from "../markdownLines";
import type { Suppression } from "../model";
import type { Item } from "./syntax";

export const disableComment = (code: string): string => `<!-- orchplan-disable ${code} -->`;

/** Other linters spell their rules with hyphens, so `missing-scope` is `missing_scope`. */
export function disabledCodes(comment: string): string[] | undefined {
  const [word, ...rest] = comment
    .toLowerCase()
    .replaceAll("-", "_")
    .split(/[\s,:]+/);
  return word === "orchplan_disable" ? rest.filter(Boolean) : undefined;
}

/** A comment before the first item covers the list. A later one covers the task that it is in, or stands before. */
export function readSuppressions(lines: readonly Line[], allItems: () => readonly Item[], list: Span): Suppression[] {
  return lines
    .filter(({ comments }) => comments.length > 0)
    .flatMap((line) =>
      line.comments.flatMap((comment) => {
        const codes = disabledCodes(comment);
        if (!codes) return [];
        const items = allItems();
        const item = line.start < (items[0]?.line.start ?? 0) ? undefined : itemFor(line, items);
        return { codes, span: item ? { start: item.line.start, end: item.last.end } : list };
      }),
    );
}

function itemFor(line: Line, items: readonly Item[]): Item | undefined {
  const index = lastPassing(items, (item) => item.line.start <= line.start);
  const above = items[index];
  const isWithin =
    above &&
    (contains({ start: above.line.start, end: above.last.end }, line.start) || line.indent > above.line.indent);
  if (isWithin) return itemFor(line, above.children) ?? above;
  const below = items[index + 1];
  return below && line.indent >= below.line.indent && !line.text ? below : undefined;
}
