import { filterMap } from "../../../base/collections";
import { movedSpan, movedToken, spanOf, type Token } from "../../../base/text/span";
import { after } from "../checklist";
import { textSpan } from "../markdownLines";
import { normalizeId, type SourceTask } from "../model";
import { isListKey, type Key, keyKinds, type ListKey } from "./keys";
import { isQuote, plainText, quoteAt, removeEscapes } from "./quoting";
import { type Field, type Item } from "./syntax";
import { type Entry, readListValue } from "./values";

const BOLD = /^\*\*.+\*\*$/;

/** The values of the item and of its children must have been read. */
export function toTask(item: Item, skipDone: boolean): SourceTask {
  const itemText = removeEscapes(joined(item.pieces));
  const title = textOf(item, "title");
  const notes = removeEscapes(joined(item.notes.map((note) => note.content)));
  const description = `${textOf(item, "description") ?? ""} ${notes}`.trim();
  const noteLines = item.notes.map(({ content }) => content.value);
  const prose = [joined(item.pieces), title, textOf(item, "description"), ...noteLines].filter(Boolean).join("\n");
  const id = wordOf(item, "id");
  // An item with no text of its own starts with a key.
  const head = item.pieces[0] ?? item.fields[0]?.label.value;

  return {
    span: { start: item.line.textStart, end: item.last.end },
    head: head?.value ? spanOf(head) : textSpan(item.line),
    id: id && asId(id),
    title: title ?? itemText,
    description: description || undefined,
    workstream: textOf(item, "workstream"),
    parallelismImpact: textOf(item, "parallelism_impact"),
    role: wordOf(item, "role"),
    agent: wordOf(item, "agent"),
    scope: entriesOf(item, "scope"),
    location: entriesOf(item, "location"),
    validation: entriesOf(item, "validation"),
    dependsOn: filterMap(entriesOf(item, "depends_on"), asId),
    relatedTo: filterMap(entriesOf(item, "related_to"), asId),
    subtasks: item.children.map((child) => toTask(child, skipDone)),
    state: skipDone && item.checked ? "done" : "open",
    isTicked: item.checked,
    prose,
    fullText: item.code.length > 0 ? [prose, ...item.code.map(({ text }) => text)].join("\n") : prose,
    identity: undefined,
  };
}

/** A copy of a task of `toTask` that stands `distance` characters later. */
export function movedTask(task: SourceTask, distance: number): SourceTask {
  return {
    ...task,
    identity: task,
    span: movedSpan(task.span, distance),
    head: movedSpan(task.head, distance),
    id: task.id && movedToken(task.id, distance),
    role: task.role && movedToken(task.role, distance),
    agent: task.agent && movedToken(task.agent, distance),
    scope: movedAll(task.scope, distance, movedEntry),
    location: movedAll(task.location, distance, movedEntry),
    validation: movedAll(task.validation, distance, movedEntry),
    dependsOn: movedAll(task.dependsOn, distance, movedEntry),
    relatedTo: movedAll(task.relatedTo, distance, movedEntry),
    subtasks: movedAll(task.subtasks, distance, movedTask),
  };
}

function movedEntry(entry: Token | Entry, distance: number): Token | Entry {
  if (!("written" in entry)) return movedToken(entry, distance);
  const { start, end, written } = entry;
  return { ...entry, start: start + distance, end: end + distance, written: movedSpan(written, distance) };
}

function movedAll<Part>(
  parts: readonly Part[],
  distance: number,
  move: (part: Part, distance: number) => Part,
): readonly Part[] {
  return parts.length === 0 ? parts : parts.map((part) => move(part, distance));
}

export function readValues(field: Field): void {
  if (!isListKey(field.key)) return;
  const kind = keyKinds[field.key];
  field.values = [readListValue(withoutBlockMark(unwrapped(field)), kind)];
  for (const row of field.rows) field.values.push(readListValue(row.content, kind));
}

/** `|` and `>` are YAML habits that only announce the lines below. */
const BLOCK_MARK = /^[|>][-+]?(\s+|$)/;

const withoutBlockMark = (value: Token): Token => after(value, BLOCK_MARK.exec(value.value)?.[0].length ?? 0);

/** A wrapped value as one token. What lies between its pieces becomes blank, so that offsets hold. */
export function unwrapped({ pieces, label }: Field): Token {
  if (pieces.length === 1) return label.value;
  const written = pieces.filter((piece) => piece.value);
  const start = written[0]?.start ?? label.value.start;
  let value = "";
  for (const piece of written) value += (value ? "\n".padEnd(piece.start - start - value.length) : "") + piece.value;
  return { value, start, end: start + value.length };
}

function joined(pieces: readonly Token[]): string {
  let text = "";
  for (const { value } of pieces) if (value) text = text ? `${text} ${value}` : value;
  return text;
}

function entriesOf({ fields }: Item, key: ListKey): Entry[] {
  const entries: Entry[] = [];
  for (const field of fields)
    if (field.key === key) for (const value of field.values) for (const entry of value.entries) entries.push(entry);
  return entries;
}

/** The field whose value counts: the last one that has any. */
export function winningField({ fields }: Item, key: Key): Field | undefined {
  let winner: Field | undefined;
  for (const field of fields) if (field.key === key && field.pieces.some((piece) => piece.value)) winner = field;
  return winner;
}

function textOf(item: Item, key: Key): string | undefined {
  const field = winningField(item, key);
  return field && (plainText(joined(field.pieces).replace(BLOCK_MARK, "")) || undefined);
}

/** A one-word value, lower-cased, without its quotes, emphasis or a comment after it. */
function wordOf(item: Item, key: Key): Token | undefined {
  const piece = winningField(item, key)?.pieces.find(({ value }) => value);
  if (!piece) return undefined;
  const written = piece.value.replace(/\s#\s.*/, "").trimEnd();
  const quoted = isQuote(written.charAt(0)) && isQuote(written.slice(-1)) && written.length > 1;
  const margin = BOLD.test(written) ? 2 : quoted ? quoteAt(written, 0).length : 0;
  const content = written.slice(margin, written.length - margin);
  const value = removeEscapes(content).trim().toLowerCase();
  return value ? { value, start: piece.start + margin, end: piece.start + margin + content.length } : undefined;
}

function asId({ value, start, end }: Token): Token | undefined {
  const id = normalizeId(BOLD.test(value) ? value.slice(2, -2) : value);
  return id ? { value: id, start, end } : undefined;
}
