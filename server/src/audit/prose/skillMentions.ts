import { once } from "../../base/memo";
import { plainNamesIn } from "./plainNames";
import { clauseBefore, isInCodeSpan, isNegated, isQuoted, type Sentence } from "./prose";
import { needIn, type Reference, type Voice } from "./reference";

const LINK = /\[[$@]([\w:.-]+)\]\(<?([^)>\n]+)>?\)/dg;
const INVOCATION = {
  $: /(?<![A-Za-z0-9_$\\[=/])\$([A-Za-z][\w-]*(?::[A-Za-z][\w-]*)*)(?![\w/=({[-]|\.\w|\s*=[^=]|\$)/g,
  "/": /(?<=^|[\s`"'(*])\/([a-z][\w-]*(?::[\w-]+)*)(?![\w/=?{*-]|\.\w)/g,
};
const NAMED = /(?<![\w$/-])([`"*]*)([a-z][\w:-]*)[`"*]* skill\b|\bskill:? ([`"*]+)([a-z][\w:-]*)[`"*]/dg;

const VERB =
  /\b(us(e|es|ing)|(re-?)?run(s|ning)?|invok(e|es|ing)|call(s|ing)?|appl(y|ies)|follow(s|ing)?|loads?|executes?|triggers?|activates?|(start|begin|finish|end)(s|es)? with|(hand(s|ed)?|delegates?|pass(es)?|defers?)\b.{0,30} to|(depends?|rel(y|ies)) on|step \d+|then|first|finally|via)\W*((the|skills?|command)\W+)*$/i;
const PREPOSITION = /\b(with|through|per|by|needs?|requires?)\W*(the\W+)?$/i;
const ENDS_PHRASE = /^[`*\s]*($|[.,;:)!]|(and|then|to|on|for|before|after|first|so|if|when|in)\b)/i;
const OPENING = /^[\s>*+-]*(\d+[.)])?\s*$/;
const JOINED = /^[\s`*,)]*((and|or|then|plus|followed by|&|\+|->|→)[\s`*]*)*$/i;
const IS_SKILL = /^[\s`*]*(skill|(slash )?command)\b/i;
const IS_SOMETHING_ELSE =
  /^[\s`*"']*(env(ironment)?|var(iable)?s?|param(eter)?s?|placeholders?|operators?|fields?|query|options?|keywords?|endpoints?|routes?|pages?|paths?|folders?|director(y|ies)|partition|volume|api|url|comment)\b/i;
const HTTP = /\b(GET|POST|PUT|PATCH|DELETE|curl|endpoints?|routes?|comment(ing)?|reply|call|visit)\W*$/i;
const OPERATOR =
  /^(ref|schema|defs|this|env:.*|filter|top|skip|expand|orderby|count|set|match|group|lookup|in|or|and|null|true|false)$/;
const ROOT_FOLDER =
  /^(usr|bin|sbin|etc|tmp|var|opt|home|root|dev|proc|sys|mnt|srv|lib|app|api|data|src|docs|workspace|private)$/;
const ADJECTIVE = /^(built-in|third-party|top-level|\w+-(specific|level|local|related|based|scoped|only|\w+ed))$/;

/** Names that the text also uses as shell variables. */
const variablesIn = (text: string): Set<string> =>
  new Set(
    [...text.matchAll(/(?<![\w-])([a-z]\w*)=|\b(?:for|read|set) \$?([a-z]\w*) (?:in|to)\b|\$\{(\w+)/gi)].map(
      ([, a, b, c]) => a ?? b ?? c ?? "",
    ),
  );

function couldBeSomethingElse(name: string, sigil: string, before: string, after: string, sentence: Sentence): boolean {
  if (IS_SOMETHING_ELSE.test(after) || (sigil === "/" && (ROOT_FOLDER.test(name) || HTTP.test(before)))) return true;
  const odata = /^(select|search)$/.test(name) && /odata|graph|quer(y|ies)|\bapi\b|\$filter/i.test(sentence.text);
  return /[A-Z_]/.test(name) || (sigil === "$" && (odata || OPERATOR.test(name)));
}

function invocations(
  sentence: Sentence,
  sigil: "$" | "/",
  voice: Voice,
  variables: () => ReadonlySet<string>,
): Reference[] {
  const { text } = sentence;
  const found: Reference[] = [];
  const links = [...text.matchAll(LINK)].filter(([link]) => link.startsWith("[$"));
  let previous: { end: number; ordered: boolean } | undefined;
  for (const match of [...links, ...text.matchAll(INVOCATION[sigil])].sort((a, b) => a.index - b.index)) {
    const { index } = match;
    const [, written = "", path] = match;
    const name = written.replace(/-+$/, "");
    const end = path ? index + match[0].length : index + 1 + name.length;
    if (index < (previous?.end ?? 0)) continue;
    const [before, after] = [clauseBefore(text, index), text.slice(end)];
    const inCode = isInCodeSpan(text, index) && text[index - 1] !== "`";
    const ordered: boolean =
      VERB.test(before) ||
      (previous?.ordered === true && JOINED.test(text.slice(previous.end, index))) ||
      (OPENING.test(text.slice(0, index).replace(/[`*]+$/, "")) && (voice.prompt || /^\W*$/.test(after)));
    previous = { end, ordered };
    if (inCode || isNegated(sentence, index) || /^(app|plugin|mcp|https?):\/\//.test(path ?? "")) continue;
    const need = needIn(sentence, index, voice);
    if (need === "passing" && !voice.prompt) continue;
    if (!path && ((/^\w+$/.test(name) && variables().has(name)) || name === name.toUpperCase())) continue;

    const cues = [/[-:]/.test(name), PREPOSITION.test(before) && ENDS_PHRASE.test(after)];
    const skillLike = sigil === "$" ? cues.some(Boolean) || voice.foreign : cues.every(Boolean);
    const certain =
      path !== undefined ||
      IS_SKILL.test(after) ||
      ((ordered || skillLike) && !couldBeSomethingElse(name, sigil, before, after, sentence));
    const asked = voice.prompt || ordered || path !== undefined || PREPOSITION.test(before);
    const [pathStart, pathEnd] = match.indices?.[2] ?? [];
    found.push({
      form: "invoked",
      start: sentence.start + index,
      end: sentence.start + end,
      name,
      path: path?.replace(/^(skill|file):\/\//, ""),
      pathSpan: pathStart && pathEnd ? { start: sentence.start + pathStart, end: sentence.start + pathEnd } : undefined,
      need: asked ? need : "passing",
      doubtful: !certain,
    });
  }
  return found;
}

function namings(sentence: Sentence, voice: Voice): Reference[] {
  return [...sentence.text.matchAll(NAMED)].flatMap((match) => {
    const name = match[2] ?? match[4] ?? "";
    const [start = 0, end = 0] = match.indices?.[2] ?? match.indices?.[4] ?? [];
    const before = clauseBefore(sentence.text, match.index);
    if (isNegated(sentence, match.index) || isQuoted(sentence.text, match.index)) return [];
    const asked = VERB.test(before) || PREPOSITION.test(before);
    const marked =
      /[`"]/.test(match[1] ?? match[3] ?? "") ||
      (/[-:]/.test(name) && /\bthe\W+$/i.test(before) && !ADJECTIVE.test(name));
    const need = asked ? needIn(sentence, match.index, voice) : "passing";
    return asked || marked
      ? [
          {
            form: "named",
            start: sentence.start + start,
            end: sentence.start + end,
            name,
            need,
            doubtful: !marked,
          } as const,
        ]
      : [];
  });
}

/** Ordinary words name a skill only where the text asks for it. */
function plainNamings(sentence: Sentence, voice: Voice): Reference[] {
  return plainNamesIn(sentence.text).flatMap(({ name, start, end, phraseStart }) => {
    const before = clauseBefore(sentence.text, phraseStart);
    if (!VERB.test(before) && !PREPOSITION.test(before)) return [];
    if (isNegated(sentence, phraseStart) || isQuoted(sentence.text, phraseStart)) return [];
    const span = { start: sentence.start + start, end: sentence.start + end };
    return [{ form: "named", ...span, name, need: needIn(sentence, phraseStart, voice), loose: true } as const];
  });
}

function allNamings(sentence: Sentence, voice: Voice): Reference[] {
  const plain = plainNamings(sentence, voice);
  return [...plain, ...namings(sentence, voice).filter(({ end }) => !plain.some((other) => other.end === end))];
}

/** The skills that a text invokes or asks for by name. Code is not read: there, `$x` is a variable and `/x` a path. */
export function skillMentions(
  text: string,
  sentences: readonly Sentence[],
  sigil: "$" | "/",
  voice: Voice,
): Reference[] {
  const variables = once(() => variablesIn(text));
  return sentences
    .filter(({ fence, text }) => fence === undefined && /[$/]|skill/.test(text))
    .flatMap((sentence) => [
      ...(sentence.text.includes(sigil) || sentence.text.includes("[$")
        ? invocations(sentence, sigil, voice, variables)
        : []),
      ...(sentence.text.includes("skill") ? allNamings(sentence, voice) : []),
    ]);
}
