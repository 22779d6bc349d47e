import { isListKey } from "../../formats/select/keys";
import { closerOf } from "../../formats/select/quoting";
import type { Field } from "../../formats/select/syntax";
import type { SelectSyntax } from "../../formats/select/listSyntax";
import { replace } from "../../../base/text/edit";
import { at, contains, type Span } from "../../../base/text/span";
import type { Completion, Cursor } from "./item";

/** The entry of a list value that the cursor is in, or about to begin. */
export interface EntryAt {
  /** From the entry's start, inside any quote, to the cursor. */
  readonly typed: string;
  /** The values of the other entries. */
  readonly others: ReadonlySet<string>;
  /** Writes `value` there, quoted as needed. The cursor stays inside one that is `unfinished`. */
  write(value: string, unfinished?: boolean): Pick<Completion, "edit" | "filter">;
}

interface Slot {
  readonly content: Span;
  readonly written: Span;
  readonly quote: string;
  /** What must come first, where the cursor touches the colon. */
  readonly lead?: string;
}

export function entryAt({ editor: { style } }: SelectSyntax, field: Field, cursor: Cursor): EntryAt | undefined {
  const { text, offset, lineStart, after } = cursor;
  const entries = field.values.flatMap((value) => value.entries);
  const entry = entries.find((each) => contains(each, offset));
  const slot: Slot | undefined = entry ? { ...entry, content: entry } : emptySlot(field, cursor);
  if (!slot || !isListKey(field.key)) return undefined;
  const { content, written, quote, lead = "" } = slot;
  if (written.start < lineStart || written.end > offset + after.length) return undefined;

  const usualQuote = style.valueStyle(field.key, field).quote;
  const isClosed = written.end > content.end;
  return {
    typed: text.slice(content.start, offset),
    others: new Set(entries.filter((each) => each !== entry).map(({ value }) => value)),
    write(value, unfinished = false) {
      const whole = style.entry(value, quote || (unfinished ? "" : usualQuote));
      if (isClosed && whole === quote + value + closerOf(quote))
        return { edit: replace(content, value), filter: value };
      const isQuoted = whole !== value;
      return {
        edit: {
          ...replace(written, lead + whole),
          cursor: unfinished && isQuoted ? lead.length + whole.length - 1 : undefined,
        },
        filter: text.slice(written.start, content.start) + value,
      };
    },
  };
}

/** The word at the cursor as an entry, where no reader knows the place. `spell` gives what is written for a value. */
export function wordAsEntry(
  { offset, before, after }: Cursor,
  others: Iterable<string>,
  spell = (value: string): string => value,
): EntryAt {
  const typed = /[^\s,;[("'`]*$/.exec(before)?.[0] ?? "";
  const span = { start: offset - typed.length, end: offset + after.search(/[\s,;\])"'`]|$/) };
  return { typed, others: new Set(others), write: (value) => ({ edit: replace(span, spell(value)), filter: value }) };
}

/** Where nothing has been typed yet but, at most, a quote. */
function emptySlot(field: Field, { text, offset, lineStart, before, after, asked }: Cursor): Slot | undefined {
  const onKeyLine = field.line.start === lineStart;
  const value = onKeyLine
    ? text.slice(field.label.name.end, offset).replace(/^[*_`]*\s*[:：][*_]*/, "")
    : before.replace(/^[\s>]*([-*+] )?/, "");
  const [, separator, space, quote] = /(^|[[,])(\s*)(["'`“‘]?)$/.exec(value) ?? [];
  if (quote === undefined) return undefined;
  const brackets = field.values[0]?.inBrackets;
  if (brackets && offset < brackets.start) return undefined;
  if (brackets && offset > brackets.end && text.slice(brackets.end, offset).includes("]")) return undefined;
  // After `key: ` a bracket or a new line usually follows, and after a comma a space.
  const isEarly = !quote && (separator === "," ? !space : !separator && (onKeyLine || !/[-*+] $/.test(before)));
  if (isEarly && !asked) return undefined;
  const end = offset + Number(quote !== "" && after.startsWith(closerOf(quote)));
  const lead = onKeyLine && value === "" ? " " : "";
  return { content: at(offset), written: { start: offset - quote.length, end }, quote, lead };
}
