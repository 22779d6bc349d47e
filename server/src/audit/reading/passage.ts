import { memoized, once } from "../../base/memo";
import { lineEnd } from "../../base/text/lineEnd";
import { type Location, locator } from "../../base/text/positions";
import type { Span } from "../../base/text/span";
import type { Source } from "../machine";

export interface Origin extends Span {
  readonly source: Source;
}

/** Text as its host reads it, which still knows where each character was written, escapes and all. */
export interface Passage {
  readonly text: string;
  origin(index: number): Origin;
}

export interface Place extends Location {
  readonly file: string;
}

export function verbatim(source: Source, start = 0, end = source.text.length): Passage {
  return {
    text: source.text.slice(start, end),
    origin: (index) => ({ source, start: Math.min(start + index, end), end: Math.min(start + index + 1, end) }),
  };
}

/** Text that has no characters of its own in a source: all of it stands for `origin`. */
export const standingFor = (text: string, origin: Origin): Passage => ({ text, origin: () => origin });

export const slice = (passage: Passage, start: number, end = passage.text.length): Passage => ({
  text: passage.text.slice(start, end),
  origin: (index) => passage.origin(start + index),
});

export function concat(first: Passage, rest: readonly Passage[]): Passage {
  const [head = first, ...tail] = [first, ...rest].filter(({ text }) => text !== "");
  if (tail.length === 0) return head;
  return {
    text: head.text + tail.map(({ text }) => text).join(""),
    origin(index) {
      let part = head;
      for (const next of tail) {
        if (index < part.text.length) break;
        index -= part.text.length;
        part = next;
      }
      return part.origin(index);
    },
  };
}

/** `passage` with each match of `pattern` replaced. */
export function rewrite(passage: Passage, pattern: RegExp, replacement: (match: RegExpExecArray) => string): Passage {
  let text = "";
  let copied = 0;
  const shifts: { at: number; length: number; was: Span }[] = [];
  for (const match of passage.text.matchAll(pattern)) {
    const value = replacement(match);
    text += passage.text.slice(copied, match.index);
    copied = match.index + match[0].length;
    shifts.push({ at: text.length, length: value.length, was: { start: match.index, end: copied } });
    text += value;
  }
  return {
    text: text + passage.text.slice(copied),
    origin(index) {
      const shift = shifts.findLast(({ at }) => at <= index);
      if (!shift) return passage.origin(index);
      const past = index - shift.at - shift.length;
      return past < 0 ? originOf(passage, shift.was) : passage.origin(shift.was.end + past);
    },
  };
}

/** A string that a parser has decoded. `shape` lines the written form up with it, when a place is first needed. */
export function decoded(text: string, shape: () => Passage): Passage {
  const shaped = once(shape);
  return { text, origin: (index) => shaped().origin(index) };
}

export function originOf(passage: Passage, span: Span = { start: 0, end: passage.text.length }): Origin {
  const first = passage.origin(span.start);
  const last = passage.origin(Math.max(span.start, span.end - 1));
  return last.source === first.source && last.end > first.end ? { ...first, end: last.end } : first;
}

export const startOf = (source: Source): Origin => ({ source, start: 0, end: lineEnd(source.text, 0) });

const locatorOf = memoized((source: Source) => locator(source.text));

export const placeOf = (origin: Origin): Place => ({ file: origin.source.file, ...locatorOf(origin.source)(origin) });

/** Each line without its ending. */
export const linesOf = (passage: Passage): Passage[] =>
  [...passage.text.matchAll(/[^\n]+/g)].map(({ 0: line, index }) =>
    slice(passage, index, index + line.replace(/\r$/, "").length),
  );
