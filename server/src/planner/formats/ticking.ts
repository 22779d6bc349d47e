// The ways in which formats record that a task is finished. Offsets are those of the file.
import { type Edit, insert, replace } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import type { SourceFile } from "./sourceMap";
import { fieldOf, parseJson } from "./tree";

const BOX = /^([ \t>]*(?:(?:[-*+]|\d+[.)]|#+)[ \t]+)?\\?\[)[^\]\r\npP]{0,3}(?=\\?\](?!\())/gm;
const BULLET = /^[ \t>]*(?:[-*+]|\d+[.)])[ \t]+/;

const lineBreakOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

/** Ticks the box of a list item, or of every step under a heading. A task without a box gets one. */
export function tickBoxes({ text }: SourceFile, span: Span): Edit[] {
  const start = Math.max(text.lastIndexOf("\n", span.start), text.lastIndexOf("\r", span.start)) + 1;
  const record = text.slice(start, span.end);
  const boxes = [...record.matchAll(BOX)];
  const bullet = BULLET.exec(record)?.[0];
  const hasOwnBox = boxes[0]?.index === 0;
  if (bullet !== undefined && !hasOwnBox) return [insert(start + bullet.length, "[x] ")];
  if (boxes.length === 0) return [insert(start + record.trimEnd().length, `${lineBreakOf(text).repeat(2)}- [x] Done`)];
  return (hasOwnBox ? boxes.slice(0, 1) : boxes).map(({ 0: box, 1: opening = "", index }) =>
    replace({ start: start + index + opening.length, end: start + index + box.length }, "x"),
  );
}

export const setJsonStatus =
  (status: string) =>
  ({ text }: SourceFile, span: Span): Edit[] => {
    const old = fieldOf(parseJson(text, span), "status");
    if (!old) return [insert(span.start + 1, `"status": "${status}", `)];
    return [replace(old, text[old.start - 1] === '"' ? status : `"${status}"`)];
  };

export const setYamlStatus =
  (status: string) =>
  ({ text }: Pick<SourceFile, "text">, span: Span): Edit[] => {
    const record = text.slice(span.start, span.end);
    const old = /^([ \t]{0,3}status[ \t]*:).*/im.exec(record);
    if (old)
      return [
        replace({ start: span.start + old.index, end: span.start + old.index + old[0].length }, `${old[1]} ${status}`),
      ];
    const id = /^([ \t]{0,3})id[ \t]*:/im.exec(record);
    return id ? [insert(span.start + id.index, `${id[1]}status: ${status}${lineBreakOf(text)}`)] : [];
  };
