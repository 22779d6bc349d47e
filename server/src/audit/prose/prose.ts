import type { Span } from "../../base/text/span";

/** A sentence, a list item or a line of code. */
export interface Sentence extends Span {
  readonly text: string;
  /** The language of the code fence that it is in; empty if the fence names none. */
  readonly fence?: string;
  /** It illustrates, or is only for some cases: its heading or the line that introduces its list says so. */
  readonly aside: boolean;
  /** The line that introduces its list says "do not". */
  readonly forbidden: boolean;
  /** The line that introduces its list, if any. */
  readonly lead: string;
}

const FENCE = /^[\s>]*(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const HEADING = /^#{1,6}\s/;
const UNDER_LEAD = /^(?:[-*+]\s|\d+[.)]\s|[\s|])/;
const CONTINUATION = /^\s*[a-z`[$/(]/;
const ASIDE =
  /\b(examples?|e\.g\.|samples?|such as|see also|related|optional(ly)?|alternatives?|templates?|troubleshooting|anatomy|structure|layout|when to|if|when)\b/i;
const PROHIBITION = /\b(do not|don't|never|must not|avoid|anti-?patterns?|forbidden|bad)\b/i;
const SENTENCE_END = /[.!?](?<!\b(?:e\.g|i\.e|etc|vs).|^\s*\d+.)["')*`]*\s+|[。！？]/g;

/** Longer ones are cut, which keeps every rule that reads a sentence linear in the text. */
const LONGEST = 1000;

type LinkContext = Pick<Sentence, "fence" | "aside" | "forbidden" | "lead">;

const contextOf = (heading: string, lead: string, fence?: string): LinkContext => ({
  fence,
  aside: ASIDE.test(heading) || ASIDE.test(lead),
  forbidden: PROHIBITION.test(lead),
  lead,
});

/** Adds the sentences of one paragraph, list item or line of code. */
function addSentences(
  sentences: Sentence[],
  text: string,
  block: Span,
  { fence, aside, forbidden, lead }: LinkContext,
): void {
  const written = text.slice(block.start, block.end);
  for (let start = 0; start < written.length;) {
    SENTENCE_END.lastIndex = start;
    const stop = fence === undefined && SENTENCE_END.test(written) ? SENTENCE_END.lastIndex : written.length;
    while (start < stop) {
      const end =
        stop - start > LONGEST ? start + (written.slice(start, start + LONGEST).lastIndexOf(" ") + 1 || LONGEST) : stop;
      sentences.push({
        start: block.start + start,
        end: block.start + end,
        text: written.slice(start, end),
        fence,
        aside,
        forbidden,
        lead,
      });
      start = end;
    }
  }
}

/** The sentences of markdown from `from` on. HTML comments are left out. */
export function sentencesOf(markdown: string, from = 0): Sentence[] {
  const text = markdown
    .replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\n]/g, " "))
    .replaceAll("\u00a0", " ");
  const sentences: Sentence[] = [];
  let fenceMark: string | undefined;
  let heading = "";
  let context = contextOf(heading, "");
  let block: { start: number; end: number } | undefined;

  const flush = () => {
    if (!block) return;
    addSentences(sentences, text, block, context);
    const last = sentences.at(-1)?.text ?? "";
    if (!fenceMark && /:[\s*]*$/.test(last.slice(-8))) context = contextOf(heading, last);
    block = undefined;
  };

  for (const { 0: line, index } of text.slice(from).matchAll(/^.*$/gm)) {
    const end = from + index + line.length;
    const fence = line.length < LONGEST ? FENCE.exec(line) : null;
    if (block && !fenceMark && !fence && CONTINUATION.test(line)) {
      block.end = end;
      continue;
    }
    flush();
    if (fence?.[1] && (!fenceMark || (fence[1].startsWith(fenceMark) && fence[2] === ""))) {
      fenceMark = fenceMark ? undefined : fence[1];
      context = contextOf(heading, context.lead, fenceMark && fence[2]?.toLowerCase());
    } else if (/\S/.test(line)) {
      const titled = !fenceMark && HEADING.test(line);
      if (titled) heading = line.slice(0, LONGEST);
      if (titled || (!fenceMark && context.lead !== "" && !UNDER_LEAD.test(line))) context = contextOf(heading, "");
      block = { start: from + index, end };
      if (titled) flush();
    }
  }
  flush();
  return sentences;
}

export const isInCodeSpan = (sentence: string, index: number): boolean =>
  sentence.slice(0, index).split("`").length % 2 === 0;

/** Code and quoted words are what a text talks about, not what it says. */
export const isQuoted = (sentence: string, index: number): boolean =>
  (sentence.slice(0, index).match(/["“”`]/g)?.length ?? 0) % 2 === 1;

/** The words since the clause began, without markup. */
export const clauseBefore = (sentence: string, index: number): string =>
  (
    sentence
      .slice(Math.max(0, index - 200), index)
      .split(/[;—]|\s-\s|,\s*(?=(?:but|then|just|only|instead|(?:and )?use)\b)/)
      .at(-1) ?? ""
  ).replace(/[*`"'“‘[(]+$/, "");

const NEGATION =
  /\b(not|never|avoid|nor|stop using|formerly|deprecated)\b|n['’]t\b|\b(no|without|instead of|rather than|replaces?)\b[^,]{0,25}$/i;

/** "Do not run X" is; "If it is not done, run X" and "Don't forget to run X" are not. */
export function isNegated(sentence: Sentence, index: number): boolean {
  const clause = clauseBefore(sentence.text, index)
    .replace(/\b(if|when|unless|once|where)\b[^,]*,/gi, "")
    .replace(/\b(if|when|unless)\b((?!\b(do not|don['’]t|never)\b).)*$/i, "")
    .replace(/\b(do not|don['’]t|never) (forget|fail) to\b/gi, "");
  return sentence.forbidden || NEGATION.test(clause);
}

const ENGLISH = new Set(
  "the and to of for with that is are if it from then any each on in run use do not this all as".split(" "),
);
const OTHER = new Set(
  "der und das nicht mit für den von ein eine wie wir le les et des une pour dans du avec que el los las para con una por il di che della não uma com het een och att".split(
    " ",
  ),
);

/** By letters and common words. Code, paths and links say nothing about the language. */
export function isEnglish(text: string): boolean {
  const prose = text
    .slice(0, 5000)
    .normalize()
    .replace(/`[^`]*`|(?<!\S)\S*[/$_]\S*/g, " ");
  const words = prose.toLowerCase().match(/\p{L}+/gu) ?? [];
  const count = (known: Set<string>) => words.filter((word) => known.has(word)).length;
  const other = prose.match(/[^\P{L}\p{Script=Latin}]/gu)?.length ?? 0;
  const isLatin = other === 0 || other * 3 <= (prose.match(/\p{Script=Latin}/gu)?.length ?? 0);
  return isLatin && count(OTHER) <= count(ENGLISH);
}
