import type * as Yaml from "yaml";
import { at, type Span } from "../../../base/text/span";
import { enforce } from "../../limits";
import { InvalidSyntax, type Value } from "../tree";

/** Parses the part of `document` that `span` covers. */
export function parseYaml(document: string, span: Span): Value {
  // The library takes hundreds of bytes for each character of a dense text.
  enforce("yamlCharacters", span.end - span.start, at(span.start));
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would run the library at every start, and analysis cannot await.
  const { parseDocument, isAlias, isMap, isNode, isScalar, isSeq } = require("yaml") as typeof Yaml;
  const place = (start: number, end: number): Span => ({
    start: Math.min(span.start + start, span.end),
    end: Math.min(span.start + end, span.end),
  });

  return refusingDepth(span, () => {
    const source = document.slice(span.start, span.end).replace(/\r(?!\n)/g, "\n");
    const parsed = parseDocument(source, { schema: "failsafe", prettyErrors: false });
    const [error] = parsed.errors;
    if (error) throw new InvalidSyntax("YAML", error.message.replace(/^[A-Z](?=[a-z])/, lower), place(...error.pos));

    const toValue = (node: unknown): Value => {
      const [start, end] = (isNode(node) && node.range) || [0, 0];
      const whole = place(start, end);
      if (isSeq(node)) return { ...whole, items: node.items.map(toValue) };
      if (isMap(node))
        return { ...whole, fields: new Map(node.items.map(({ key, value }) => [lower(String(key)), toValue(value)])) };
      if (isAlias(node)) {
        if (node.resolve(parsed)) throw new InvalidSyntax("YAML", "an alias cannot be used here", whole);
        // With no anchor to name, `*.ts` is a glob that lacks its quotes.
        return { ...whole, text: `*${node.source}` };
      }
      if (!isScalar(node) || (node.type === "PLAIN" && /^(null|~)$/i.test(String(node.value)))) return whole;
      return { ...(node.type?.startsWith("QUOTE") ? place(start + 1, end - 1) : whole), text: String(node.value) };
    };
    return toValue(parsed.contents);
  });
}

const lower = (text: string): string => text.toLowerCase();

/** The parser recurses, so thousands of open brackets exhaust the stack. */
function refusingDepth({ start }: Span, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InvalidSyntax("YAML", "it is nested too deeply", { start, end: start });
  }
}
