import { readIfPossible } from "../files";
import type { Machine, Source } from "../machine";
import { concat, type Origin, type Passage, standingFor, verbatim } from "../reading/passage";

/** What a word comes to, as far as that can be told without running anything. */
export interface Value {
  readonly passage: Passage;
  /** False when a part of it is only known at run time; that part reads as `UNKNOWN`. */
  readonly known: boolean;
  /** The word itself, when it is all plain text and quotes. */
  readonly literal?: Origin;
  /** The file whose whole text this is. */
  readonly file?: Source;
  /** A file that was to be read into it, but is gone. */
  readonly lostFile?: string;
}

export const UNKNOWN = "<…>";

export const unknownAt = (origin: Origin): Value => ({ passage: standingFor(UNKNOWN, origin), known: false });

export const textValue = (text: string, origin: Origin): Value => ({ passage: standingFor(text, origin), known: true });

export const knownText = (value: Value | undefined): string | undefined =>
  value?.known ? value.passage.text : undefined;

/** The text of the file that is named at `at`. */
export function fileValue(machine: Machine, path: string | undefined, at: Origin): Value {
  if (path === "/dev/null") return textValue("", at);
  const file = path === undefined ? undefined : readIfPossible(machine, path);
  if (file) return { passage: verbatim(file), known: true, file };
  return path === undefined || machine.stat(path) ? unknownAt(at) : { ...textValue("", at), lostFile: path };
}

export function joinValues(values: readonly Value[], at: Origin, separator = ""): Value {
  const [first, ...rest] = values;
  if (!first) return textValue("", at);
  if (rest.length === 0) return first;
  const following = rest.flatMap(({ passage }) => [standingFor(separator, at), passage]);
  return {
    passage: concat(first.passage, following),
    known: values.every(({ known }) => known),
    lostFile: values.find(({ lostFile }) => lostFile)?.lostFile,
  };
}
