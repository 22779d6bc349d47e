import { nth } from "../../collections";
import { type Edit, insert, remove, replace } from "../../text/edit";
import type { Span, Token } from "../../text/span";
import type { Line } from "../markdownLines";
import type { ListEditor, SourceTask } from "../model";
import { isListKey, type Key, keys, type ListKey } from "./keys";
import { ListStyle } from "./style";
import { type Field, fieldsOf, type Item } from "./syntax";
import { unwrapped, winningField } from "./tasks";
import type { Entry, ListValue } from "./values";

/** Minimal edits to a `$select` list, in its own style. */
export class SelectEditor implements ListEditor {
  private learnt: ListStyle | undefined;

  constructor(
    private readonly text: string,
    private readonly lines: readonly Line[],
    private readonly items: readonly Item[],
    private readonly itemOf: (task: SourceTask) => Item,
    private readonly inFence: boolean,
  ) {}

  get style(): ListStyle {
    return (this.learnt ??= new ListStyle(this.text, this.items, this.inFence));
  }

  rewriteId(task: SourceTask, token: Token, id: string): Edit[] {
    return token === task.id ? [replace(token, id)] : this.replaceEntry(task, token, [id]);
  }

  addDependency(task: SourceTask, id: string): Edit[] {
    return this.addEntries(task, "depends_on", [id]);
  }

  removeDependencies(task: SourceTask, references: readonly Token[]): Edit[] {
    return this.removeEntries(task, references);
  }

  /** Gives `id`, `role` or `agent` a value. */
  setWord(task: SourceTask, key: "id" | "role" | "agent", value: string): Edit[] {
    const token = task[key];
    if (token) return [replace(token, value)];
    const item = this.itemOf(task);
    const field = winningField(item, key) ?? fieldsOf(item, key)[0];
    return [field ? this.fill(field, field.label.value, value) : this.newField(item, key, () => ` ${value}`)];
  }

  addEntries(task: SourceTask, key: ListKey, values: readonly string[]): Edit[] {
    const item = this.itemOf(task);
    const field = fieldsOf(item, key)[0];
    if (field) return this.append(field, values);
    return values.length > 0 ? [this.newField(item, key, (prefix) => this.valueText(key, values, prefix))] : [];
  }

  append(field: Field, values: readonly string[]): Edit[] {
    if (values.length === 0 || !isListKey(field.key)) return [];
    // Bare commands are not split at commas, so several of them need quotes.
    const quote =
      this.style.valueStyle(field.key, field).quote ||
      (field.key === "validation" && field.rows.length === 0 ? "`" : "");
    return [
      this.appendWritten(
        field,
        values.map((value) => this.style.entry(value, quote)),
      ),
    ];
  }

  /** Gives `to` the value of `from`, which goes. */
  moveValue(from: Field, to: Field): Edit[] {
    const { start, end } = unwrapped(to);
    return [
      this.fill(
        to,
        { start, end },
        from.pieces
          .map(({ value }) => value)
          .join(" ")
          .trim(),
      ),
      this.removeField(from),
    ];
  }

  /** Indents flattened metadata, and all that is nested under it, to the item's text. */
  indentMisplaced(item: Item): Edit[] {
    const step = " ".repeat(item.bullet.mark.length + 1);
    const starts = [
      ...item.fields.filter(({ place }) => place === "misplaced"),
      ...item.notes.filter(({ misplaced }) => misplaced),
    ];
    const from = starts.reduce((first, { line }) => Math.min(first, line.start), Infinity);
    const margin = this.style.marginOf(item.line);
    return this.lines
      .filter((line) => line.start >= from && line.start <= item.last.start && line.textStart < line.end)
      .map((line) =>
        insert(
          Math.min(line.start + margin.length, line.textStart),
          this.text[line.start + margin.length] === "\t" ? "\t" : step,
        ),
      );
  }

