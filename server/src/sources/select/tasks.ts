import { spanOf, type Token } from "../../text/span";
import { textSpan } from "../markdownLines";
import { normalizeId, type SourceTask } from "../model";
import { isListKey, type Key, keyKinds, type ListKey } from "./keys";
import { isQuote, plainText, quoteAt, removeEscapes } from "./quoting";
import { type Field, fieldsOf, type Item } from "./syntax";
import { type Entry, readListValue } from "./values";

/** Reads the values of an item and its children, and notes in `items` where each task came from. */
export function toTask(item: Item, skipDone: boolean, items: Map<SourceTask, Item>): SourceTask {
  for (const field of item.fields) readValues(field);
  const itemText = removeEscapes(joined(item.pieces));
  const title = textOf(item, "title");
  const description = [textOf(item, "description"), ...item.notes.map((note) => removeEscapes(note.content.value))]
    .filter(Boolean)
    .join(" ");
  const id = wordOf(item, "id");
  const head = [
    ...item.pieces,
    ...item.fields.filter(({ place }) => place === "head").map(({ label }) => label.value),
  ][0];

  const task: SourceTask = {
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
    dependsOn: entriesOf(item, "depends_on").flatMap((entry) => asId(entry) ?? []),
    relatedTo: entriesOf(item, "related_to").flatMap((entry) => asId(entry) ?? []),
    subtasks: item.children.map((child) => toTask(child, skipDone, items)),
    done: skipDone && item.checked,
    prose: `${itemText}\n${title ?? ""}\n${description}`,
  };
  items.set(task, item);
  return task;
}

function readValues(field: Field): void {
  if (!isListKey(field.key)) return;
  const kind = keyKinds[field.key];
  field.values = [unwrapped(field), ...field.rows.map((row) => row.content)].map((source) =>
    readListValue(source, kind),
  );
}

/** A wrapped value as one token. What lies between its pieces becomes blank, so that offsets hold. */
export function unwrapped({ pieces, label }: Field): Token {
  const written = pieces.filter((piece) => piece.value);
  const start = written[0]?.start ?? label.value.start;
  let value = "";
  for (const piece of written) value += (value ? "\n".padEnd(piece.start - start - value.length) : "") + piece.value;
  return { value, start, end: start + value.length };
}

const joined = (pieces: readonly Token[]): string =>
  pieces
    .map((piece) => piece.value)
    .filter(Boolean)
    .join(" ");

export const entriesOf = (item: Item, key: ListKey): Entry[] =>
  fieldsOf(item, key).flatMap((field) => field.values.flatMap((value) => value.entries));

/** The field whose value counts: the last one that has any. */
export const winningField = (item: Item, key: Key): Field | undefined =>
  item.fields.findLast((field) => field.key === key && field.pieces.some((piece) => piece.value));

function textOf(item: Item, key: Key): string | undefined {
  const field = winningField(item, key);
  // `|` and `>` are YAML habits that only announce the lines below.
  return field && (plainText(joined(field.pieces).replace(/^[|>]-?(\s|$)/, "")) || undefined);
}

/** A one-word value, lower-cased, without its quotes, emphasis or a comment after it. */
function wordOf(item: Item, key: Key): Token | undefined {
  const piece = winningField(item, key)?.pieces.find(({ value }) => value);
  if (!piece) return undefined;
  const written = piece.value.replace(/\s#\s.*/, "").trimEnd();
  const quoted = isQuote(written.charAt(0)) && isQuote(written.slice(-1)) && written.length > 1;
  const margin = /^\*\*.+\*\*$/.test(written) ? 2 : quoted ? quoteAt(written, 0).length : 0;
  const content = written.slice(margin, written.length - margin);
  const value = removeEscapes(content).trim().toLowerCase();
  return value ? { value, start: piece.start + margin, end: piece.start + margin + content.length } : undefined;
}

function asId({ value, start, end }: Token): Token | undefined {
  const id = normalizeId(value.replace(/^\*\*(.+)\*\*$/, "$1"));
  return id ? { value: id, start, end } : undefined;
}
