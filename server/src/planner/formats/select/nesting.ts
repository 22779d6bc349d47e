import type { Token } from "../../../base/text/span";
import type { Bullet, Line } from "../markdownLines";
import type { Label } from "./keys";
import type { Field, Item, Note } from "./syntax";

/** Something that later lines can be nested under. Without a field or a note, it is the task itself. */
export interface Frame {
  readonly indent: number;
  readonly bullet: Bullet | undefined;
  readonly item: Item;
  readonly depth: number;
  field?: Field;
  note?: Note;
}

/** A line of a list, taken apart. */
export interface Parsed {
  readonly line: Line;
  readonly bullet: Bullet | undefined;
  readonly content: Token;
  readonly label: Label | undefined;
  readonly afterBlank: boolean;
}

const CODE_INDENT = 4;

export function newFrame(indent: number, bullet: Bullet | undefined, item: Item, depth: number): Frame {
  return { indent, bullet, item, depth, field: undefined, note: undefined };
}

/** Whether a line is nested under `frame`. */
export function holds(
  { indent: frameIndent, bullet: frameBullet, field, note }: Frame,
  { bullet, label }: Parsed,
  indent: number,
): boolean {
  const step = indent - frameIndent;
  if (step === 1 && bullet && frameBullet) {
    // One stray space does not nest a task under a task, or a key under a key.
    if (field) return !label?.key;
    return !note && (label !== undefined || bullet.numbered !== frameBullet.numbered);
  }
  // As in YAML, bullets may stand level with a bare `key:`.
  const opensBlock = field && !frameBullet && !field.label.value.value;
  if (step === 0 && bullet && opensBlock) return field.key === "subtasks" || !label?.key;
  return step > 0;
}

export function isIndentedCode(parent: Frame, { bullet }: Parsed, indent: number): boolean {
  const { item, field } = parent;
  if (indent < parent.indent + (parent.bullet?.width ?? 0) + CODE_INDENT || (field && !field.label.value.value))
    return false;
  return !bullet || item.fields.length > 0;
}
