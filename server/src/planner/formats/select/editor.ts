import { nth } from "../../../base/collections";
import { type Edit, insert, replace } from "../../../base/text/edit";
import type { Span, Token } from "../../../base/text/span";
import type { Line } from "../markdownLines";
import type { ListEditor, SourceTask } from "../model";
import { entriesIn, FieldEditor } from "./fieldEditor";
import { type Key, keys, type ListKey } from "./keys";
import { ListStyle } from "./style";
import { fieldsOf, type Item } from "./syntax";
import { winningField } from "./tasks";

/** Minimal edits to the tasks of a `$select` list, in its own style. */
export class SelectEditor implements ListEditor {
  private learnt: ListStyle | undefined;

  constructor(
    private readonly text: string,
    private readonly lines: readonly Line[],
    private readonly allItems: () => readonly Item[],
    private readonly itemOf: (task: SourceTask) => Item,
    private readonly inFence: boolean,
  ) {}

  get style(): ListStyle {
    return (this.learnt ??= new ListStyle(this.text, this.allItems(), this.inFence));
  }

  get fields(): FieldEditor {
    return new FieldEditor(this.text, this.style);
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
    return [field ? this.fields.setValue(field, value) : this.newField(item, key, () => ` ${value}`)];
  }

  addEntries(task: SourceTask, key: ListKey, values: readonly string[]): Edit[] {
    const item = this.itemOf(task);
    const field = fieldsOf(item, key)[0];
    if (field) return this.fields.append(field, values);
    return values.length > 0 ? [this.newField(item, key, (prefix) => this.valueText(key, values, prefix))] : [];
  }

  /** Indents flattened metadata, and all that is nested under it, to the item's text. */
  indentMisplaced(item: Item): Edit[] {
    const step = " ".repeat(item.bullet.mark.length + 1);
    const misplaced = [
      ...item.fields.filter(({ place }) => place === "misplaced"),
      ...item.notes.filter((note) => note.misplaced),
    ];
    const from = misplaced.reduce((first, { line }) => Math.min(first, line.start), Infinity);
    const marginWidth = this.style.marginOf(item.line).length;
    return this.lines
      .filter((line) => line.start >= from && line.start <= item.last.start && line.textStart < line.end)
      .map((line) => Math.min(line.start + marginWidth, line.textStart))
      .map((offset) => insert(offset, this.text[offset] === "\t" ? "\t" : step));
  }

  /** Leaves the cursor where the first entry of `key` belongs. */
  startEntry(task: SourceTask, key: ListKey): Edit[] {
    const item = this.itemOf(task);
    const field = fieldsOf(item, key)[0];
    const emptyValue = (prefix: string): string => this.valueText(key, [], prefix);
    return [withCursorAtEnd(field ? this.fields.openEntry(field) : this.newField(item, key, emptyValue))];
  }

  replaceEntry(task: SourceTask, token: Span, values: readonly string[]): Edit[] {
    return this.itemOf(task).fields.flatMap((field) => {
      const entry = entriesIn(field).find(({ start }) => start === token.start);
      return entry ? this.fields.replaceEntry(field, entry, values) : [];
    });
  }

  removeEntries(task: SourceTask, tokens: readonly Span[]): Edit[] {
    const starts = new Set(tokens.map(({ start }) => start));
    return this.itemOf(task).fields.flatMap((field) =>
      this.fields.removeEntries(field, ({ start }) => starts.has(start)),
    );
  }

  /** Leaves the cursor in a first, empty subtask. */
  startSubtask(task: SourceTask): Edit[] {
    const item = this.itemOf(task);
    const subtask = (prefix: string): string => this.style.eol + this.style.rowPrefix(prefix);
    const field = fieldsOf(item, "subtasks")[0];
    if (!field) return [withCursorAtEnd(this.newField(item, "subtasks", subtask))];
    const placeholder = /^(\\?\[\s*\\?\]|none)$/i.test(field.label.value.value) ? [this.fields.clear(field)] : [];
    return [...placeholder, withCursorAtEnd(insert(field.line.end, subtask(this.style.keyPrefix(item, field))))];
  }

  /** Adds a task at the end of the list, where it moves no default id, and leaves the cursor in its scope. */
  appendTask(title: string, words: readonly (readonly [Key, string])[], dependsOn: readonly string[] = []): Edit[] {
    const items = this.allItems();
    const last = nth(items, items.length - 1);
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
}

/** At the end of the text, but inside a pair of brackets that ends it. */
const withCursorAtEnd = (edit: Edit): Edit => ({
  ...edit,
  cursor: edit.text.length - (edit.text.endsWith("[]") ? 1 : 0),
});
