import type { Span, Token } from "../../../base/text/span";
import type { Directives } from "../model";

/** The words that each directive takes. `cap` and `max_tasks` also take a number; `mode` takes anything. */
export const directiveWords = {
  max_tasks: ["auto"],
  cap: ["auto"],
  mode: ["both", "triage", "new"],
  review: ["auto", "required", "off"],
  skip_done: ["true", "false"],
} as const;

export type DirectiveName = keyof typeof directiveWords;

export interface Directive {
  readonly name: DirectiveName;
  readonly nameSpan: Span;
  readonly value: Token;
  readonly span: Span;
  readonly valid: boolean;
}

const NAME = String.raw`max(?:\\?_|[- ])tasks|cap|mode|review|skip(?:\\?_|[- ])done`;
const DIRECTIVE = new RegExp(
  String.raw`(?<![\w-])(${NAME})[*\x60]{0,3} ?[:=][*\x60]{0,3}\s{0,8}["'\x60]?((?!(?:${NAME})[:=])[^\s,;:()[\]*"'\x60]*)["'\x60]?`,
  "dgi",
);
const PUNCTUATION = /^[\s,;:.()[\]*_`]*$/;

/** The directives on a line, and what is left of the line without them. */
export function readDirectives(line: Token): { directives: Directive[]; rest: string } {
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
    directive.name === "mode" ? isListedWord(directive) : directive.valid;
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
  return directiveWords[name].some((word) => word === value.value);
}

export function settingsOf(directives: readonly Directive[]): Directives {
  const valueOf = (name: DirectiveName): string | undefined =>
    directives.findLast((directive) => directive.name === name && directive.valid)?.value.value;
  const count = (value: string | undefined): number | undefined =>
    value === undefined ? undefined : value === "auto" ? Infinity : Number(value);
  return {
    cap: count(valueOf("cap")),
    maxTasks: count(valueOf("max_tasks")),
    mode: valueOf("mode"),
    review: valueOf("review"),
    skipDone: valueOf("skip_done") === "true",
  };
}
