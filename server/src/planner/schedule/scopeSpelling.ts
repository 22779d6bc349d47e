import { isSpeltLikeFile, KNOWN_EXTENSIONS, startsAtUsualRoot } from "../formats/fileSpelling";
import { isFiller, isPathLike, type ScopeWord, splitScopeEntry } from "./scopeWords";

export const PLACEHOLDER_WORD =
  /^(tb[acd]|todo|all|any|everything|unknown|various|multiple|several|same|ditto|etc|\?+)$/i;
/** A file's name ends with its extension. What follows is a line, a symbol or a remark. */
const AFTER_FILE = new RegExp(
  String.raw`^(.*?[^./]\.(?:${KNOWN_EXTENSIONS}))((?:[(+&@>=,]|\?\w+=|\[\d+[-:]\d+\]|[^ -~\p{sc=Latin}\p{M}]).*)$`,
  "iu",
);
const PLACE_IN_FILE = /(?<=[^/:#])(?<!^[a-z])(?:[:：]|#(?=\w)(?![^/]*\/)).*$/i;

const endsPath = (word: string): boolean => isSpeltLikeFile(word) || /[/*]$|\w\.[a-z]\w*$/.test(word);

/** In quotes, "my docs/x, y.md" is one file, since only its last word could end a path. */
export function isQuotedFileName(entry: string): boolean {
  if (!/^[\p{L}\p{N} ,._/-]+$/u.test(entry) || /,.*\/| - /.test(entry) || !isSpeltLikeFile(entry)) return false;
  const { phrases } = splitScopeEntry(entry.replaceAll(",", " "));
  const [words = [], another] = phrases;
  return !another && !words.some(isFiller) && !words.slice(0, -1).some(({ text }) => endsPath(text));
}

/** `docs/My Notes/a b.md` is one path: no word before the last ends a path, and no later one starts another. */
export function isPathWithSpaces(phrase: readonly ScopeWord[]): boolean {
  const words = phrase.map(({ text }) => withoutPlace(text));
  const [first = "", ...rest] = words;
  if (phrase.some(({ quoted }) => quoted) || words.slice(0, -1).some(endsPath)) return false;
  if (rest.some((word) => startsAtUsualRoot(word) || /^\.?\//.test(word))) return false;
  const isCapitalised = /^\p{Lu}/u.test(first) && !phrase.some(isFiller);
  const endsInName = /\/\p{Lu}[^/]*$/u.test(first) && rest.every((word) => /^\p{Lu}/u.test(word));
  return endsInName || ((isPathLike(first) || isCapitalised) && endsPath(words.at(-1) ?? ""));
}

/** Takes off emphasis, angle brackets and a sentence's punctuation. */
export function withoutPunctuation(word: string): string {
  const bare = word.replace(/(?<=[^./])[.。:!]$/, "");
  const inner = /^(\*\*|__|[*_])([^*/][^*]*)\1$/.exec(bare)?.[2] ?? /^[<(]([^<>()]+)[>)]$/.exec(bare)?.[1];
  return inner !== undefined && (isPathLike(withoutPlace(inner)) || PLACEHOLDER_WORD.test(inner)) ? inner : bare;
}

/** Takes off a line range, an anchor, a symbol or a remark that follows the path with no space. */
export function withoutPlace(word: string): string {
  const path = word.replace(PLACE_IN_FILE, "");
  return AFTER_FILE.exec(path)?.[1] ?? path;
}

export const withoutDecoration = (word: string): string => withoutPlace(withoutPunctuation(word));