  private appendWritten(field: Field, written: readonly string[]): Edit {
    const row = field.rows.at(-1);
    if (row) {
      const prefix = this.text.slice(row.line.start, row.content.start).replace(/[-*+.)]$/, "$& ");
      return insert(row.line.end, written.map((entry) => this.style.eol + prefix + entry).join(""));
    }
    const value = nth(field.values, 0);
    const last = value.entries.at(-1);
    if (!last) return this.fill(field, value.inBrackets ?? value.source, written.join(", "));
    const piece = field.pieces.findLast(({ start }) => start === last.written.start);
    const ownLine = piece && piece !== field.pieces[0];
    const separator = ownLine ? `,${this.style.eol}${this.text.slice(this.lineStart(piece.start), piece.start)}` : ", ";
    const endsBareCommand = field.key === "validation" && !value.inBrackets && !last.quote;
    if (endsBareCommand) return replace(last.written, [this.style.entry(last.value, "`"), ...written].join(", "));
    return insert(this.endOf(last), written.map((entry) => separator + entry).join(""));
  }

  /** Leaves the cursor where the first entry of `key` belongs. */
  startEntry(task: SourceTask, key: ListKey): Edit[] {
    const item = this.itemOf(task);
    const field = fieldsOf(item, key)[0];
    return [
      withCursorAtEnd(
        field ? this.appendWritten(field, [""]) : this.newField(item, key, (prefix) => this.valueText(key, [], prefix)),
      ),
    ];
  }

  replaceEntry(task: SourceTask, token: Span, values: readonly string[]): Edit[] {
    const { field, entry } = this.locate(task, token);
    const written = values.map((value) => this.style.entry(value, entry.quote));
    const inRow = field.rows.find(({ content }) => content.start === entry.written.start);
    const separator = inRow ? this.style.eol + this.text.slice(inRow.line.start, inRow.content.start) : ", ";
    return [replace(entry.written, written.join(separator))];
  }

  removeEntries(task: SourceTask, tokens: readonly Span[]): Edit[] {
    const starts = new Set(tokens.map(({ start }) => start));
    const goes = (entry: Entry): boolean => starts.has(entry.start);
    return this.itemOf(task).fields.flatMap((field) => {
      const entries = field.values.flatMap((value) => value.entries);
      if (!entries.some(goes)) return [];
      if (entries.every(goes)) return [this.removeField(field)];
      return field.values.flatMap((value, index) => {
        const row = field.rows[index - 1];
        return row && value.entries.every(goes)
          ? [this.removeLines(row.line, row.line)]
          : this.removeFromValue(value, goes);
      });
    });
  }

  removeField(field: Field): Edit {
    const ends = [...field.pieces, ...field.rows.map((row) => row.content)].map((piece) => piece.end);
    const lineEnd = /[\r\n]|$/g;
    lineEnd.lastIndex = ends.reduce((a, b) => Math.max(a, b));
    return this.removeLines(field.line, { end: lineEnd.exec(this.text)?.index ?? this.text.length });
  }

  /** Leaves the cursor in a first, empty subtask. */
  startSubtask(task: SourceTask): Edit[] {
    const item = this.itemOf(task);
    const subtask = (prefix: string): string => this.style.eol + this.style.rowPrefix(prefix);
    const field = fieldsOf(item, "subtasks")[0];
    if (!field) return [withCursorAtEnd(this.newField(item, "subtasks", subtask))];
    const { value } = field.label;
    const placeholder = /^(\\?\[\s*\\?\]|none)$/i.test(value.value)
      ? [remove({ start: this.labelEnd(field), end: value.end })]
      : [];
    return [...placeholder, withCursorAtEnd(insert(field.line.end, subtask(this.style.keyPrefix(item, field))))];
  }

  /** Adds a task at the end of the list, where it moves no default id, and leaves the cursor in its scope. */
  appendTask(title: string, words: readonly (readonly [Key, string])[], dependsOn: readonly string[] = []): Edit[] {
    const last = nth(this.items, this.items.length - 1);
    const { eol } = this.style;
    const mark = last.bullet.mark.replace(/\d+/, (number) => String(Number(number) + 1));
    const item = { ...last, bullet: { ...last.bullet, mark }, fields: [], notes: [] };
    const prefix = this.style.keyPrefix(item);
    const line = (key: Key, value: string): string => eol + prefix + this.style.label(item, key) + value;
    const text = [
      `${eol}${this.style.marginOf(last.line)}${mark} ${title}`,
      ...words.map(([key, value]) => line(key, ` ${value}`)),
      dependsOn.length > 0 ? line("depends_on", this.valueText("depends_on", dependsOn, prefix)) : "",
      line("scope", this.valueText("scope", [], prefix)),
    ];
    return [withCursorAtEnd(insert(last.last.end, text.join("")))];
  }

  private newField(item: Item, key: Key, valueFor: (prefix: string) => string): Edit {
    const movable = item.fields.filter((field) => field.key !== "subtasks" && field.place !== "head");
    const after =
      key === "subtasks" ? movable.at(-1) : movable.findLast((field) => keys.indexOf(field.key) < keys.indexOf(key));
    const prefix = this.style.keyPrefix(item, after);
    const offset = (after?.last ?? item.lastOfHead).end;
    return insert(offset, this.style.eol + prefix + this.style.label(item, key) + valueFor(prefix));
  }

  private valueText(key: ListKey, values: readonly string[], prefix: string): string {
    const { form, quote } = this.style.valueStyle(key);
    const written = values.map((value) => this.style.entry(value, quote));
    if (form !== "rows") return form === "bare" ? ` ${written.join(", ")}` : ` [${written.join(", ")}]`;
    return (written.length > 0 ? written : [""])
      .map((entry) => this.style.eol + this.style.rowPrefix(prefix) + entry)
      .join("");
  }

  private fill(field: Field, span: Span, value: string): Edit {
    return replace(span, span.start === this.labelEnd(field) ? ` ${value}` : value);
  }

  private labelEnd({ label }: Field): number {
    return label.name.end + this.text.slice(label.name.end, label.value.start).trimEnd().length;
  }

  /** Just past an entry, and past the rest of the link if it is a link's label. */
  private endOf({ written }: Entry): number {
    return written.end + (/^\]\([^()\s]*\)/.exec(this.text.slice(written.end, written.end + 500))?.[0].length ?? 0);
  }

  /** Each entry takes the separator before it, or the one after it if nothing that stays comes first. */
  private removeFromValue({ entries }: ListValue, goes: (entry: Entry) => boolean): Edit[] {
    const firstKept = entries.findIndex((entry) => !goes(entry));
    return entries.flatMap((entry, index) => {
      if (!goes(entry)) return [];
      const { start, end } = entry.written;
      if (firstKept >= 0 && index > firstKept) return remove({ start: nth(entries, index - 1).written.end, end });
      return remove({ start, end: entries[index + 1]?.written.start ?? end });
    });
  }

  private removeLines(first: Line, last: Pick<Span, "end">): Edit {
    return remove({ start: first.start - (this.text.startsWith("\r\n", first.start - 2) ? 2 : 1), end: last.end });
  }

  private lineStart(offset: number): number {
    return this.text.lastIndexOf(this.style.eol, offset) + this.style.eol.length;
  }

  private locate(task: SourceTask, token: Span): { field: Field; entry: Entry } {
    for (const field of this.itemOf(task).fields) {
      const entry = field.values.flatMap((value) => value.entries).find(({ start }) => start === token.start);
      if (entry) return { field, entry };
    }
    throw new RangeError("The token is no entry of this task");
  }
}

/** At the end of the text, but inside a pair of brackets that ends it. */
const withCursorAtEnd = (edit: Edit): Edit => ({
  ...edit,
  cursor: edit.text.length - (edit.text.endsWith("[]") ? 1 : 0),
});
