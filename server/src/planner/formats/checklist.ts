import { type Edit, replace } from "../../base/text/edit";
import { contains, type Span, type Token, touches } from "../../base/text/span";
import { bulletOf, headingOf, isRule, type Line, scanLines, textSpan } from "./markdownLines";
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

/** Word processors and chats draw the box with one character. */
const CHECKBOX = /^(?:\\?\[\s?([^\s\]\\pP]?)\uFE0F?\s?\\?\]|([☐⬜◻□☑☒])\uFE0F?)\s*/u;

export function checkboxOf(text: Token): Checkbox | undefined {
  const [box, inBox, drawn] = CHECKBOX.exec(text.value) ?? [];
  const mark = inBox ?? (/[☑☒]/.test(drawn ?? "") ? "x" : "");
  if (box === undefined) return undefined;
  return { mark, done: /[x✓✔✅]/iu.test(mark), underWay: /[-~/]/.test(mark), rest: after(text, box.length) };
}

/** The text of a list item that is neither quoted nor in a code block, where it would be an example. */
export function itemText(line: Line): Token | undefined {
  const bullet = line.fence || line.quotes.length > 0 ? undefined : bulletOf(line);
  return bullet && after(lineToken(line), bullet.width);
}

/** The checkbox that a line starts with. People also write it with no bullet, or with no space after the bullet. */
export function checkboxOn(line: Line): Checkbox | undefined {
  if (line.fence || line.quotes.length > 0) return undefined;
  const content = itemText(line) ?? after(lineToken(line), Number(/^[-*+]\[/.test(line.text)));
  // `[1]` cites a source, and `[x](url)` is a link.
  return /^\\?\[(\d|.?\][([:])/.test(content.value) ? undefined : checkboxOf(content);
}

/** Ticks every open checkbox in `span`, but none in code. */
export const tickEveryBox = (text: string, span: Span): Edit[] =>
  withoutOpenFences(scanLines(text)).flatMap((line) => {
    const box = touches(line, span) ? checkboxOn(line) : undefined;
    if (!box || box.done) return [];
    const before = text.slice(line.textStart, box.rest.start);
    const drawn = line.textStart + before.search(/[☐⬜◻□]/);
    if (!before.includes("[")) return replace({ start: drawn, end: drawn + 1 }, "☑");
    return replace(
      { start: line.textStart + before.indexOf("[") + 1, end: line.textStart + before.lastIndexOf("]") },
      "x",
    );
  });

/** A code fence that is never closed, or that holds the whole file, would hide tasks, so its lines count as text. */
export function withoutOpenFences(lines: readonly Line[]): readonly Line[] {
  const last = lines.at(-1);
  const open = new Set<Line["fence"]>();
  for (let fence = last?.fenceEdge === "close" ? last.fence?.parent : last?.fence; fence; fence = fence.parent)
    open.add(fence);
  // An assistant's answer is sometimes saved with the fence that it came in.
  const wrapper = lines.find(({ text }) => text)?.fence;
  if (/^(md|markdown)$/i.test(wrapper?.language ?? "") && lines.findLast(({ text }) => text)?.fence === wrapper)
    open.add(wrapper);
  return open.size === 0 ? lines : lines.map((line) => (open.has(line.fence) ? { ...line, fence: undefined } : line));
}

/** Neighbouring lines as they were written, with `\n` between them and without the margin of the first. */
export function textOfLines(lines: readonly Line[], document: string): string {
  const texts = lines.map(({ start, end }) => document.slice(start, end).trimEnd());
  const margin = /^\s*/.exec(texts.find(Boolean) ?? "")?.[0] ?? "";
  return texts
    .map((text) => (text.startsWith(margin) ? text.slice(margin.length) : text.trimStart()))
    .join("\n")
    .trim();
}

/** Whether a document says anything beside its tasks and headings. */
export function hasOtherText(lines: readonly Line[], tasks: readonly SourceTask[]): boolean {
  let next = 0;
  return lines.some((line) => {
    while ((tasks[next]?.span.end ?? Infinity) < line.start) next++;
    const isInTask = (tasks[next]?.span.start ?? Infinity) <= line.end;
    return !isInTask && line.text !== "" && headingOf(line) === undefined && !isRule(line);
  });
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
