import { Refusal } from "../../base/refusal";
import type { Span } from "../../base/text/span";
import { attempt } from "../files";
import { LIMITS } from "../limits";
import type { Machine, Source } from "../machine";
import { decoded, type Origin, type Passage, rewrite, standingFor, startOf, verbatim } from "./passage";
import { type Key, textAt } from "./values";

/** A parsed TOML or JSON file that remembers where its values stand. */
export interface SavedRecord {
  readonly source: Source;
  readonly value: unknown;
  spanAt(keys: readonly Key[]): Span | undefined;
}

/** A record that its host would not read either. */
export class UnreadableRecord extends Refusal {
  constructor(
    reason: string,
    readonly origin: Origin,
  ) {
    super(reason);
  }
}

/** A record that its host may well read, but the audit does not. */
export class RecordTooLarge extends UnreadableRecord {
  constructor(source: Source) {
    super("it is too large or too deeply nested to be audited", startOf(source));
  }
}

export const unreadableAt = (source: Source, offset: number, reason: string): UnreadableRecord =>
  new UnreadableRecord(reason, {
    source,
    start: Math.min(offset, source.text.length),
    end: Math.min(offset + 1, source.text.length),
  });

export function readRecord(
  machine: Machine,
  path: string,
  parse: (source: Source) => SavedRecord,
): SavedRecord | UnreadableRecord {
  if ((machine.stat(path)?.size ?? 0) > LIMITS.recordBytes) return new RecordTooLarge({ file: path, text: "" });
  const record = attempt(() => parse(machine.read(path, LIMITS.recordBytes)));
  return record instanceof UnreadableRecord || !(record instanceof Refusal)
    ? record
    : unreadableAt({ file: path, text: "" }, 0, record.message);
}

/** Where a value stands, else the nearest value around it. */
export function originAt(record: SavedRecord, ...keys: readonly Key[]): Origin {
  if (keys.length === 0) return startOf(record.source);
  const span = record.spanAt(keys);
  return span ? { source: record.source, ...span } : originAt(record, ...keys.slice(0, -1));
}

const ESCAPE = /\\(?:[ \t]*\r?\n\s*|u\w{4}|U\w{8}|x\w{2}|.)|\r\n/g;
const LINE_ENDING = /\r\n/g;

/** A string value; empty if there is none. JSON's strings are written as TOML's basic strings are. */
export function passageAt(record: SavedRecord, ...keys: readonly Key[]): Passage {
  const text = textAt(record.value, ...keys);
  const origin = originAt(record, ...keys);
  if (text === undefined) return standingFor("", origin);
  return decoded(text, () => {
    const written = record.source.text.slice(origin.start, origin.end);
    const opening = /^(?:("""|''')(?:\r?\n)?|.)/.exec(written);
    const content = verbatim(
      record.source,
      origin.start + (opening?.[0].length ?? 0),
      origin.end - (opening?.[1]?.length ?? 1),
    );
    return rewrite(content, written.startsWith("'") ? LINE_ENDING : ESCAPE, ([escape]) => {
      if (escape === "\r\n") return text.includes(escape) ? escape : "\n";
      if (escape.includes("\n")) return "";
      return /^\\U(?!0000)/.test(escape) ? "??" : "?";
    });
  });
}
