import { largest, nth } from "../../../base/collections";
import { type Edit, insert, remove, replace } from "../../../base/text/edit";
import { lineEnd } from "../../../base/text/lineEnd";
import type { Span } from "../../../base/text/span";
import type { Line } from "../markdownLines";
import { isListKey } from "./keys";
import type { ListStyle } from "./style";
import type { Field } from "./syntax";
import { unwrapped } from "./tasks";
import type { Entry, ListValue } from "./values";

export const entriesIn = (field: Field): Entry[] => field.values.flatMap((value) => value.entries);

/** Edits to one `key: value` that is already there. */
export class FieldEditor {
  constructor(
    private readonly text: string,
    private readonly style: ListStyle,
  ) {}

  setValue(field: Field, value: string): Edit {
    return this.fill(field, unwrapped(field), value);
  }

  /** Takes the value away, with the space before it. */
  clear(field: Field): Edit {
    return remove({ start: this.labelEnd(field), end: field.label.value.end });
  }

  append(field: Field, values: readonly string[]): Edit[] {
    if (values.length === 0 || !isListKey(field.key)) return [];
    // Bare commands are not split at commas, so several of them need quotes.
    const needsQuotes = field.key === "validation" && field.rows.length === 0;
    const quote = this.style.valueStyle(field.key, field).quote || (needsQuotes ? "`" : "");
    const written = values.map((value) => this.style.entry(value, quote));
    return [this.appendWritten(field, written)];
  }

  /** Makes room for one more entry. The edit's text ends where that belongs. */
  openEntry(field: Field): Edit {
    return this.appendWritten(field, [""]);
  }

  replaceEntry(field: Field, entry: Entry, values: readonly string[]): Edit {
    const row = field.rows.find(({ content }) => content.start === entry.written.start);
    const separator = row ? this.breakBefore(row.content.start) : ", ";
    return replace(entry.written, values.map((value) => this.style.entry(value, entry.quote)).join(separator));
  }

  /** The last entry takes its key along. */
  removeEntries(field: Field, goes: (entry: Entry) => boolean): Edit[] {
    const entries = entriesIn(field);
    if (!entries.some(goes)) return [];
    if (entries.every(goes)) return this.remove(field);
    return field.values.flatMap((value, index) => {
      const row = field.rows[index - 1];
      return row && value.entries.every(goes) ? this.removeLines(row.line, row.line.end) : removeFrom(value, goes);
    });
  }

  /** Row by row, since a key that was indented too far may stand between two of them. */
  remove({ line, pieces, rows }: Field): Edit[] {
    const valueEnd = largest(pieces.map(({ end }) => end));
    return [
      this.removeLines(line, lineEnd(this.text, valueEnd)),
      ...rows.map((row) => this.removeLines(row.line, row.line.end)),
    ];
  }

  private appendWritten(field: Field, written: readonly string[]): Edit {
    const row = field.rows.at(-1);
    if (row) {
      const prefix = this.breakBefore(row.content.start).replace(/[-*+.)]$/, "$& ");
      return insert(row.line.end, written.map((entry) => prefix + entry).join(""));
    }
    const value = nth(field.values, 0);
    const last = value.entries.at(-1);
    if (!last) return this.fill(field, value.inBrackets ?? value.source, written.join(", "));
    const endsBareCommand = field.key === "validation" && !value.inBrackets && !last.quote;
    if (endsBareCommand) return replace(last.written, [this.style.entry(last.value, "`"), ...written].join(", "));
    const hasOwnLine = field.pieces.slice(1).some(({ start }) => start === last.written.start);
    const separator = hasOwnLine ? `,${this.breakBefore(last.written.start)}` : ", ";
    return insert(this.endOf(last), written.map((entry) => separator + entry).join(""));
  }

  private fill(field: Field, span: Span, value: string): Edit {
    return replace(span, span.start === this.labelEnd(field) ? ` ${value}` : value);
  }

  private labelEnd({ label }: Field): number {
    return label.name.end + this.text.slice(label.name.end, label.value.start).trimEnd().length;
  }

  /** Just past an entry, and past the rest of the link if it is a link's label. */
  private endOf({ written }: Entry): number {
    const restOfLink = /\]\([^()\s]*\)/y;
    restOfLink.lastIndex = written.end;
    return restOfLink.test(this.text) ? restOfLink.lastIndex : written.end;
  }

  /** A line ending, and all that precedes `offset` on its line. */
  private breakBefore(offset: number): string {
    const lineStart = Math.max(this.text.lastIndexOf("\n", offset - 1), this.text.lastIndexOf("\r", offset - 1)) + 1;
    return this.style.eol + this.text.slice(lineStart, offset);
  }

  private removeLines(first: Line, end: number): Edit {
    return remove({ start: first.start - (this.text.startsWith("\r\n", first.start - 2) ? 2 : 1), end });
  }
}

/** Each entry takes the separator before it, or the one after it if nothing that stays comes first. */
function removeFrom({ entries }: ListValue, goes: (entry: Entry) => boolean): Edit[] {
  const firstKept = entries.findIndex((entry) => !goes(entry));
  return entries.flatMap((entry, index) => {
    if (!goes(entry)) return [];
    const { start, end } = entry.written;
    if (firstKept >= 0 && index > firstKept) return remove({ start: nth(entries, index - 1).written.end, end });
    return remove({ start, end: entries[index + 1]?.written.start ?? end });
  });
}
