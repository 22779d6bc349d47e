import { type Edit, insert, remove, replace } from "../../base/text/edit";
import { lineEnd } from "../../base/text/lineEnd";
import type { Span, Token } from "../../base/text/span";
import { type Field, frontMatterOf } from "./frontMatter";
import type { ListEditor, SourceTask } from "./model";
import { shifted, type SourceFile } from "./sourceMap";

export interface DependencyField {
  readonly key: string;
  /** The task's file, and every entry of its field without the quotes, in the file's own offsets. Undefined if it is broken. */
  readonly of: (task: SourceTask) => { file: SourceFile; entries: readonly Span[] } | undefined;
  /** An id as its own task writes it. */
  readonly spell: (id: string) => string;
}

/** Edits the dependencies of tasks that each have a file with front matter. An id is in the file's name, so it stays. */
export function frontMatterEditor({ key, of, spell }: DependencyField): ListEditor {
  const edit = (task: SourceTask, change: (list: WrittenList, start: number) => Edit[]): Edit[] => {
    const found = of(task);
    if (!found) return [];
    const { file, entries } = found;
    return change(new WrittenList(file.text, key, entries), file.start).map((each) => shifted(each, file.start));
  };
  return {
    rewriteId: (task, token: Token, id) => (token === task.id ? [] : [replace(token, spell(id))]),
    addDependency: (task, id) => edit(task, (list) => list.add(spell(id))),
    removeDependencies: (task, references) =>
      edit(task, (list, start) => list.remove(references.map((reference) => reference.start - start))),
  };
}

/** A field that holds a list: in brackets, as bullets, as one value, or not at all yet. */
class WrittenList {
  private readonly field: Field | undefined;
  private readonly frontMatterEnd: number | undefined;
  /** With their quotes. */
  private readonly entries: Span[];
  private readonly lineBreak: string;

  constructor(
    private readonly text: string,
    private readonly key: string,
    private readonly unquoted: readonly Span[],
  ) {
    const frontMatter = frontMatterOf(text);
    this.field = frontMatter?.fields.get(key);
    this.frontMatterEnd = frontMatter?.end;
    this.lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    this.entries = unquoted.map(({ start, end }) =>
      /["']/.test(text.charAt(start - 1)) ? { start: start - 1, end: end + 1 } : { start, end },
    );
  }

  add(id: string): Edit[] {
    const { text, field, lineBreak } = this;
    const last = this.entries.at(-1);
    // Unquoted, `01` would be a number to a YAML parser.
    const quote = last ? (/["']/.exec(text.charAt(last.start))?.[0] ?? "") : /^\d/.test(id) ? '"' : "";
    const entry = quote + id + quote;
    if (!field) {
      const line = `${this.key}: [${entry}]${lineBreak}`;
      return [insert(this.frontMatterEnd ?? 0, this.frontMatterEnd ? line : `---${lineBreak}${line}---${lineBreak}`)];
    }
    if (!last) {
      const empty = /^(?:\s*\[\s*\]|[ \t]*[^\s#]*)/.exec(text.slice(field.valueStart, field.end))?.[0] ?? "";
      const end = field.valueStart + empty.trimEnd().length;
      return [replace({ start: field.valueStart, end }, ` [${entry}]`)];
    }
    const bullet = this.bulletBefore(last);
    if (bullet) return [insert(lineEnd(text, last.end), lineBreak + bullet + entry)];
    if (this.isBracketed(field)) return [insert(last.end, `, ${entry}`)];
    return [insert(this.entries[0]?.start ?? last.start, "["), insert(last.end, `, ${entry}]`)];
  }

  /** `starts` are those of unquoted entries. */
  remove(starts: readonly number[]): Edit[] {
    const { text, field, entries } = this;
    const gone = entries.filter((_, index) => starts.includes(this.unquoted[index]?.start ?? -1));
    const [first, last] = [entries[0], entries.at(-1)];
    if (!field || !first || !last || gone.length === 0) return [];
    if (gone.length === entries.length) {
      const end = this.isBracketed(field) ? text.indexOf("]", last.end) + 1 : last.end;
      return [replace({ start: field.valueStart, end }, " []")];
    }
    if (this.bulletBefore(first))
      return gone.map((entry) => {
        const start = entry.start - (this.bulletBefore(entry)?.length ?? 0) - this.lineBreak.length;
        return remove({ start, end: lineEnd(text, entry.end) });
      });
    const kept = entries.filter((entry) => !gone.includes(entry)).map(({ start, end }) => text.slice(start, end));
    return [replace({ start: first.start, end: last.end }, kept.join(", "))];
  }

  /** In `[a] and b` the reader takes the brackets for part of an entry. */
  private isBracketed({ valueStart }: Field): boolean {
    return this.text.slice(valueStart, this.entries[0]?.start).trimStart().startsWith("[");
  }

  private bulletBefore({ start }: Span): string | undefined {
    const before = this.text.slice(this.field?.start, start);
    const line = before.slice(Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1);
    return /^[ \t]*-[ \t]+$/.test(line) ? line : undefined;
  }
}
