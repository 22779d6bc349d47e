import { nth } from "../../../base/collections";
import { enforce } from "../../limits";
import type { Span, Token } from "../../../base/text/span";
import { ID, PREFIX, RANGE_MARK } from "./entries";

/** One id or one range, as written, with a token for each task that it names. */
export interface Piece extends Span {
  readonly tokens: readonly Token[];
}

/** "(depends on T004, T006-T008)". Its span is all that goes when its last piece does. */
export interface Clause extends Span {
  readonly pieces: readonly Piece[];
}

const STATES = String.raw`(?<!\b(?:not|longer|never|n't|that|which|${PREFIX}\d{1,6}\w?) )\bdepends?(?:(?:[ -]|\\?_)(?:up)?on)?|\bwaits? (?:for|on)|\bdependent on|\bdep(?:s|endency|endencies)(?=\W*:)|\bblocked by|\bprerequisites?|依赖于?|依存|의존성?`;
/** These also occur in "must pass after T020", so they are believed only of an earlier task. */
const SUGGESTS = String.raw`\b(after|requires|needs)`;
const KEYWORD = new RegExp(
  String.raw`(?:${STATES}|${SUGGESTS})[\s*:：=\x60[]{0,10}(?:(?:both|tasks?|(?:the )?completion of) [*\x60]{0,2})?(?=${PREFIX}\d)`,
  "giu",
);
const PIECE = new RegExp(
  String.raw`(?:^|(?:[,+&/、，]|\band)[\s*\x60]{0,4})((${ID})(?:${RANGE_MARK}(${PREFIX}\d{1,6}[a-z]?|(?<=[-–~])\d{2,6})\b)?)`,
  "dgi",
);
const CLAUSE_END =
  /[)）\];]|\.(?:\s|$)|\s[—–-]\s(?!T(?:ASK)?-?\d)|\b(?:blocks|before|parallel|unblocks|enables|but|not)\b|$/i;
const ELSEWHERE = /^\W{0,3}(?:of|from|in) (?:the )?(?:spec|feature|\W?\d{3})/i;
const LONGEST_CLAUSE = 2000;
const ANY_ID = new RegExp(String.raw`\b${ID}`, "g");

export const idsIn = (text: string): string[] => text.match(ANY_ID)?.map((id) => id.toLowerCase()) ?? [];

const suffixOf = (id: string): string => id.replace(/^\D*\d+/, "").toLowerCase();
const numberOf = (id: string): number => Number(/\d+/.exec(id)?.[0]);

/** Finds the dependencies that tasks state in words. */
export class References {
  private readonly sorted: readonly string[];
  private readonly positions = new Map<string, number>();
  private count = 0;

  /** `retired` ids are in the file but are no tasks, so a reference to one is neither an edge nor a fault. */
  constructor(
    ids: readonly Token[],
    private readonly retired: ReadonlySet<string>,
  ) {
    for (const { value, start } of ids) if (!this.positions.has(value)) this.positions.set(value, start);
    this.sorted = [...this.positions.keys()].sort((a, b) => numberOf(a) - numberOf(b));
  }

  clausesIn(line: Token, own: Token): Clause[] {
    const clauses: Clause[] = [];
    let read = 0;
    for (const { 0: keyword, 1: isSuggestion, index } of line.value.matchAll(KEYWORD)) {
      if (index < read) continue;
      const from = index + keyword.length;
      const ahead = line.value.slice(from, from + LONGEST_CLAUSE);
      const list = ahead.slice(0, ahead.search(CLAUSE_END));
      read = from + list.length;
      const isBelieved = ({ value }: Token): boolean =>
        isSuggestion ? (this.positions.get(value) ?? Infinity) < own.start : !this.retired.has(value);
      const pieces = [...list.matchAll(PIECE)].flatMap((match) => {
        const [start, end] = match.indices?.[1] ?? [0, 0];
        const span = { start: line.start + from + start, end: line.start + from + end };
        const ids = ELSEWHERE.test(ahead.slice(end)) ? [] : this.expand((match[2] ?? "").toLowerCase(), match[3], own);
        const tokens = ids.map((value) => ({ ...span, value })).filter(isBelieved);
        enforce("dependencies", (this.count += ids.length), span);
        return tokens.length > 0 ? { ...span, tokens } : [];
      });
      if (pieces.length > 0) clauses.push({ ...extentOf(line, index, read), pieces });
    }
    return clauses;
  }

  /** Gaps in the numbering are normal, so a range means the tasks that it does hold. */
  private expand(first: string, last: string | undefined, own: Token): string[] {
    if (last === undefined) return [first];
    const inRange = this.sorted.slice(this.countBelow(numberOf(first)), this.countBelow(numberOf(last) + 1));
    // "T010-T012" stops short of T012b, which may well be the task that names the range.
    const isBeyond = (id: string): boolean =>
      (numberOf(id) === numberOf(first) && suffixOf(id) < suffixOf(first)) ||
      (numberOf(id) === numberOf(last) && suffixOf(id) > suffixOf(last));
    return inRange.length > 0 ? inRange.filter((id) => id !== own.value && !isBeyond(id)) : [first];
  }

  private countBelow(number: number): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (numberOf(nth(this.sorted, middle)) < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** From the keyword to the end of its list, with the brackets around them or else the separator next to them. */
function extentOf({ value, start }: Token, from: number, to: number): Span {
  const lead = /(?:\s*[,;—–]|\s-)?\s*[(（[]?\**$/.exec(value.slice(Math.max(from - 10, 0), from))?.[0] ?? "";
  if (!/[(（[]/.test(lead)) return { start: start + from - lead.length, end: start + to };
  if (/[)）\]]/.test(value.charAt(to))) return { start: start + from - lead.length, end: start + to + 1 };
  return { start: start + from, end: start + to + (/^[;.\s—–-]*/.exec(value.slice(to, to + 5))?.[0].length ?? 0) };
}
