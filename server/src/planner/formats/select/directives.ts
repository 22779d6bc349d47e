import type { Span, Token } from "../../../base/text/span";
import type { Directives } from "../model";
import { type ListValue, readListValue } from "./values";

/** The words that each directive takes. `cap` and `max_tasks` also take a number; `mode` takes anything, and `shared` a list of paths. */
export const directiveWords = {
  max_tasks: ["auto"],
  cap: ["auto"],
  mode: ["both", "triage", "new"],
  review: ["auto", "required", "off"],
  skip_done: ["true", "false"],
  shared: [],
} as const;

export type DirectiveName = keyof typeof directiveWords;

export interface Directive {
  readonly name: DirectiveName;
  readonly nameSpan: Span;
  readonly value: Token;
  readonly span: Span;
  readonly valid: boolean;
  /** The paths of `shared`. */
  readonly list?: ListValue;
}

const NAME = String.raw`max(?:\\?_|[- ])tasks|cap|mode|review|skip(?:\\?_|[- ])done`;
const DIRECTIVE = new RegExp(
  String.raw`(?<![\w-])(${NAME})[*\x60]{0,3} ?[:=][*\x60]{0,3}\s{0,8}["'\x60]?((?!(?:${NAME})[:=])[^\s,;:()[\]*"'\x60]*)["'\x60]?`,
  "dgi",
);
const SHARED = /(?<![\w/.-])shared[*`]{0,3} ?[:=](?:\*\*(?=\s))?\s*/i;
const NEXT_DIRECTIVE = new RegExp(String.raw`[\s,;][*\x60]*(?:${NAME})[*\x60]* ?[:=]|$`, "i");
const PUNCTUATION = /^[\s,;:.()[\]*_`]*$/;

/** The directives on a line, and what is left of the line without them. */
export function readDirectives(line: Token): { directives: Directive[]; rest: string } {
  const shared = readShared(line);
  if (!shared) return readWordDirectives(line);
  const [from, to] = [shared.span.start - line.start, shared.span.end - line.start];
  const others = readWordDirectives({ ...line, value: line.value.slice(0, from).padEnd(to) + line.value.slice(to) });
  return { ...others, directives: [...others.directives, shared].sort((a, b) => a.span.start - b.span.start) };
}

/** Its value runs to the next directive or the end of the line. */
function readShared({ value: line, start: offset }: Token): Directive | undefined {
  const match = SHARED.exec(line);
  if (!match) return undefined;
  const from = match.index + match[0].length;
  const rest = line.slice(from, from + line.slice(from).search(NEXT_DIRECTIVE)).replace(/[\s,;:]+$/, "");
  const written = rest.includes("(") ? rest : rest.replace(/\)$/, "");
  const value = { value: written, start: offset + from, end: offset + from + written.length };
  const list = readListValue(value, "paths");
  // "…in what is shared: the types" is a sentence.
  const isSentence =
    !list.inBrackets && list.entries.some((entry) => !entry.quote && !/^\S*[./*]\S+$|^\S+(file|\/)$/.test(entry.value));
  if ((isSentence || !written) && !PUNCTUATION.test(line.slice(0, match.index))) return undefined;
  const start = offset + match.index;
  const nameSpan = { start, end: start + "shared".length };
  const valid =
    written !== "" && list.faults.length === 0 && list.entries.every((entry) => entry.quote || !/\s/.test(entry.value));
  return { name: "shared", nameSpan, value, span: { start, end: value.end }, valid, list };
}

function readWordDirectives(line: Token): { directives: Directive[]; rest: string } {
  const matches = [...line.value.matchAll(DIRECTIVE)];
  const directives: Directive[] = [];
  let rest = "";
  let copied = 0;
  matches.forEach((match, index) => {
    const directive = toDirective(match, line.start);
    const end = match.index + match[0].length;
    const standsAlone = PUNCTUATION.test(line.value.slice(end, matches[index + 1]?.index));
    const startsLine = index === 0 && PUNCTUATION.test(line.value.slice(0, match.index));
    // "…before the review: be brief" is a sentence.
    const isEverydayWord = directive.name === "review" || directive.name === "mode";
    if (!directive.value.value && !startsLine) return;
    if (isEverydayWord && !standsAlone && !isListedWord(directive)) return;
    directives.push(directive);
    rest += line.value.slice(copied, match.index);
    copied = end;
  });
  return { directives, rest: rest + line.value.slice(copied) };
}

/** The directives of a line that starts with one. A bullet must hold nothing else, or it is a task. */
export function directiveLine(line: Token, bulleted: boolean): Directive[] | undefined {
  const { directives, rest } = readDirectives(line);
  const first = directives[0];
  if (!first || !PUNCTUATION.test(line.value.slice(0, first.span.start - line.start))) return undefined;
  const isClear = (directive: Directive): boolean =>
    directive.name === "mode"
      ? isListedWord(directive)
      : directive.valid && (directive.list?.entries.every(({ value }) => /[./*]/.test(value)) ?? true);
  return !bulleted || (PUNCTUATION.test(rest) && directives.every(isClear)) ? directives : undefined;
}

function toDirective(match: RegExpExecArray, offset: number): Directive {
  const [written, writtenName = "", writtenValue = ""] = match;
  const name = writtenName.toLowerCase().replace(/\\?[-_ ]/, "_") as DirectiveName;
  const value = writtenValue.replace(/\.$/, "").toLowerCase();
  const start = offset + match.index;
  const valueStart = offset + (match.indices?.[2]?.[0] ?? 0);
  const directive = {
    name,
    nameSpan: { start, end: start + writtenName.length },
    value: { value, start: valueStart, end: valueStart + writtenValue.replace(/\.$/, "").length },
    span: { start, end: start + written.length },
  };
  const least = name === "cap" ? 1 : name === "max_tasks" ? 0 : Infinity;
  const isCount = /^\d{1,15}$/.test(value) && Number(value) >= least;
  return { ...directive, valid: name === "mode" || isCount || isListedWord(directive) };
}

function isListedWord({ name, value }: Pick<Directive, "name" | "value">): boolean {
  const words: readonly string[] = directiveWords[name];
  return words.includes(value.value);
}

export function settingsOf(directives: readonly Directive[]): Directives {
  const valueOf = (name: DirectiveName): string | undefined =>
    directives.findLast((directive) => directive.name === name && directive.valid)?.value.value;
  const count = (value: string | undefined): number | undefined =>
    value === undefined ? undefined : value === "auto" ? Infinity : Number(value);
  const shared = directives.flatMap(({ valid, list }) => (valid && list ? list.entries : []));
  return {
    cap: count(valueOf("cap")),
    maxTasks: count(valueOf("max_tasks")),
    mode: valueOf("mode"),
    review: valueOf("review"),
    skipDone: valueOf("skip_done") === "true",
    shared: shared.length > 0 ? shared.map(({ value }) => value) : undefined,
  };
}
