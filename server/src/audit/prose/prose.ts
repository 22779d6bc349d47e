import type { Span } from "../../text/span";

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
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s|^\s*\|/;
const ASIDE =
  /\b(examples?|e\.g\.|samples?|such as|see also|related|optional(ly)?|alternatives?|templates?|troubleshooting|anatomy|structure|layout|when to|if|when)\b/i;
const PROHIBITION = /\b(do not|don't|never|must not|avoid|anti-?patterns?|forbidden|bad)\b/i;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs)|^\s*\d+)[.!?]["')*`]*\s+|[。！？]/g;

/** Longer ones are cut, which keeps every rule that reads a sentence linear in the text. */
const LONGEST = 1000;

function* split(text: string, start: number, end: number, code: boolean): Generator<Span> {
  const block = text.slice(start, end);
  const ends = code ? [] : [...block.matchAll(SENTENCE_END)].map(({ 0: mark, index }) => start + index + mark.length);
  for (const stop of [...ends, end])
    while (start < stop) {
      const cut =
        stop - start > LONGEST ? start + (text.slice(start, start + LONGEST).lastIndexOf(" ") + 1 || LONGEST) : stop;
      yield { start, end: cut };
      start = cut;
    }
}

/** The sentences of markdown from `from` on. HTML comments are left out. */
export function sentencesOf(markdown: string, from = 0): Sentence[] {
  const text = markdown.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\n]/g, " "));
  const sentences: Sentence[] = [];
  let fence: { mark: string; language: string } | undefined;
  let heading = "";
  let lead = "";
  let block: { start: number; end: number; lead: string } | undefined;

  const flush = () => {
    if (!block) return;
    const context = {
      fence: fence?.language,
      aside: ASIDE.test(heading) || ASIDE.test(block.lead),
      forbidden: PROHIBITION.test(block.lead),
      lead: block.lead,
    };
    for (const span of split(text, block.start, block.end, fence !== undefined))
      sentences.push({ ...span, ...context, text: text.slice(span.start, span.end) });
    const last = sentences.at(-1)?.text ?? "";
    if (!fence && /:[\s*]*$/.test(last.slice(-8))) lead = last;
    block = undefined;
  };

  for (const { 0: line, index } of text.slice(from).matchAll(/^.*$/gm)) {
    const span = { start: from + index, end: from + index + line.length };
    const [, mark, language = ""] = (line.length < LONGEST && FENCE.exec(line)) || [];
    if (mark && (!fence || (mark.startsWith(fence.mark) && language === ""))) {
      flush();
      fence = fence ? undefined : { mark, language: language.toLowerCase() };
    } else if (line.trim() === "") {
      flush();
    } else if (block && !fence && !ITEM.test(line) && !HEADING.test(line) && /^\s*[a-z`[$/(]/.test(line)) {
      block.end = span.end;
    } else {
      flush();
      if (!fence && !ITEM.test(line) && !/^\s/.test(line)) lead = "";
      if (!fence && HEADING.test(line)) heading = line.slice(0, LONGEST);
      block = { ...span, lead };
      if (fence || HEADING.test(line)) flush();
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
      .split(/[;—]|\s-\s|,\s*(?=but\b|then\b)/)
      .at(-1) ?? ""
  ).replace(/[*`"'“‘[(]+$/, "");

const NEGATION =
  /\b(not|never|no|without|avoid|instead of|rather than|nor|stop using|formerly|replaces?|deprecated)\b|n['’]t\b/i;

/** "Do not run X" is; "If it is not done, run X" and "Don't forget to run X" are not. */
export function isNegated(sentence: Sentence, index: number): boolean {
  const clause = clauseBefore(sentence.text, index)
    .replace(/\b(if|when|unless|once|where)\b[^,]*,/gi, "")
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
  const prose = text.slice(0, 5000).replace(/`[^`]*`|(?<!\S)\S*[/$_]\S*/g, " ");
  const words = prose.toLowerCase().match(/\p{L}+/gu) ?? [];
  const count = (known: Set<string>) => words.filter((word) => known.has(word)).length;
  const latin = prose.match(/\p{Script=Latin}/gu)?.length ?? 0;
  const other = (prose.match(/\p{L}/gu)?.length ?? 0) - latin;
  return other * 3 <= latin && count(OTHER) <= count(ENGLISH);
}
