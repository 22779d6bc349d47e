// The one tokenizer for all text that may name a path: a sentence, a scope entry, a row of a list of files.
import type { Token } from "../../base/text/span";
import { isPathLike, KNOWN_EXTENSIONS, withoutPlace } from "./spelling";

/** Its value and span are without the backticks, quotes or parentheses around it. */
export interface Word extends Token {
  /** What a link names counts as `code`. An `aside` stands in parentheses, and is not taken apart. */
  readonly kind: "plain" | "code" | "quoted" | "aside" | "separator";
}

/** Scripts without spaces stand right against a path, so their letters belong to one only between its own marks. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const LETTERS = `[${UNSPACED}]{1,40}`;
const EXTENSION = String.raw`\.(?:${KNOWN_EXTENSIONS})`;
const JOINT = String.raw`(?:[+&]|\/(?=[^/\s]{1,80}\/\S{0,200}\.\w))(?<=\w${EXTENSION}.)`;
const SEPARATOR = String.raw`[\n,;|，；、→]|<br\s*\/?>|[-=]>|${JOINT}`;
const PARENTHESES = String.raw`\([^\s()\x60]{1,80}\)`;
const BRACKETS = String.raw`\[{1,2}[^\s[\]\x60]{1,40}\]{1,2}`;
const SPACED_BRACES = String.raw`\{[^\s{}\x60]{0,200}(?:, [^\s{}\x60]{0,200}){1,50}\}`;
/** `(shop)/`, `[id].tsx`, `@(a|b)` and `{a, b}` are parts of a word. */
const PART_OF_WORD = [
  String.raw`\{[^\s{}\x60]{0,200}\}|(?<=[/.\w])${SPACED_BRACES}|${SPACED_BRACES}(?=[/.]\w)`,
  String.raw`(?!${SEPARATOR})[^\s\x60"“”()[\]{}（）：。${UNSPACED}]|(?<=\S)\{`,
  String.raw`(?:${PARENTHESES}|${BRACKETS})(?=\/|${EXTENSION}\b)`,
  String.raw`(?<=[/.][@+?*!]|[/@!])${PARENTHESES}|(?<=\/[\w*\\-]{0,40})${BRACKETS}`,
  String.raw`(?<=\w\/)${LETTERS}(?=[\w-]{0,80}(?:\/|${EXTENSION}\b))|${LETTERS}(?=(?:\/[^\s\x60]{0,200})?${EXTENSION}\b)`,
].join("|");
const WORD = new RegExp(
  [
    String.raw`\[(?<label>[^[\]]{1,300})\]\((?<target>(?:[^()\s]|${PARENTHESES}){1,1000})\)`,
    String.raw`(?<lead>\*{0,2}\x60)(?<code>[^\x60\n]+)\x60\*{0,2}`,
    String.raw`["“](?<quoted>[^"“”\x60]+)["”]|['‘](?<single>[^'‘’\x60]+)['’](?!\p{L})`,
    String.raw`(?<separator>${SEPARATOR})`,
    String.raw`(?<plain>(?:${PART_OF_WORD})+：?|${LETTERS}：?|：)`,
    String.raw`[(（](?<aside>(?:\x60[^\x60\n]*\x60|[^\x60()（）]|\([^()]*\))*)[)）]?`,
  ].join("|"),
  "gu",
);

export function wordsOf(text: Pick<Token, "value" | "start">): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text.value); match; match = WORD.exec(text.value)) {
    const { 0: written, index, groups = {} } = match;
    const add = (kind: Word["kind"], value: string, offset: number): void => {
      const start = text.start + index + offset;
      words.push({ kind, value, start, end: start + value.length });
    };
    const { label, target, lead = "", code, quoted = groups.single, separator, plain, aside = "" } = groups;
    if (plain) add("plain", plain, 0);
    else if (code) add("code", code.trim(), lead.length + code.length - code.trimStart().length);
    else if (quoted) add("quoted", quoted, 1);
    else if (separator) add("separator", separator, 0);
    else if (!label || !target) add("aside", aside, 1);
    else for (const path of pathsOfLink(label, target)) add("code", path.replaceAll("%20", " "), written.indexOf(path));
  }
  return words;
}

/** All that follows this word on its line is a remark. */
export const startsRemark = ({ kind, value }: Word): boolean => kind === "plain" && /^([-–—#]|--|\/\/)$/.test(value);

/** A link's target is relative to the document, whose folder is not known here, so a label that is a path counts too. */
function pathsOfLink(writtenLabel: string, writtenTarget: string): string[] {
  const label = writtenLabel.replace(/^`(.*)`$/, "$1");
  const target = writtenTarget.replace(/^<(.*)>$/, "$1").replace(/^(\.\.?\/)+/, "");
  const labelIsPath = isPathLike(withoutPlace(label));
  if (/^(https?:|#)/.test(target)) return [labelIsPath ? label : target];
  if (!labelIsPath || label === target || (!label.includes("/") && target.includes(label))) return [target];
  return [label, target];
}
