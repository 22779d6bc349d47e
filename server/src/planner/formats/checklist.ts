import { contains, type Span, type Token } from "../../base/text/span";
import { bulletOf, type Line, textSpan } from "./markdownLines";
import type { SourceTask, Suppression } from "./model";
import { disabledCodes } from "./select/suppressions";

/** Text that was copied from a web page has no-break spaces between its words. */
export const lineToken = (line: Line): Token => ({ ...textSpan(line), value: line.text.replaceAll("\u00A0", " ") });

/** What is left of a token after its first `length` characters. */
export const after = ({ value, start, end }: Token, length: number): Token => ({
  value: value.slice(length),
  start: start + length,
  end,
});

export interface Checkbox {
  /** What stands in the box, or nothing. */
  readonly mark: string;
  readonly done: boolean;
  readonly underWay: boolean;
  readonly rest: Token;
}

export function checkboxOf(text: Token): Checkbox | undefined {
  const [box, mark = ""] = /^\\?\[\s?([^\s\]\\pP]?)\uFE0F?\s?\\?\]\s*/u.exec(text.value) ?? [];
  if (box === undefined) return undefined;
  return { mark, done: /[x✓✔✅]/iu.test(mark), underWay: /[-~/]/.test(mark), rest: after(text, box.length) };
}

/** The text of a list item that is neither quoted nor in a code block, where it would be an example. */
export function itemText(line: Line): Token | undefined {
  const bullet = line.fence || line.quotes.length > 0 ? undefined : bulletOf(line);
  return bullet && after(lineToken(line), bullet.width);
}

/** A task's text as its title, with wrapped lines joined, and the rest. */
export function titleAndDetails(text: Token, line: Line, body: readonly Line[]): [string, string | undefined] {
  let wrapped = 0;
  for (const next of line.text.startsWith("#") ? [] : body) {
    const isAdjacent = next.start - (body[wrapped - 1] ?? line).end <= "\r\n".length;
    if (!next.text || !isAdjacent || next.fence || bulletOf(next) || /^[*_]/.test(next.text)) break;
    wrapped++;
  }
  const details = body.slice(wrapped);
  const margin = details.find((each) => each.text)?.indent ?? 0;
  const indented = details.map((each) => each.text && " ".repeat(Math.max(each.indent - margin, 0)) + each.text);
  return [
    [text.value, ...body.slice(0, wrapped).map((each) => each.text)].join(" ").trim(),
    indented.join("\n").trim() || undefined,
  ];
}

/** An `orchplan-disable` comment covers the task that it is in or stands before. Above the first, it covers them all. */
export function suppressionsOf(lines: readonly Line[], tasks: readonly SourceTask[], whole: Span): Suppression[] {
  let next = 0;
  return lines.flatMap((line) =>
    line.comments.flatMap((comment) => {
      const codes = disabledCodes(comment);
      while ((tasks[next]?.span.end ?? Infinity) < line.start) next++;
      const span = tasks[next]?.span;
      if (!codes || !span) return [];
      return { codes, span: next === 0 && !contains(span, line.end) ? whole : span };
    }),
  );
}
