import { at, type Span } from "../../base/text/span";
import type { ReaderFinding } from "./model";
import { isDependencyKey, misnamedDependencies, repeatedKey } from "./recordFindings";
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
  /** The fields that a later one with the same key hides. */
  readonly hidden: readonly (readonly [string, Field])[];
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
  const keys = [...text.slice(start, end).matchAll(/^["']?(\w[\w-]*(?: on| by)?)["']?[ \t]*:/gm)];
  const fields = keys.map(({ 0: opening, 1: key = "", index }, position): [string, Field] => {
    const lines = text.slice(start + index, start + (keys[position + 1]?.index ?? closing.index)).trimEnd();
    const field = { start: start + index, end: start + index + lines.length };
    return [key.toLowerCase(), { ...field, valueStart: field.start + opening.length }];
  });
  const byKey = new Map(fields);
  const hidden = fields.filter(([key, field]) => byKey.get(key) !== field);
  return { start, end, fields: byKey, hidden, bodyStart: end + closing[0].length };
}

/** Reports the dependencies that stand under another key than `key`, and the lists of `listKeys` that are hidden. */
export function unreadFields(
  text: string,
  frontMatter: FrontMatter | undefined,
  key: string,
  ...listKeys: string[]
): ReaderFinding[] {
  const isFilled = ([, { valueStart, end }]: readonly [string, Field]): boolean =>
    !/^\s*(\[\s*\]|none|null|~|)\s*(#.*)?$/i.test(text.slice(valueStart, end));
  const all = [...(frontMatter?.hidden ?? []), ...(frontMatter?.fields ?? [])];
  const misnamed = all.filter(([name]) => name !== key && isDependencyKey(name));
  const hidden = (frontMatter?.hidden ?? []).filter(([name]) => name === key || listKeys.includes(name));
  return [
    ...misnamed.filter(isFilled).map(([name, field]) => misnamedDependencies(name, field, key)),
    ...hidden.filter(isFilled).map(([name, field]) => repeatedKey(name, field)),
  ];
}
