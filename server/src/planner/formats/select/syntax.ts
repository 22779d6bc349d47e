import type { Span, Token } from "../../../base/text/span";
import type { Bullet, Line } from "../markdownLines";
import { type Key, keyKinds, type Label } from "./keys";
import type { ListValue } from "./values";

/** One `key: value` of a task. */
export interface Field {
  readonly key: Key;
  readonly label: Label;
  readonly line: Line;
  readonly bullet: Bullet | undefined;
  /** `head` is on the task's own line; `misplaced` is level with the task, as a formatter leaves it. */
  readonly place: "nested" | "head" | "misplaced";
  /** The value after the colon, one piece for each line that it wraps over. */
  readonly pieces: Token[];
  /** The bullets under a list key. */
  readonly rows: Row[];
  /** For a list key: the value after the colon, then that of each row. */
  values: ListValue[];
  /** The last line that is nested under the key, or else its own. */
  last: Line;
}

export interface Row {
  readonly line: Line;
  readonly content: Token;
}

/** The list item of one task. */
export interface Item {
  readonly line: Line;
  readonly bullet: Bullet;
  readonly checked: boolean;
  /** The item's own text, one piece for each line that it wraps over. */
  readonly pieces: Token[];
  readonly fields: Field[];
  /** Nested text that is no metadata. */
  readonly notes: Note[];
  /** The lines of the code blocks under it, with their fences. */
  readonly code: Line[];
  readonly children: Item[];
  /** The last line of the item's own text. */
  lastOfHead: Line;
  last: Line;
}

export interface Note extends Row {
  /** Set where a key could stand. */
  readonly label?: Label;
  readonly misplaced?: boolean;
}

/** A list that reads like tasks but has no marker. */
export interface UnmarkedList {
  readonly first: Item;
  readonly span: Span;
}

export const fieldsOf = (item: Item, key: Key): Field[] => item.fields.filter((field) => field.key === key);

/** The lines of an item that are read as plain text. */
export function proseOf({ pieces, notes, fields }: Pick<Item, "pieces" | "notes" | "fields">): Token[] {
  const lines = pieces.slice();
  for (const field of fields) if (keyKinds[field.key] === "text") for (const piece of field.pieces) lines.push(piece);
  for (const { content } of notes) lines.push(content);
  return lines;
}

export function everyItem(items: readonly Item[], into: Item[] = []): Item[] {
  for (const item of items) {
    into.push(item);
    everyItem(item.children, into);
  }
  return into;
}
