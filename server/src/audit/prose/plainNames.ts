// Tells "the triage skill", which names one, from "the right skill", which only describes one.
import type { Span } from "../../base/text/span";

const wordsOf = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** No name has one of these in it, and a name ends before one. */
const GRAMMAR = wordsOf(`
  a an the this that these those your my our its their his her each every any some no one either neither another
  whichever whatever which what and or but then so if when unless once until while before after as at by for from in
  into of on over per to via with without against across is it again first now twice today`);

const DESCRIPTIONS = wordsOf(`
  right correct wrong proper appropriate relevant best better closest nearest matching corresponding fitting same other
  different similar following preceding previous prior next last second third final above below former latter earlier
  later new newest old latest current existing missing remaining resulting usual normal standard default main primary
  only own whole full entire most more necessary specific particular exact single given chosen known local global
  personal project repo workspace user custom official external target parent agent codex claude openclaw`);

const describes = (word: string): boolean => DESCRIPTIONS.has(word) || /^\w{4,}ed$|^\w{3,}[ai]ble$/.test(word);

/** The words between an article and "skill", or the one word before it. */
const BEFORE_SKILL =
  /(?<![\w$/`"*-])(?:(?:the|your|my|our) ((?:[a-z][a-z\d]* ){1,3}?)|(?<!\b(?:an?|any) )([a-z][a-z\d]* ))skill\b/dgi;
const AFTER_SKILL = /\b(?:the )?skill (?:named|called) ([a-z][\w-]*)/dgi;

export interface PlainName extends Span {
  /** In lower case, with a hyphen between its words. */
  readonly name: string;
  /** Where its phrase starts, with the article. */
  readonly phraseStart: number;
}

/** "The agent skill format" speaks of a format. */
function endsPhrase(rest: string): boolean {
  const next = /^ ([a-z]+)/.exec(rest)?.[1];
  return next === undefined || GRAMMAR.has(next) || next.endsWith("ly");
}

/** The skills that a sentence names in ordinary words, with no quotes and no sigil. */
export const plainNamesIn = (sentence: string): PlainName[] =>
  [...sentence.matchAll(BEFORE_SKILL), ...sentence.matchAll(AFTER_SKILL)].flatMap((match) => {
    const [from = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    const written = (match[1] ?? match[2] ?? "").trimEnd();
    const words = written.toLowerCase().split(" ");
    const first = words.findIndex((word) => !describes(word));
    const rest = sentence.slice(match.index + match[0].length);
    if (first < 0 || words.some((word) => GRAMMAR.has(word)) || !endsPhrase(rest)) return [];
    const name = words.slice(first).join("-");
    const end = from + written.length;
    return [{ name, start: end - name.length, end, phraseStart: match.index }];
  });
