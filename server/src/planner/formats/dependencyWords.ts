import type { Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import type { ReaderFinding } from "./model";

/** Words by which a task says that it waits, such as "(depends on the schema)". The token is all of them. */
export interface DependencyPhrase extends Token {
  /** What it waits for, as written. */
  readonly object: Token;
  /** It opens a sentence or a parenthesis, so it is about the task, and no part of a longer sentence. */
  readonly standsAlone: boolean;
  /** "after" and "needs" also have other uses, so they count only before a task's id. */
  readonly isLoose: boolean;
}

const PHRASE =
  /(?<![a-z\d`-])(?<!\b(?:not|longer|never|n't|that|which) )(?:depend(?:s|ent)?(?:[ -]|\\?_)(?:up)?on\b|(?:blocked[ _-]by|waits? (?:for|on))\b|(?:dep(?:s|ends|endenc(?:y|ies))|prerequisites?)(?=[*_]* ?[:=])|(after|requires|needs)\b)[\s*_:：=]*((?:(?![.;]\s|\s[—–]\s)[^()]){0,200})/dgi;
const OPENING = /(^[-+]?|[(;—–]|\s-|\.\s)[\s*_[]*$/;
const NOTHING = /^\W*(none|nothing|no\b|n\/a|$)/i;

export function dependencyPhrases(line: Token): DependencyPhrase[] {
  // Few lines have one, and `matchAll` would copy the pattern for each.
  if (line.value.search(PHRASE) < 0) return [];
  const token = (from: number, to: number): Token => {
    const value = line.value.slice(from, to).replace(/[\s.*_]+$/, "");
    return { value, start: line.start + from, end: line.start + from + value.length };
  };
  return [...line.value.matchAll(PHRASE)].flatMap(({ 1: looseWord, 2: object = "", index, indices }) => {
    const [from, to] = indices?.[2] ?? [index, index];
    const standsAlone = OPENING.test(line.value.slice(Math.max(index - 12, 0), index));
    if (NOTHING.test(object)) return [];
    return { ...token(index, to), object: token(from, to), standsAlone, isLoose: looseWord !== undefined };
  });
}

/** For a phrase that names no task. `example` is how the format would say it. */
export const unreadDependency = ({ object, start, end }: DependencyPhrase, example: string): ReaderFinding => ({
  code: "unread_dependency",
  severity: "info",
  span: { start, end },
  message: `${quote(object.value)} is not the id of a task, so nothing waits because of these words. If it is work in this list, write ${quote(example)}.`,
  subjects: [object.value],
});
