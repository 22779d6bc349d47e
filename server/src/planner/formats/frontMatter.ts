import { at, type Span } from "../../base/text/span";
import { InvalidSyntax } from "./tree";

/** A top-level key, with all the lines that belong to it. */
export interface Field extends Span {
  /** After the colon. */
  readonly valueStart: number;
}

/** The lines between a file's opening `---` and the next. It ends where the closing line starts. */
export interface FrontMatter extends Span {
  /** By their keys in lower case. Of two with one key the later counts. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly bodyStart: number;
}

export const OPENING = /^\s*---[ \t]*(?:\r\n?|\n)/;

/**
 * Cuts front matter into its fields and parses none. Tools accept much that is not YAML in the fields that we have no
 * use for, and that must not cost a task.
 */
export function frontMatterOf(text: string): FrontMatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = /^---[ \t]*$/m.exec(text.slice(start));
  if (!closing) throw new InvalidSyntax("YAML", 'the front matter has no closing "---"', at(0));
  const end = start + closing.index;
  const keys = [...text.slice(start, end).matchAll(/^["']?(\w[\w-]*)["']?[ \t]*:/gm)];
  const fields = keys.map(({ 0: opening, 1: key = "", index }, position): [string, Field] => {
    const lines = text.slice(start + index, start + (keys[position + 1]?.index ?? closing.index)).trimEnd();
    const field = { start: start + index, end: start + index + lines.length };
    return [key.toLowerCase(), { ...field, valueStart: field.start + opening.length }];
  });
  return { start, end, fields: new Map(fields), bodyStart: end + closing[0].length };
}
