import type { Token } from "../../base/text/span";
import { type PathWord, pathWords } from "./pathWords";

/** A path that a task may edit. */
export interface Mention extends Token {
  /** It is one file, and the sentence leaves no doubt that the task edits it. */
  readonly certain: boolean;
}

/** How far back from a path its sentence is read. */
const CONTEXT = 200;
const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;

const EDITS = anyOf(`add create update write implement extend modify edit fix remove delete replace refactor rename move
  change document define register wire configure append rewrite migrate generate record`);
const LOOKS = anyOf(`run re-?run execute verify validate review confirm check double-check audit inspect read analy[sz]e
  examine study investigate search grep scan manually measure smoke-test`);
const CITES =
  anyOf(`per see as_in as like unlike using uses? against according_to based_on follow(?:s|ing)? mirror(?:s|ing)?
  match(?:es|ing)? similar_to same_as consistent_with modell?ed_(?:on|after) reads? reading loads? loading runs? running
  imports? importing calls? calling via refs? references? referencing refer_to cf\\.? e\\.g\\.,? reus(?:e|es|ing) by
  tests?_(?:for|of) covering not never instead_of (?:do_not|don't|without)_\\w+
  (?:defined|described|documented|specified|listed|shown|used|found|done|already|patterns?|examples?|conventions?)_(?:in|of|at)
  pytest python3? node bash npx jest vitest`);

const EDIT_VERB = new RegExp(`\\b${EDITS}\\b`, "i");
const EDIT_VERB_BEFORE = new RegExp(`\\b${EDITS}\\b(?: \\w+){0,3}[ \`]*[\\w./-]*$`, "i");
const ONLY_LOOKS = new RegExp(`^[\\W_]*${LOOKS}\\b`, "i");
const CITED_BEFORE = new RegExp(`(?<![\\w-])${CITES}:?(?: (?:the|an?|existing|current|its))*[ \`[*]*$`, "i");
const CITED_AFTER =
  /^[`\])]*\s*(?:patterns?\b|as (?:an? |the )?(?:reference|model|template|example)|[を을를의]? ?(?:참고|참조|기반|기준|실행|参照|参考|実行))/i;
const FROM = /\bfrom(?: (?:the|existing))*[ `[*]*$/i;
const TAKES_OUT = /\b(remove|delete|drop|move|extract|strip|export|re-export|split|migrate)\b/i;
const IN = /(?:\b(?:in|to|into|at)|(?:files?|path|파일|文件)\**[:：]\**)[ `*]*$/i;
const JOINED = /^[`*]*(?:\s*(?:[,+&、]|and|, and)\s*)[`*]*$/;
const DETAILS = /\s[—–-]\s|[;:]\s|\.\s/;
/** The documents that a task list is made from. Tasks cite them all the time. */
const DESIGN_DOCUMENT =
  /(^|\/)(spec|plan|research|data-model|quickstart|tasks|design|requirements|constitution|prd)\.(md|txt)$|^(specs\/.*\/)?contracts\/[^/]*\.(md|ya?ml|json)$/i;
/** Without a folder, these could be any of many files. */
const COMMON_NAME = /^(index|__init__|mod|main|page|route|layout|types|build|CMakeLists|SKILL)\./;

/** The paths that a task's text names, without those that it only reads, imitates or runs. Its first line comes first. */
export function mentionedPaths(lines: readonly Token[]): Mention[] {
  const [first] = lines;
  const isCheck = first !== undefined && ONLY_LOOKS.test(first.value);
  const mentions = new Map<string, Mention>();
  for (const line of lines) {
    for (const mention of inLine(line, isCheck || ONLY_LOOKS.test(line.value), line === first))
      if (!mentions.get(mention.value)?.certain && (mention.certain || !mentions.has(mention.value)))
        mentions.set(mention.value, mention);
  }
  // "Add `b.ts` in `a/b.ts`" names one file.
  const names = new Set([...mentions.keys()].flatMap((path) => /\/([^/]+)$/.exec(path)?.[1] ?? []));
  return [...mentions.values()].filter(({ value }) => !names.has(value));
}

function inLine(line: Token, isCheck: boolean, isFirst: boolean): Mention[] {
  const text = (start: number, end: number): string =>
    line.value.slice(Math.max(start - line.start, 0), end - line.start);
  const words = withFolders(pathWords(line), text);
  const namesFolder = words.some(({ value }) => value.includes("/"));
  const mentions: Mention[] = [];
  let previous: { end: number; edited: boolean; placed: boolean } | undefined;

  for (const word of words) {
    const before = text(word.start - CONTEXT, word.start);
    const joined = previous && JOINED.test(text(previous.end, word.start)) ? previous : undefined;
    const cited =
      CITED_BEFORE.test(before.slice(-60)) ||
      CITED_AFTER.test(text(word.end, word.end + 30)) ||
      (FROM.test(before.slice(-30)) && !TAKES_OUT.test(before)) ||
      (isCheck && !EDIT_VERB.test(before)) ||
      (DESIGN_DOCUMENT.test(word.value) && !EDIT_VERB_BEFORE.test(before.slice(-60)));
    const edited = joined?.edited ?? !cited;
    const isAside = before.lastIndexOf("(") > before.lastIndexOf(")") && words.length > 1;
    const isPointedAt = IN.test(before.slice(-30));
    const isSubject = isFirst
      ? mentions.length === 0
        ? isPointedAt || !DETAILS.test(before)
        : isPointedAt && !DETAILS.test(before) && word.start - line.start < CONTEXT
      : isPointedAt && before.length < 20;
    const placed = joined?.placed ?? (isSubject && !isAside && !isCheck);
    const isUnambiguous = word.value.includes("/") || (!namesFolder && !COMMON_NAME.test(word.value));
    const { value, start, end } = word;
    if (edited) mentions.push({ value, start, end, certain: placed && word.isFile && isUnambiguous });
    previous = { end, edited, placed };
  }
  return mentions;
}

/** Reads "a.ts in src/" as one path. */
function withFolders(words: readonly PathWord[], text: (start: number, end: number) => string): PathWord[] {
  const joined: PathWord[] = [];
  for (const word of words) {
    const name = joined.at(-1);
    const isItsFolder =
      name?.isFile &&
      !name.value.includes("/") &&
      word.value.endsWith("/") &&
      /^`? (in|under) `?$/.test(text(name.end, word.start));
    if (isItsFolder) joined[joined.length - 1] = { ...name, value: word.value + name.value };
    else joined.push(word);
  }
  return joined;
}

/** For JSON and YAML strings, whose escapes shift the offsets: each path has the range of its whole string. */
export function pathsInValues(values: readonly (Token | undefined)[]): Token[] {
  const paths = values.flatMap((token) => {
    if (!token) return [];
    const prose = token.value.split("```").filter((_, index) => index % 2 === 0);
    const lines = prose.flatMap((part) => part.split(/\n|(?<=\.) (?=[A-Z])/));
    return lines.flatMap((value) =>
      mentionedPaths([{ ...token, value }]).map((path) => ({ ...token, value: path.value })),
    );
  });
  return withoutRepeats(paths);
}

export const pathsInCommands = (commands: readonly Token[]): Token[] =>
  withoutRepeats(commands.flatMap((command) => pathWords(command).map(({ value }) => ({ ...command, value }))));

const withoutRepeats = (paths: readonly Token[]): Token[] => [
  ...new Map(paths.map((path) => [path.value, path])).values(),
];
