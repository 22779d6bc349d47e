import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Span } from "../../base/text/span";
import type { Source } from "../machine";
import { RecordTooLarge, type SavedRecord, unreadableAt } from "./record";
import type { Key } from "./values";

type Table = Record<Key, unknown>;

/** Without a prototype, so that a key named `__proto__` is a key like any other. */
const emptyTable = (): Table => Object.create(null) as Table;

export function parseToml(source: Source): SavedRecord {
  const root = emptyTable();
  const spans = new Map<string, Span>();

  function put(keys: readonly Key[], value: unknown, [start, end]: AST.Range): void {
    let table = root;
    keys.forEach((key, index) => {
      const next = keys[index + 1];
      table = (table[key] ??= next === undefined ? value : typeof next === "number" ? [] : emptyTable()) as Table;
    });
    spans.set(JSON.stringify(keys), { start, end });
  }

  function visit(node: AST.TOMLKeyValue | AST.TOMLTable | AST.TOMLContentNode, keys: readonly Key[]): void {
    if (node.type === "TOMLKeyValue") {
      visit(node.value, [...keys, ...node.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value))]);
    } else if (node.type === "TOMLValue") {
      put(keys, node.value, node.range);
    } else if (node.type === "TOMLArray") {
      put(keys, [], node.range);
      node.elements.forEach((element, index) => visit(element, [...keys, index]));
    } else {
      const inner = node.type === "TOMLTable" ? node.resolvedKey : keys;
      put(inner, emptyTable(), node.range);
      for (const pair of node.body) visit(pair, inner);
    }
  }

  try {
    for (const node of parseTOML(source.text, { tomlVersion: "1.1" }).body[0].body) visit(node, []);
  } catch (error) {
    // The parser runs out of stack on deep nesting, and on a string past the limit for a prompt.
    if (!(error instanceof ParseError)) throw new RecordTooLarge(source);
    throw unreadableAt(source, error.index, `it is not valid TOML (${error.message})`);
  }
  return { source, value: root, spanAt: (keys) => spans.get(JSON.stringify(keys)) };
}

/** `text` as a TOML string, in the quotes of `like` where they can hold it, so that a diff shows the change alone. */
export function tomlString(text: string, like: string): string {
  const escaped = JSON.stringify(text).replaceAll("\u007f", "\\u007f");
  if (like.startsWith("'''") && !/'''|'$|(?![\n\t])\p{Cc}/u.test(text)) return `'''\n${text}'''`;
  if (!/^("""|''')/.test(like)) return escaped;
  return `"""\n${escaped.slice(1, -1).replace(/\\./g, (escape) => (escape === "\\n" ? "\n" : escape))}"""`;
}
