import { type Edit, insert, replace } from "../../base/text/edit";
import { lineBreakOf } from "../../base/text/lineEnd";
import type { Span, Token } from "../../base/text/span";
import { frontMatterOf } from "./frontMatter";
import type { ListEditor, SourceTask } from "./model";
import { shifted, type SourceFile } from "./sourceMap";
import { asYaml, WrittenList } from "./writtenList";

export interface DependencyField {
  readonly key: string;
  /** The task's file, and every entry of its field without the quotes, in the file's own offsets. Undefined if it is broken. */
  readonly of: (task: SourceTask) => { file: SourceFile; entries: readonly Span[] } | undefined;
  /** An id as its own task writes it. */
  readonly spell: (id: string) => string;
}

/** Edits the dependencies of tasks that each have a file with front matter. An id is in the file's name, so it stays. */
export function frontMatterEditor({ key, of, spell }: DependencyField): ListEditor {
  const edit = (task: SourceTask, change: (file: SourceFile, list: WrittenList | undefined) => Edit[]): Edit[] => {
    const found = of(task);
    if (!found) return [];
    const { file, entries } = found;
    const field = frontMatterOf(file.text)?.fields.get(key);
    return change(file, field && new WrittenList(file.text, field, entries)).map((each) => shifted(each, file.start));
  };
  return {
    rewriteId: (task, token: Token, id) => (token === task.id ? [] : [replace(token, spell(id))]),
    addDependency: (task, id) =>
      edit(task, ({ text }, list) => list?.add([spell(id)]) ?? [newField(text, key, spell(id))]),
    removeDependencies: (task, references) =>
      edit(task, (file, list) => list?.remove(references.map(({ start }) => start - file.start)) ?? []),
  };
}

function newField(text: string, key: string, id: string): Edit {
  const lineBreak = lineBreakOf(text);
  const line = `${key}: [${asYaml(id)}]${lineBreak}`;
  const end = frontMatterOf(text)?.end;
  return insert(end ?? 0, end ? line : `---${lineBreak}${line}---${lineBreak}`);
}
