import { type JsonNode, readJson } from "../../base/json";
import { Refusal } from "../../base/refusal";
import type { Span, Token } from "../../base/text/span";
import { normalizeId } from "./model";

/** A JSON or YAML value with its range. A null has none of the three parts. */
export interface Value extends Span {
  /** A scalar. A fraction stays as it is written, since the id 1.10 is not 1.1. */
  readonly text?: string;
  readonly items?: readonly Value[];
  readonly fields?: ReadonlyMap<string, Value>;
  /** The values that a later one under the same key hides. */
  readonly shadowed?: readonly (readonly [string, Value])[];
}

/** Guessing at broken JSON or YAML could lose a task or a dependency unnoticed, so nothing is planned. */
export class InvalidSyntax extends Refusal {
  constructor(
    language: "JSON" | "JSON Lines" | "YAML",
    cause: string,
    readonly span: Span,
  ) {
    super(`This is not valid ${language}, so nothing is planned: ${cause}.`);
  }
}

export const fieldOf = (value: Value | undefined, key: string): Value | undefined => value?.fields?.get(key);

/** A scalar that is not blank. */
export function tokenOf(value: Value | undefined): Token | undefined {
  const text = value?.text?.trim();
  return value && text ? { value: text, start: value.start, end: value.end } : undefined;
}

export function idOf(value: Value | undefined): Token | undefined {
  const token = tokenOf(value);
  return token && { ...token, value: normalizeId(token.value) };
}

/** The entries of a list. One value on its own is a list of one. */
export const itemsOf = (value: Value | undefined): readonly Value[] =>
  value?.items ?? (value && !isEmpty(value) ? [value] : []);

export const isEmpty = ({ text, items, fields }: Value): boolean => !text && !items?.length && !fields?.size;

/** The keys that hold something in any of `records`, other than those that were read. */
export function unreadKeys(records: readonly Value[], read: readonly string[]): string[] {
  const keys = new Set<string>();
  for (const { fields } of records) for (const [key, value] of fields ?? []) if (!isEmpty(value)) keys.add(key);
  return [...keys].filter((key) => !read.includes(key));
}

/** Parses the part of `document` that `span` covers. Comments and trailing commas pass, and no value at all is a null. */
export function parseJson(document: string, span: Span): Value {
  const { start } = span;
  const toValue = (node: JsonNode): Value => {
    const margin = Number(node.type === "string");
    const place = { start: start + node.offset + margin, end: start + node.offset + node.length - margin };
    if (node.type === "array") return { ...place, items: node.children?.map(toValue) };
    if (node.type === "null") return place;
    if (node.type !== "object")
      return {
        ...place,
        text: margin ? String(node.value) : document.slice(place.start, place.end).replace(/\.0$/, ""),
      };
    const fields = new Map<string, Value>();
    const shadowed: [string, Value][] = [];
    for (const { children: [keyNode, value] = [] } of node.children ?? []) {
      const key = String(keyNode?.value);
      const earlier = fields.get(key);
      if (earlier && !isEmpty(earlier)) shadowed.push([key, earlier]);
      if (value) fields.set(key, toValue(value));
    }
    return { ...place, fields, shadowed };
  };

  const { root, error } = readJson(document.slice(start, span.end));
  if (error)
    throw new InvalidSyntax("JSON", error.cause, { start: start + error.span.start, end: start + error.span.end });
  return root ? toValue(root) : { start, end: span.end };
}
