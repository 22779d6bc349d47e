import type { Span, Token } from "../../../base/text/span";
import { after, checkboxOf, itemText, lineToken } from "../checklist";
import { headingOf, isRule, type Line } from "../markdownLines";

/** What stands before an id's number. */
export const PREFIX = "(?:TASK-|T-?)";
/** `T004`, `T018b`, `T012.1`, `T031-MIN` and `TASK-007`, but only the start of the range `T010-T015`. */
export const ID = String.raw`${PREFIX}\d{1,6}[A-Za-z]{0,2}\d?(?:\.\d{1,3}|-(?!${PREFIX}\d)[A-Z]{1,8}\d?)?(?![A-Za-z\d])`;
export const RANGE_MARK = String.raw`\s?(?:[-–—~〜]|\.{2,3}|…|to|through)\s?`;

/** A line that starts with an id, and the lines under it. */
export interface Entry {
  readonly line: Line;
  readonly body: Line[];
  /** A checkbox always makes a task. The others are also how prose refers to one. */
  readonly form: "checkbox" | "heading" | "plain";
  /** As it is written. */
  readonly id: Token;
  /** What follows the id and the labels in brackets. */
  readonly text: Token;
  readonly parallelMark: Span | undefined;
  readonly done: boolean;
  readonly underWay: boolean;
  readonly phase: string | undefined;
  /** Entries with nothing between them have the same number. */
  readonly run: number;
  /** It lies in a section that talks about the tasks. */
  readonly inCommentary: boolean;
  /** It is about several tasks: "T010-T015", "T010, T011". */
  readonly isAboutSeveral: boolean;
}

const START = new RegExp(String.raw`^([\s*_~\x60[✅]{0,8})(${ID})`, "iu");
const SEVERAL = new RegExp(String.raw`^[*\x60]*(?:${RANGE_MARK}|\s?[,+/&→]\s?)[*\x60]*${PREFIX}\d|^[-–~]\d`);
const LABELS = /^[*_~`\]]*[:.]?\**(?:\s*[*`]*\\?\[[^[\]]{1,30}\][*`]*(?=[\s[:]|$))*:?\s*(?:[-–—]\s+)?/;
const PARALLEL = /\s?(\*\*|`|)\\?\[P\\?\]\1(?!\()/i;
const COMMENTARY =
  /^[^\p{L}]*(dependenc(ies|y graph)|parallel (ex|opp)|execution (order|plan)|implementation strategy|(task |progress )?(summary|status)|progress|notes|.{0,20}(checklist|체크리스트)|의존성|병렬|依存|依赖|并行)/iu;

export function readEntries(lines: readonly Line[]): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let phase: string | undefined;
  let run = 0;
  let commentaryLevel = Infinity;

  for (const line of lines) {
    const heading = line.quotes.length > 0 ? undefined : headingOf(line);
    const level = heading === undefined ? Infinity : line.text.search(/[^#]/);
    const start = readStart(line, heading);
    const isUnderOpen =
      open &&
      heading === undefined &&
      (line.indent > open.line.indent || !line.text || (open.form !== "checkbox" && !isRule(line)) || isHeading(open));
    const repeatsHeading = open && isHeading(open) && heading === undefined && start?.id.value === open.id.value;
    if (start && !repeatsHeading && (start.form !== "plain" || !isUnderOpen || open?.form === "plain")) {
      open = { ...start, line, body: [], phase, run, inCommentary: commentaryLevel < Infinity };
      entries.push(open);
    } else if (isUnderOpen) open?.body.push(line);
    else if (line.text) {
      open = undefined;
      run++;
    }
    if (heading === undefined || start) continue;
    const isPhase = /^[^\p{L}]*phase\s*\w{1,4}\b(?<!s)/iu.test(heading);
    if (level <= commentaryLevel) commentaryLevel = !isPhase && COMMENTARY.test(heading) ? level : Infinity;
    if (isPhase || level === 2) phase = heading;
  }
  for (const { body } of entries)
    while (body.length > 0 && (!body.at(-1)?.text || isRule(body.at(-1) as Line))) body.pop();
  return entries;
}

const isHeading = ({ line }: Entry): boolean => line.text.startsWith("#");

type Start = Omit<Entry, "line" | "body" | "phase" | "run" | "inCommentary">;

function readStart(line: Line, heading: string | undefined): Start | undefined {
  if (line.fence || line.quotes.length > 0 || !/t(ask)?-?\d/i.test(line.text)) return undefined;
  const whole = lineToken(line);
  const content =
    heading === undefined
      ? (itemText(line) ?? whole)
      : after(whole, /^#+\s+(- |task )?/i.exec(line.text)?.[0].length ?? 0);
  const checkbox = checkboxOf(content);
  const opening = checkbox?.rest ?? content;
  const [lead, decoration = "", written = ""] = START.exec(opening.value) ?? [];
  if (lead === undefined) return undefined;

  const rest = after(opening, lead.length);
  const labels = LABELS.exec(rest.value)?.[0] ?? "";
  // Later in the line `[P]` may be a remark, except at the very end.
  const mark = PARALLEL.exec(rest.value);
  const isMark = mark && (mark.index < labels.length || mark.index + mark[0].length === rest.value.length);
  const text = after(rest, labels.length);
  const value = isMark && mark.index >= labels.length ? text.value.slice(0, -mark[0].length) : text.value;
  return {
    form: checkbox ? "checkbox" : heading === undefined ? "plain" : "heading",
    id: { value: written, start: rest.start - written.length, end: rest.start },
    text: { value, start: text.start, end: text.start + value.length },
    parallelMark: isMark
      ? { start: rest.start + mark.index, end: rest.start + mark.index + mark[0].length }
      : undefined,
    done:
      decoration.includes("~~") ||
      labels.includes("~~") ||
      /^~~.*~~/.test(value) ||
      (checkbox?.done ?? line.text.includes("✅")),
    underWay: checkbox?.underWay ?? false,
    isAboutSeveral: SEVERAL.test(rest.value),
  };
}

/** The entries that define tasks. The rest only mention them. */
export function definitionsOf(entries: readonly Entry[]): Entry[] {
  const single = entries.filter(({ isAboutSeveral }) => !isAboutSeveral);
  const keyOf = ({ id }: Entry): string => id.value.toLowerCase();
  const proper = single.filter(({ form, inCommentary }) => form === "checkbox" && !inCommentary);
  const defined = new Set(proper.map(keyOf));
  // Where the tasks are headings, a checkbox with the same id is a step or a recap.
  const headed = new Set(proper.filter(isHeading).map(keyOf));
  const hasStrongForms = single.some(({ form }) => form !== "plain");
  return single.filter((entry) => {
    if (entry.form === "checkbox" && !entry.inCommentary) return isHeading(entry) || !headed.has(keyOf(entry));
    if (entry.form === "plain" && (hasStrongForms || entry.inCommentary)) return false;
    if (defined.has(keyOf(entry))) return false;
    defined.add(keyOf(entry));
    return true;
  });
}
