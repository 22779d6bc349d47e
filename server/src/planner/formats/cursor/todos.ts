import type { Field } from "../frontMatter";
import { parseYaml } from "../issues/yamlTree";
import { fieldOf, type Value } from "../tree";

/** The rest of a `content:` line, unless it opens a block or is in quotes. */
const BARE_CONTENT = /^([ \t]*(?:-[ \t]+)?content:[ \t]+)(?![|>][-+\d]*[ \t]*$|["'])(\S(?:.*\S)?)/gm;
/** Quotes that close before the line ends, as in `"Save" button`, are part of the text. */
const PARTLY_QUOTED =
  /^([ \t]*(?:-[ \t]+)?content:[ \t]+)((?:"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\r\n]|'')*'(?!'))[ \t]*[^\s#](?:.*\S)?)/gm;

/**
 * The value of `todos`. Cursor takes a todo's text as it stands, even where YAML would not, as in
 * `content: Step 1: Parse`. So such text is hidden from the parser, and put back after it.
 */
export function parseTodos(text: string, field: Field): Value {
  const hiddenAt = new Set<number>();
  const hide = (_line: string, lead: string, content: string, offset: number): string => {
    hiddenAt.add(field.start + offset + lead.length);
    return lead + "x".repeat(content.length);
  };
  const source = text.slice(field.start, field.end).replace(BARE_CONTENT, hide).replace(PARTLY_QUOTED, hide);
  const todos = fieldOf(parseYaml(text.slice(0, field.start) + source, field), "todos") ?? field;

  const restored = (todo: Value): Value => {
    const content = fieldOf(todo, "content");
    if (!content || !hiddenAt.has(content.start)) return todo;
    const written = text.slice(content.start, content.end).replace(/\s+/g, " ");
    return { ...todo, fields: new Map(todo.fields).set("content", { ...content, text: written }) };
  };
  return "items" in todos ? { ...todos, items: todos.items?.map(restored) } : todos;
}
