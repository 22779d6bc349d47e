import { printable } from "../../base/text/words";

/** Plain text, unless it is marked as a name. No part is ever read as markup. */
export type Part = string | { readonly code: string };

/** Paragraphs. */
export type RichText = readonly (readonly Part[])[];

export const code = (name: string): Part => ({ code: name });

const MOST_NAMES = 8;

/** Names between commas. Past a few the rest are counted. */
export function names(items: readonly string[]): Part[] {
  const shown = items.slice(0, MOST_NAMES).flatMap((item, index) => (index > 0 ? [", ", code(item)] : [code(item)]));
  return items.length > MOST_NAMES ? [...shown, ` and ${items.length - MOST_NAMES} more`] : shown;
}

const render = (text: RichText, part: (part: Part) => string): string =>
  text.map((paragraph) => paragraph.map(part).join("")).join("\n\n");

export const toPlainText = (text: RichText): string =>
  render(text, (part) => printable(typeof part === "string" ? part : part.code));

export const toMarkdown = (text: RichText): string =>
  render(text, (part) => (typeof part === "string" ? escaped(printable(part)) : codeSpan(printable(part.code))));

/** Besides markup, it breaks up what a renderer would turn into a link by itself. */
const escaped = (text: string): string => text.replace(/[\\`*_[\]<>&#|~$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");

function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 || text === "" ? `${fence} ${text} ${fence}` : fence + text + fence;
}
