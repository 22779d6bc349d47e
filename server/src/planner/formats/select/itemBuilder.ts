import { nth } from "../../../base/collections";
import { enforce } from "../../limits";
import type { Token } from "../../../base/text/span";
import type { Bullet, Line } from "../markdownLines";
import { pathsInRemark } from "../../paths/pathsInText";
import { intendedKey, isListKey, type Key, keyKinds, type Label, labelOf } from "./keys";
import { type Frame, holds, isIndentedCode, newFrame, type Parsed } from "./nesting";
import type { Field, Item, Note } from "./syntax";

const CHECKBOX = /^\\?\[([ xX])\\?\](?:\s+|$)/;

/** Takes the lines of a list one by one, and makes of each a task, a key, a part of a value or a note. */
export class ItemBuilder {
  readonly items: Item[] = [];
  private readonly frames: Frame[] = [];
  private taskCount = 0;
  private inCode = false;
  /** The list value that the previous line left open, and how many brackets it has yet to close. */
  private open: { field: Field; brackets: number } | undefined;

  /** The indentation of the current top-level item. */
  get indent(): number {
    return this.items.at(-1)?.line.indent ?? 0;
  }

  /** Counts a line that says nothing as part of what it is nested under. */
  skip(line: Line, indent = Infinity): void {
    while (this.frames.length > 1 && nth(this.frames, this.frames.length - 1).indent >= indent) this.frames.pop();
    for (const { item, field } of this.frames) {
      item.last = line;
      if (field) field.last = line;
    }
  }

  addCode(line: Line, indent?: number): void {
    this.skip(line, indent);
    this.frames.at(-1)?.item.code.push(line);
  }

