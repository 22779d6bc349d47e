import { nth } from "../../base/collections";
import { visitJson } from "../../base/json";
import { Refusal } from "../../base/refusal";
import type { Span, Token } from "../../base/text/span";
import { enforce } from "../limits";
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

/** An array or an object whose end is yet to come. */
interface OpenValue {
  readonly start: number;
  readonly holdsTasks: boolean;
  readonly items: Value[];
  /** Of an object, the key of each item. */
  readonly keys: string[];
}

/**
 * Parses the part of `document` that `span` covers. Comments and trailing commas pass, and no value at all is a null.
 * The items of the arrays under `taskKeys` are tasks, and one too many is refused before the rest is read.
 */
export function parseJson(document: string, span: Span, taskKeys: readonly string[] = []): Value {
  const { start } = span;
  const open: OpenValue[] = [];
  let root: Value = { start, end: span.end };
  let taskCount = 0;

  const add = (value: Value): void => {
    const holder = open.at(-1);
    if (holder?.holdsTasks) enforce("tasks", ++taskCount, value);
    if (holder) holder.items.push(value);
    else root = value;
  };
  const begin = (offset: number, holdsTasks: boolean): void =>
    void open.push({ start: start + offset, holdsTasks, items: [], keys: [] });
  const finish = (offset: number, toValue: (whole: OpenValue, end: number) => Value): void => {
    const whole = open.pop();
    if (whole) add(toValue(whole, start + offset + 1));
  };

  const error = visitJson(document.slice(start, span.end), {
    onObjectBegin: (offset) => begin(offset, false),
    onArrayBegin: (offset) => begin(offset, taskKeys.includes(open.at(-1)?.keys.at(-1) ?? "")),
    onObjectProperty: (key) => void open.at(-1)?.keys.push(key),
    onObjectEnd: (offset) => finish(offset, toRecord),
    onArrayEnd: (offset) => finish(offset, (array, end) => ({ start: array.start, end, items: array.items })),
    onLiteralValue: (value, offset, length) => add(toScalar(value, document, start + offset, start + offset + length)),
  });
  if (error)
    throw new InvalidSyntax("JSON", error.cause, { start: start + error.span.start, end: start + error.span.end });
  return root;
}

function toScalar(value: unknown, document: string, start: number, end: number): Value {
  if (typeof value === "string") return { start: start + 1, end: end - 1, text: value };
  return value === null ? { start, end } : { start, end, text: document.slice(start, end).replace(/\.0$/, "") };
}

function toRecord({ start, keys, items }: OpenValue, end: number): Value {
  const fields = new Map<string, Value>();
  const shadowed: [string, Value][] = [];
  keys.forEach((key, index) => {
    const earlier = fields.get(key);
    if (earlier && !isEmpty(earlier)) shadowed.push([key, earlier]);
    fields.set(key, nth(items, index));
  });
  return { start, end, fields, shadowed };
}
