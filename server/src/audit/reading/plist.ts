import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import type { Span } from "../../base/text/span";
import type { Source } from "../machine";
import { decoded, type Passage, rewrite, verbatim } from "./passage";
import { originAt, type SavedRecord, unreadableAt } from "./record";
import { type Key, textAt } from "./values";

const elementsIn = (element: XmlElement | null): XmlElement[] =>
  element?.children.filter((child) => child instanceof XmlElement) ?? [];

export function parsePlist(source: Source): SavedRecord {
  const spans = new Map<string, Span>();

  function valueOf(element: XmlElement | undefined, keys: readonly Key[]): unknown {
    if (!element) return undefined;
    const start = source.text.indexOf(">", element.start) + 1;
    spans.set(JSON.stringify(keys), { start, end: Math.max(start, source.text.lastIndexOf("<", element.end - 1)) });
    const items = elementsIn(element);
    if (element.name === "array") return items.map((item, index) => valueOf(item, [...keys, index]));
    if (element.name === "dict")
      return Object.fromEntries(
        items.flatMap(({ name, text }, index) =>
          name === "key" ? [[text, valueOf(items[index + 1], [...keys, text])]] : [],
        ),
      );
    if (element.name === "true" || element.name === "false") return element.name === "true";
    return element.name === "integer" ? Number(element.text) : element.text;
  }

  try {
    // Apple's parser, unlike XML, allows `--` in a comment and blanks before the declaration.
    const plain = source.text.replace(/<!--.*?(?:-->|$)|<\?xml[^>]*>/gs, (skipped) => " ".repeat(skipped.length));
    const value = valueOf(elementsIn(parseXml(plain, { includeOffsets: true }).root)[0], []);
    return { source, value, spanAt: (keys) => spans.get(JSON.stringify(keys)) };
  } catch (error) {
    const reason = (error as Error).message.replace(/ \(line.*/s, "");
    const offset = error instanceof XmlError ? error.pos : 0;
    throw unreadableAt(
      source,
      source.text[offset - 1] === "&" ? offset - 1 : offset,
      `it is not a valid property list (${reason})`,
    );
  }
}

export function plistString(record: SavedRecord, ...keys: readonly Key[]): Passage {
  const { source, start, end } = originAt(record, ...keys);
  return decoded(textAt(record.value, ...keys) ?? "", () =>
    rewrite(verbatim(source, start, end), /&#?\w+;|\r\n|(<!\[CDATA\[)/g, ([, markup]) => (markup ? "" : "?")),
  );
}