  continueBrackets({ line, bullet, content, label }: Parsed): boolean {
    const { open } = this;
    this.open = undefined;
    if (!open || bullet || label?.key) return false;
    if (line.indent <= this.indent && !(open.brackets > 0 && /^["'`“]|[\],]$/.test(content.value))) return false;
    this.addPiece(open.field, content, open.brackets);
    return true;
  }

  add(parsed: Parsed, indent: number): void {
    let previous: Frame | undefined;
    let parent = this.frames.at(-1);
    for (; parent && !holds(parent, parsed, indent); parent = this.frames.at(-1)) previous = this.frames.pop();

    this.inCode = parent !== undefined && (parsed.afterBlank || this.inCode) && isIndentedCode(parent, parsed, indent);
    if (!this.inCode) this.place(parsed, indent, parent, previous);
    this.skip(parsed.line);
  }

  private place(parsed: Parsed, indent: number, parent: Frame | undefined, previous: Frame | undefined): void {
    if (parsed.bullet && (!parent || parent.field?.key === "subtasks"))
      this.addSibling(parsed, parsed.bullet, parent, previous);
    else if (parent?.field) this.addUnderField(parsed, indent, parent, parent.field);
    else if (parent) this.addUnderTask(parsed, indent, parent);
  }

  /** A bullet where tasks stand. After a numbered task it may be that task's metadata, flattened by a formatter. */
  private addSibling(parsed: Parsed, bullet: Bullet, parent: Frame | undefined, previous: Frame | undefined): void {
    const siblings = parent?.item.children ?? this.items;
    const last = siblings.at(-1);
    const depth = (parent?.depth ?? 0) + 1;
    if (last?.bullet.numbered && !bullet.numbered && parsed.label) {
      const frame = newFrame(parsed.line.indent, bullet, last, depth);
      if (parsed.label.key) {
        this.addField(parsed, parsed.label, parsed.label.key, frame, "misplaced");
        return;
      }
      if (previous?.field ?? previous?.note ?? intendedKey(parsed.label)) {
        this.addNote({ line: parsed.line, content: parsed.content, label: parsed.label, misplaced: true }, frame);
        return;
      }
    }

    const { line, content } = parsed;
    enforce("tasks", ++this.taskCount, content);
    enforce("nesting", depth, content);
    const checkbox = CHECKBOX.exec(content.value);
    const skipped = checkbox?.[0].length ?? 0;
    const text = { value: content.value.slice(skipped), start: content.start + skipped, end: content.end };
    const checked = checkbox?.[1]?.toLowerCase() === "x";
    const label = checkbox ? labelOf(text) : parsed.label;
    const headField =
      label?.key === "id" || label?.key === "title" ? newField(parsed, label, label.key, "head") : undefined;
    const item: Item = {
      line,
      bullet,
      checked,
      pieces: headField ? [] : [text],
      fields: headField ? [headField] : [],
      notes: [],
      code: [],
      children: [],
      lastOfHead: line,
      last: line,
    };
    siblings.push(item);
    this.frames.push(newFrame(line.indent, bullet, item, depth));
  }

  private addUnderTask(parsed: Parsed, indent: number, parent: Frame): void {
    const { line, bullet, content, label, afterBlank } = parsed;
    const { item, depth } = parent;
    const frame = newFrame(indent, bullet, item, depth);
    const head = item.fields[0];
    const wrapsHead =
      !bullet && !afterBlank && item.last === item.lastOfHead && line.quotes.length === item.line.quotes.length;
    if (parent.note) this.addNote({ line, content }, frame);
    else if (label?.key) this.addField(parsed, label, label.key, frame, "nested");
    else if (!wrapsHead || head?.key === "id" || isLabelled(parsed)) this.addNote({ line, content, label }, frame);
    else {
      (head ?? item).pieces.push(content);
      item.lastOfHead = line;
    }
  }

  private addUnderField(parsed: Parsed, indent: number, parent: Frame, field: Field): void {
    const { line, bullet, content, label, afterBlank } = parsed;
    const frame = newFrame(indent, bullet, parent.item, parent.depth);
    const kind = keyKinds[field.key];
    const isEmpty = field.pieces.every((piece) => /^([|>][-+]?)?$/.test(piece.value));
    // `role:admin` can name a lock, but `role: admin` is a key that was indented too far.
    const isKey =
      label &&
      field.key !== "description" &&
      (label.value.start > label.name.end + label.after.length || !label.value.value);

    if (isKey && label.key) this.addField(parsed, label, label.key, frame, "nested");
    else if (isListKey(field.key) && (bullet || (isEmpty ? !/^\\?\[/.test(content.value) : goesOn(field, content))))
      field.rows.push({ line, content });
    else if (kind !== "tasks" && isEmpty) this.addPiece(field, content);
    else if (!bullet && (field.key === "description" || (!afterBlank && (kind === "text" || kind === "commands"))))
      field.pieces.push(content);
    else this.addNote({ line, content }, frame);
  }

  private addField(parsed: Parsed, label: Label, key: Key, frame: Frame, place: Field["place"]): void {
    const field = newField(parsed, label, key, place);
    frame.item.fields.push(field);
    frame.field = field;
    this.frames.push(frame);
    this.trackBrackets(field, label.value, 0);
  }

  private addPiece(field: Field, piece: Token, brackets = 0): void {
    field.pieces.push(piece);
    this.trackBrackets(field, piece, brackets);
  }

  private trackBrackets(field: Field, { value }: Token, before: number): void {
    if (!isListKey(field.key)) return;
    const brackets = before > 0 || /^\\?\[/.test(value) ? before + count(value, "[") - count(value, "]") : 0;
    this.open = brackets > 0 || value.endsWith(",") ? { field, brackets } : undefined;
  }

  private addNote(note: Note, frame: Frame): void {
    if (note.content.value) frame.item.notes.push(note);
    // Only a note's first level needs a frame: all that is under it is text too.
    if (!frame.bullet || this.frames.at(-1)?.note) return;
    frame.note = note;
    this.frames.push(frame);
  }
}

/** A line under a list that names a path, or is one id, is more of the list. Any other line is a note. */
function goesOn({ key }: Field, { value }: Token): boolean {
  if (key === "scope") return pathsInRemark(value).length > 0;
  return key === "depends_on" && /^[\w#`"-]+(\.\w+)*$/.test(value);
}

const isLabelled = ({ content, label }: Parsed): boolean =>
  label !== undefined && (/^[A-Z][a-z]+: /.test(content.value) || intendedKey(label) !== undefined);

function newField({ line, bullet }: Parsed, label: Label, key: Key, place: Field["place"]): Field {
  return { key, label, line, bullet, place, pieces: [label.value], rows: [], values: [], last: line };
}

function count(text: string, character: string): number {
  let found = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) found++;
  return found;
}
