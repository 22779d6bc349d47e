// The one grammar of dependencies in words: "depends on", and then ids as `numbering.ts` reads them.
import { recently } from "../../base/memo";
import { type Edit, remove } from "../../base/text/edit";
import { movedToken, type Span, type Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import type { ReaderFinding } from "./model";
import type { Numbered, Numbering, ReferenceRun } from "./numbering";

/** Words by which a task says that it waits, such as "(depends on the schema)". The token is all of them. */
export interface DependencyPhrase extends Token {
  /** What it waits for, as written. */
  readonly object: Token;
  /** It opens a sentence or a parenthesis, so it is about the task, and no part of a longer sentence. */
  readonly standsAlone: boolean;
  /** "after" and "needs" also have other uses, so they count only before a task's id. */
  readonly isLoose: boolean;
}

/** Where a task states what it waits for: a `Depends on:` line, or "(depends on 1.2)". */
export interface DependencyClause {
  readonly runs: readonly ReferenceRun[];
  /** The edit that leaves the clause with no dependency. */
  readonly emptied: Edit;
}

const PHRASE =
  /(?:(?<![a-z\d`-])(?<!\b(?:not|longer|never|n't|that|which) )(?:depend(?:s|ent)?(?:[ -]|\\?_)(?:up)?on\b|(?:blocked[ _-]by|waits? (?:for|on))\b|(?:dep(?:s|ends|endenc(?:y|ies))|prerequisites?)(?=[*_]* ?[:=]| (?:T|TASK)-?\d)|(after|requires|needs)\b)|(?:依赖于?|依存|의존성?)(?=[\s*:：]*(?:T|TASK)-?\d))[\s*_:：=]*(?=((?:(?![.;]\s|\s[—–]\s)[^()]){0,200}))/dgi;
const OPENING = /(^[-+]?|[(;—–]|\s-|\.\s)[\s*_[]*$/;
const NOTHING = /^\W*(none|nothing|no\b|n\/a|$)/i;
/** Up to the end of the sentence or the brackets, or to words about tasks that this one does not wait for. */
const LIST =
  /(?:\([^()]{0,200}\)|(?![)）\];]|\.(?:\s|$)|\s[—–-]\s(?!(?:T|TASK-)?\d)|\b(?:blocks|before|parallel|unblocks|enables|but|not)\b)[^]){0,2000}/iy;
const OPENS_LIST = /^[*`[]*(?:(?:both|(?:the )?completion of) [*`]*)?$/i;
const GOES_ON = /(?:[,+&/、，]|\band)[\s*`]*$/;
const ELSEWHERE =
  /^\W{0,3}(of|in|from) ((?!this)[^,;]{0,60}\b(plan|phase|PR|milestone|spec|feature)\b|\S+\.md|\W?\d{3})/i;

/** Whether the words after a reference say that it is to a task of another plan. */
export const liesElsewhere = (rest: string): boolean => ELSEWHERE.test(rest);

/** Those inside the object of another too, as in "Dependencies: requires 1.2". */
const allPhrases = (line: Token): DependencyPhrase[] =>
  phrasesIn(line.value).map(({ value, start, end, object, standsAlone, isLoose }) => ({
    value,
    start: line.start + start,
    end: line.start + end,
    object: movedToken(object, line.start),
    standsAlone,
    isLoose,
  }));

const phrasesIn = recently((text): DependencyPhrase[] => {
  // Few lines have one, and `matchAll` would copy the pattern for each.
  if (text.search(PHRASE) < 0) return [];
  const token = (start: number, to: number): Token => {
    const value = text.slice(start, to).replace(/[\s.*_]+$/, "");
    return { value, start, end: start + value.length };
  };
  return [...text.matchAll(PHRASE)].flatMap(({ 1: looseWord, 2: object = "", index, indices }) => {
    const [from, to] = indices?.[2] ?? [index, index];
    const standsAlone = OPENING.test(text.slice(Math.max(index - 12, 0), index));
    if (NOTHING.test(object)) return [];
    return { ...token(index, to), object: token(from, to), standsAlone, isLoose: looseWord !== undefined };
  });
});

export function dependencyPhrases(line: Token): DependencyPhrase[] {
  let end = -1;
  return allPhrases(line).filter((phrase) => phrase.start >= end && (end = phrase.end));
}

/** The dependencies that a line of the task `from` states. `counts` may pass over the references that its format would. */
export function dependencyClauses<Item extends Numbered>(
  line: Token,
  from: Item,
  numbering: Numbering<Item>,
  counts: (reference: Token, run: ReferenceRun, phrase: DependencyPhrase) => boolean = () => true,
): DependencyClause[] {
  const phrases = allPhrases(line);
  if (phrases.length === 0) return [];
  const text = (start: number, end: number): string =>
    line.value.slice(Math.max(start - line.start, 0), end - line.start);
  let read = -1;
  return phrases.flatMap((phrase) => {
    // In "T030 depends on T020" it is another task that waits.
    const subject =
      /([\w-]*[a-z.][\w.-]*\d\w?) $/i.exec(text(phrase.start - 20, phrase.start))?.[1]?.toLowerCase() ?? "";
    if (phrase.start < read || (numbering.positionOf(subject) ?? numbering.placeOf(from)) !== numbering.placeOf(from))
      return [];
    const { start } = phrase.object;
    const runsUpTo = (end: number): ReferenceRun[] => numbering.runsIn({ value: text(start, end), start, end }, from);
    const firstEnd = endOfListPart(line, start);
    const opening = runsUpTo(firstEnd);
    if (!opening[0] || !OPENS_LIST.test(text(start, opening[0].start))) return [];
    read = endOfList(line, firstEnd);
    const found = read > firstEnd ? runsUpTo(read) : opening;
    const runs = found.flatMap((run, index) => {
      const rest = text(run.end, run.end + 100);
      if ((index > 0 && !GOES_ON.test(text(run.start - 10, run.start))) || liesElsewhere(rest)) return [];
      const tokens = run.tokens.filter((token) => isMeant(token, run, phrase, rest) && counts(token, run, phrase));
      return tokens.length > 0 ? { ...run, tokens } : [];
    });
    return runs.length > 0 ? { runs, emptied: remove(extentOf(line, phrase.start, read)) } : [];
  });

  function isMeant(
    { value }: Token,
    { isNamed, start, end }: ReferenceRun,
    phrase: DependencyPhrase,
    rest: string,
  ): boolean {
    const position = numbering.positionOf(value);
    const isPlainlyId = isNamed || /^[a-z]/.test(value);
    // "must pass after T020" is believed only of an earlier task.
    if (phrase.isLoose) return isPlainlyId && (position ?? Infinity) < numbering.placeOf(from);
    if (isPlainlyId) return true;
    // A bare number may be a version or an amount: "Dependencies: 2 tables", "it waits for 1.5 seconds".
    const countsSomething =
      /^ (?!and\b)\p{L}/u.test(rest) && (position === undefined || !text(start, end).includes("."));
    const isSure = /^(depends.{1,2}on|blocked)/i.test(phrase.value) || (phrase.standsAlone && position !== undefined);
    return isSure && !countsSomething;
  }
}

/** It reads a bounded part, so that a long line of phrases that open no list stays cheap. */
function endOfListPart(line: Token, from: number): number {
  LIST.lastIndex = from - line.start;
  return from + (LIST.exec(line.value)?.[0].length ?? 0);
}

function endOfList(line: Token, from: number): number {
  let end = from;
  for (let next = endOfListPart(line, end); next > end; next = endOfListPart(line, end)) end = next;
  return end;
}

/** From the keyword to the end of its list, with the brackets around them or else the separator next to them. */
function extentOf({ value, start }: Token, from: number, to: number): Span {
  const lead =
    /(?:\s*[,;—–]|\s-)?\s*[(（[]?\**$/.exec(value.slice(Math.max(from - start - 10, 0), from - start))?.[0] ?? "";
  const rest = value.slice(to - start, to - start + 5);
  if (!/[(（[]/.test(lead)) return { start: from - lead.length, end: to };
  if (/^[)）\]]/.test(rest)) return { start: from - lead.length, end: to + 1 };
  return { start: from, end: to + (/^[;.\s—–-]*/.exec(rest)?.[0].length ?? 0) };
}

/** For a phrase that names no task. `example` is how the format would say it. */
export const unreadDependency = ({ object, start, end }: DependencyPhrase, example: string): ReaderFinding => ({
  code: "unread_dependency",
  severity: "info",
  span: { start, end },
  message: `${quote(object.value)} is not the id of a task, so nothing waits because of these words. If it is work in this list, write ${quote(example)}.`,
  subjects: [object.value],
});
