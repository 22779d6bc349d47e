// GSD reads its front matter line by line, not as YAML, so real plans hold entries such as `[app/[id]/page.tsx]`.
import type { Token } from "../../../base/text/span";
import type { Field } from "../frontMatter";
import { InvalidSyntax } from "../tree";

const COMMENT = /(?<=^|\s)#.*/gm;
const BULLET_ENTRY = /(?<=^[ \t]{0,16}-[ \t]).*|(?<=^[ \t]{0,16})[^\s-].*/gm;
const INLINE_ENTRY = /(?:"[^"\r\n]*"|'[^'\r\n]*'|\{[^{}\r\n]*\}|\([^()\r\n]*\)|[^,\r\n])+/g;
const NOTHING = /^(?:null|~|none|n\/a)$/i;

/** The entries of a field, as text and without their quotes. One value on its own is a list of one. */
export function entriesOf(text: string, field: Field | undefined): Token[] {
  if (!field) return [];
  const value = text.slice(field.valueStart, field.end).replace(COMMENT, (comment) => " ".repeat(comment.length));
  const tokensIn = (part: string, pattern: RegExp, offset = 0): Token[] =>
    [...part.matchAll(pattern)].flatMap(({ 0: entry, index }) => unquoted(entry, field.valueStart + offset + index));

  const start = value.length - value.trimStart().length;
  if (/^-(\s|$)/.test(value.slice(start))) return tokensIn(value.slice(start), BULLET_ENTRY, start);
  if (value[start] !== "[") return tokensIn(value, INLINE_ENTRY);
  const end = value.lastIndexOf("]");
  if (end < 0)
    throw new InvalidSyntax("YAML", 'this "[" has no "]"', { start: field.valueStart + start, end: field.end });
  const isList = value.slice(end + 1).trim() === "";
  return isList ? tokensIn(value.slice(start + 1, end), INLINE_ENTRY, start + 1) : tokensIn(value, INLINE_ENTRY);
}

function unquoted(entry: string, offset: number): Token[] {
  const trimmed = entry.trim();
  const margin = Number(/^(?:"[^"]*"|'[^']*')$/.test(trimmed));
  const value = trimmed.slice(margin, trimmed.length - margin);
  const start = offset + entry.indexOf(trimmed) + margin;
  return value.trim() && !NOTHING.test(value) ? [{ value, start, end: start + value.length }] : [];
}

/** A field that holds one word, in lower case. */
export const wordOf = (text: string, field: Field | undefined): string | undefined =>
  entriesOf(text, field)[0]?.value.toLowerCase();
