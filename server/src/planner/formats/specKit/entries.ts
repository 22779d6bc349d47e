import type { Span, Token } from "../../../base/text/span";
import { enforceCandidates } from "../../limits";
import { after, checkboxOf, itemText, lineToken } from "../checklist";
import { bulletOf, headingOf, isRule, type Line } from "../markdownLines";
import { RANGE_MARK } from "../numbering";
import { checkboxUnlessLink } from "../unreadCheckboxes";

/** What stands before an id's number. */
const PREFIX = "(?:TASK-|T-?)";
/** `T004`, `T018b`, `T012.1`, `T031-MIN`, `T158-1` and `TASK-007`, but only the start of the range `T010-T015`. */
export const ID = String.raw`${PREFIX}\d{1,6}[A-Za-z]{0,2}\d?(?:\.\d{1,3}|-\d|-(?!${PREFIX}\d)[A-Z]{1,8}\d?)?(?![A-Za-z\d])`;
const ANY_ID = new RegExp(String.raw`\b${ID}`, "g");

export const idsIn = (text: string): string[] => text.match(ANY_ID)?.map((id) => id.toLowerCase()) ?? [];

/** A checkbox or a line that starts with an id, and the lines under it. */
export interface Entry {
  readonly line: Line;
  readonly body: Line[];
  /** A checkbox always makes a task. The others are also how prose refers to one. */
  readonly form: "checkbox" | "heading" | "plain";
  /** As it is written. Only a checkbox can be without one. */
  readonly id: Token | undefined;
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
  /** Its list belongs to a phase, and is not introduced as criteria or the like. */
  readonly inListOfPhase: boolean;
  /** It is about several tasks: "T010-T015", "T010, T011". */
  readonly isAboutSeveral: boolean;
}

export type NumberedEntry = Entry & { readonly id: Token };

export const isNumbered = (entry: Entry): entry is NumberedEntry => entry.id !== undefined;

const START = new RegExp(String.raw`^([\s*_~\x60[✅]{0,8})(${ID})`, "iu");
/** After a checkbox, labels and symbols may stand before the id: "[P] T002", "🚧 T002". */
const START_OF_CHECKBOX = new RegExp(
  String.raw`^((?:\\?\[(?!${PREFIX}\d)[^[\]]{1,30}\]|[^\p{L}\p{N}]){0,12}?(?:task )?)(${ID})`,
  "iu",
);
const INTRODUCES_CRITERIA =
  /[:：][*_]*$|criteria|checkpoint|validation|verification|acceptance|definition of done|검증|기준|验收|驗收/i;
