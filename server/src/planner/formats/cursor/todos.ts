import { at, type Span } from "../../../base/text/span";
import { enforce } from "../../limits";
import type { Field } from "../frontMatter";
import { parseYaml } from "../issues/yamlTree";
import { fieldOf, itemsOf, type Value } from "../tree";

/** The rest of a `content:` line, unless it opens a block or is in quotes. */
const BARE_CONTENT = /^([ \t]*(?:-[ \t]+)?content:[ \t]+)(?![|>][-+\d]*[ \t]*$|["'])(\S(?:.*\S)?)/gm;
/** Quotes that close before the line ends, as in `"Save" button`, are part of the text. */
const PARTLY_QUOTED =
  /^([ \t]*(?:-[ \t]+)?content:[ \t]+)((?:"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\r\n]|'')*'(?!'))[ \t]*[^\s#](?:.*\S)?)/gm;

/** A longer list is parsed a few todos at a time, since the parser takes far more memory than what it gives. */
const PIECE_LENGTH = 20_000;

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
  const todos = parseInPieces(text.slice(0, field.start) + source, field);

  const restored = (todo: Value): Value => {
    const content = fieldOf(todo, "content");
    if (!content || !hiddenAt.has(content.start)) return todo;
    const written = text.slice(content.start, content.end).replace(/\s+/g, " ");
    return { ...todo, fields: new Map(todo.fields).set("content", { ...content, text: written }) };
  };
  return todos.items ? { ...todos, items: todos.items.map(restored) } : todos;
}

function parseInPieces(text: string, field: Field): Value {
  const [first = field, ...rest] = piecesOf(text, field);
  const todos: Value = fieldOf(parseYaml(text, first), "todos") ?? field;
  if (rest.length === 0) return todos;
  const more = rest.flatMap((piece) => itemsOf(parseYaml(text, piece)));
  return { start: todos.start, end: field.end, items: [...itemsOf(todos), ...more] };
}

/** Each piece but the first starts with the bullet of a todo. */
function piecesOf(text: string, field: Field): Span[] {
  const pieces: Span[] = [];
  let { start } = field;
  let todoCount = 0;
  let todoIndent: string | undefined;
  for (const { 1: indent, index } of text.slice(field.start, field.end).matchAll(/^( *)-(?=\s)/gm)) {
    if (indent !== (todoIndent ??= indent)) continue;
    const bullet = field.start + index;
    enforce("tasks", ++todoCount, at(bullet));
    if (todoCount === 1 || bullet - start < PIECE_LENGTH) continue;
    pieces.push({ start, end: bullet });
    start = bullet;
  }
  return [...pieces, { start, end: field.end }];
}
