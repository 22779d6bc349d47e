import type { Analysis } from "../analysis";
import type { Task } from "../schedule/task";
import type { SelectSyntax } from "../formats/select/listSyntax";
import type { Span } from "../../base/text/span";
import { referencesOf } from "./idOccurrences";
import { wordMeanings } from "./meanings";

/** Standard types of the protocol, which every theme colours. A task is a `function`: it is named and called on. */
export const tokenTypes = ["keyword", "property", "function", "enumMember", "string", "number"] as const;

export interface SemanticToken {
  readonly span: Span;
  readonly type: (typeof tokenTypes)[number];
  readonly isDeclaration?: boolean;
}

/** The word `$select` itself. */
export function markerSpan({ marker }: SelectSyntax): Span {
  const start = marker.textStart + Math.max(marker.text.search(/\$select/i), 0);
  return { start, end: Math.min(start + "$select".length, marker.end) };
}

/** In the order of the text, each on one line. What the reader does not understand gets no colour. */
export function semanticTokens({ text, plans }: Analysis): SemanticToken[] {
  const tokens = plans.flatMap(({ list: { syntax }, tasks }): SemanticToken[] => {
    if (!syntax) return [];
    const values = syntax.directives.filter(({ valid, list }) => valid && !list).map(({ value }) => value);
    const sharedPaths = syntax.directives.flatMap(({ valid, list }) => (valid && list ? list.entries : []));
    return [
      { span: markerSpan(syntax), type: "keyword" },
      ...syntax.directives.map(({ nameSpan }) => typed("property")(nameSpan)),
      ...values.map((value) => typed(/^\d/.test(value.value) ? "number" : "enumMember")(value)),
      ...sharedPaths.map(typed("string")),
      ...tasks.flatMap((task) => tokensOf(task, syntax)),
    ];
  });
  return tokens
    .filter(({ span }) => span.start < span.end && !/[\r\n]/.test(text.slice(span.start, span.end)))
    .sort((a, b) => a.span.start - b.span.start);
}

const typed =
  (type: SemanticToken["type"]) =>
  (span: Span): SemanticToken => ({ span, type });

function tokensOf(task: Task, syntax: SelectSyntax): SemanticToken[] {
  const { id, role, agent, scope, location, validation } = task.source;
  const words = [role, agent].flatMap((token) => (token && wordMeanings.has(token.value) ? token : []));
  const resolved = referencesOf(task).flatMap(({ token, targets }) => (targets.length > 0 ? token : []));
  return [
    ...syntax.itemOf(task.source).fields.map(({ label }) => typed("property")(label.name)),
    ...(id ? [{ ...typed("function")(id), isDeclaration: true }] : []),
    ...resolved.map(typed("function")),
    ...words.map(typed("enumMember")),
    ...[...scope, ...location, ...validation].map(typed("string")),
  ];
}