const SEVERAL = new RegExp(String.raw`^[*\x60]*(?:${RANGE_MARK}|\s?[,+/&→]\s?)[*\x60]*${PREFIX}\d|^[-–~]\d`);
const LABELS = /^[*_~`\]]*[:.]?\**(?:\s*[*`]*\\?\[[^[\]]{1,30}\][*`]*(?=[\s[:]|$))*:?\s*(?:[-–—]\s+)?/;
const LABELS_ALONE = /^(?:[*`]*\\?\[[^[\]]{1,30}\][*`]*\s+)*/;
const PARALLEL = /\s?(\*\*|`|)\\?\[P\\?\]\1(?!\()/i;
const COMMENTARY =
  /^[^\p{L}]*(dependenc(ies|y graph)|parallel (ex|opp)|execution (order|plan)|implementation strategy|(task |progress )?(summary|status)|progress|notes|.{0,20}(checklist|체크리스트)|의존성|병렬|依存|依赖|并行)/iu;

export function readEntries(lines: readonly Line[]): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let phase: string | undefined;
  let run = 0;
  let commentaryLevel = Infinity;
  let phaseLevel = 0;
  let introduction = "";

  for (const line of lines) {
    const heading = line.quotes.length > 0 ? undefined : headingOf(line);
    const level = heading === undefined ? Infinity : line.text.search(/[^#]/);
    const start = readStart(line, heading);
    const isUnderOpen =
      open &&
      heading === undefined &&
      (line.indent > open.line.indent || !line.text || (open.form !== "checkbox" && !isRule(line)) || isHeading(open));
    const repeatsHeading = open && isHeading(open) && heading === undefined && start?.id?.value === open.id?.value;
    const interrupts = start?.id && (start.form !== "plain" || open?.form === "plain");
    const endsPlainEntry = start && open?.form === "plain" && line.indent <= open.line.indent && bulletOf(open.line);
    if (start && !repeatsHeading && (!isUnderOpen || interrupts || endsPlainEntry)) {
      const inListOfPhase = phaseLevel > 0 && (introduction === phase || !INTRODUCES_CRITERIA.test(introduction));
      const inCommentary = commentaryLevel < Infinity;
      open = Object.assign(start, { line, body: [], phase, run, inCommentary, inListOfPhase });
      enforceCandidates(entries.push(open), line);
    } else if (isUnderOpen) open?.body.push(line);
    else if (line.text) {
      open = undefined;
      introduction = heading ?? line.text;
      run++;
    }
    if (heading === undefined || start) continue;
    const isPhase = /^[^\p{L}]*phase\s*\w{1,4}\b(?<!s)/iu.test(heading);
    if (level <= commentaryLevel) commentaryLevel = !isPhase && COMMENTARY.test(heading) ? level : Infinity;
    if (isPhase || level <= phaseLevel) phaseLevel = isPhase ? level : 0;
    if (isPhase || level === 2) phase = heading;
  }
  for (const { body } of entries)
    while (body.length > 0 && (!body.at(-1)?.text || isRule(body.at(-1) as Line))) body.pop();
  return entries;
}

export const isHeading = ({ line }: Entry): boolean => line.text.startsWith("#");

type Start = Omit<Entry, "line" | "body" | "phase" | "run" | "inCommentary" | "inListOfPhase">;

function readStart(line: Line, heading: string | undefined): Start | undefined {
  if (line.fence || line.quotes.length > 0) return undefined;
  const whole = lineToken(line);
  const content =
    heading === undefined
      ? (itemText(line) ?? whole)
      : after(whole, /^#+\s+(- |task )?/i.exec(line.text)?.[0].length ?? 0);
  const checkbox = checkboxOf(content);
  const opening = checkbox?.rest ?? content;
  const [lead = "", decoration = "", written] = (checkbox ? START_OF_CHECKBOX : START).exec(opening.value) ?? [];
  if (!written && (!checkboxUnlessLink(content)?.rest.value || heading !== undefined)) return undefined;

  const rest = after(opening, lead.length);
  const labels = (written ? LABELS : LABELS_ALONE).exec(rest.value)?.[0] ?? "";
  // Later in the line `[P]` may be a remark, except at the very end.
  const mark = PARALLEL.exec(opening.value);
  const isLabel = mark && mark.index < lead.length + labels.length;
  const isLast = mark && !isLabel && mark.index + mark[0].length === opening.value.length;
  const text = after(rest, labels.length);
  const value = isLast ? text.value.slice(0, -mark[0].length) : text.value;
  return {
    form: checkbox ? "checkbox" : heading === undefined ? "plain" : "heading",
    id: written ? { value: written, start: rest.start - written.length, end: rest.start } : undefined,
    text: { value, start: text.start, end: text.start + value.length },
    parallelMark:
      isLabel || isLast
        ? { start: opening.start + mark.index, end: opening.start + mark.index + mark[0].length }
        : undefined,
    done:
      decoration.includes("~~") ||
      labels.includes("~~") ||
      /^~~.*~~/.test(value) ||
      (checkbox?.done ?? line.text.includes("✅")),
    underWay: checkbox?.underWay ?? false,
    isAboutSeveral: written !== undefined && SEVERAL.test(rest.value),
  };
}
