import { type Edit, insert, remove, replace } from "../../base/text/edit";
import { lineBreakOf, lineEnd } from "../../base/text/lineEnd";
import type { Span } from "../../base/text/span";
import type { Field } from "./frontMatter";

/** Unquoted, `01` would be a number to a YAML parser. */
export const asYaml = (id: string): string => (/^\p{L}[\p{L}\p{N}._-]*$/u.test(id) ? id : JSON.stringify(id));

/** A field of YAML or JSON that holds a list: in brackets, as bullets, as one value, or still empty. */
export class WrittenList {
  /** With their quotes. */
  private readonly entries: Span[];

  constructor(
    private readonly text: string,
    private readonly field: Field,
    private readonly unquoted: readonly Span[],
    /** Writes an entry where no other shows how. */
    private readonly write: (id: string) => string = asYaml,
  ) {
    this.entries = unquoted.map(({ start, end }) =>
      /["']/.test(text.charAt(start - 1)) ? { start: start - 1, end: end + 1 } : { start, end },
    );
  }

  add(ids: readonly string[]): Edit[] {
    const { text, field } = this;
    const last = this.entries.at(-1);
    const added = ids.map((id) => this.likeLastEntry(id));
    if (!last) {
      const empty = /^(?:\s*\[\s*\]|[ \t]*[^\s#]*)/.exec(text.slice(field.valueStart, field.end))?.[0] ?? "";
      const end = field.valueStart + empty.trimEnd().length;
      return [replace({ start: field.valueStart, end }, ` [${added.join(", ")}]`)];
    }
    const each = (lead: string): string => added.map((entry) => lead + entry).join("");
    const bullet = this.bulletBefore(last);
    if (bullet) return [insert(lineEnd(text, last.end), each(lineBreakOf(text) + bullet))];
    if (this.isBracketed()) return [insert(last.end, each(this.separator()))];
    return [insert(this.entries[0]?.start ?? last.start, "["), insert(last.end, `${each(", ")}]`)];
  }

  /** `starts` are those of unquoted entries. */
  remove(starts: readonly number[]): Edit[] {
    const { text, field, entries } = this;
    const gone = entries.filter((_, index) => starts.includes(this.unquoted[index]?.start ?? -1));
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last || gone.length === 0) return [];
    if (gone.length === entries.length) {
      const end = this.isBracketed() ? text.indexOf("]", last.end) + 1 : last.end;
      return [replace({ start: field.valueStart, end }, " []")];
    }
    if (this.bulletBefore(first))
      return gone.map((entry) => {
        const start = entry.start - (this.bulletBefore(entry)?.length ?? 0) - lineBreakOf(text).length;
        return remove({ start, end: lineEnd(text, entry.end) });
      });
    const kept = entries.filter((entry) => !gone.includes(entry)).map(({ start, end }) => text.slice(start, end));
    return [replace({ start: first.start, end: last.end }, kept.join(this.separator()))];
  }

  private likeLastEntry(id: string): string {
    const last = this.entries.at(-1);
    if (!last || !/^[\p{L}\p{N}._-]+$/u.test(id)) return this.write(id);
    const quote = /["']/.exec(this.text.charAt(last.start))?.[0];
    if (quote) return quote + id + quote;
    // JSON leaves only numbers bare.
    return this.write === asYaml || /^[1-9]\d*$/.test(id) ? id : this.write(id);
  }

  /** In `[a] and b` the reader takes the brackets for part of an entry. */
  private isBracketed(): boolean {
    return this.opening().trimStart().startsWith("[");
  }

  /** A list with a line for each entry stays so. */
  private separator(): string {
    return `,${/\[[ \t]*((?:\r\n?|\n)[ \t]*)$/.exec(this.opening())?.[1] ?? " "}`;
  }

  private opening(): string {
    return this.text.slice(this.field.valueStart, this.entries[0]?.start);
  }

  private bulletBefore({ start }: Span): string | undefined {
    const before = this.text.slice(this.field.start, start);
    const line = before.slice(Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1);
    return /^[ \t]*-[ \t]+$/.test(line) ? line : undefined;
  }
}
