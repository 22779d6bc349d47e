import { unique } from "../../base/collections";
import { isGlob, normalizePath } from "./paths";

const LONGEST_PATH = 300;
const BOLD = /(?<![^\s(])\*\*(?=[^\s/*])([^*\n]{1,300})(?<![\s/])\*\*/g;
const LINK = /\[([^[\]\n]{0,300})\]\(([^()\s]{1,300})\)/g;
const WORD = /`([^`\n]+)`|[^\s`]+/g;

/** The words of a text that could be paths or globs. Whether they exist is the caller's question. */
export function namedPaths(text: string): string[] {
  const paths: string[] = [];
  for (const [word, code] of text.replace(LINK, "$1 $2").replace(BOLD, "$1").matchAll(WORD)) {
    if (word.length > LONGEST_PATH) continue;
    const path = (code ?? withoutPunctuation(word)).replace(/(:\d+([-:]\d+)?|#L?\d[\dL-]*)$/, "");
    // "the docs" is English even where a folder has that name; `docs` and Makefile are not.
    const looksLikePath = code !== undefined || /[./\\]|^[A-Z][a-z]+file$|^[A-Z]{6,}$/.test(path);
    if (looksLikePath && /[\p{L}\p{N}]/u.test(path) && !/^([/~]|\.\.)|:\/\//.test(path))
      paths.push(normalizePath(path));
  }
  return unique(paths);
}

/** A glob over files, as opposed to emphasis, arithmetic, a command or a pattern of names. */
export const isPathGlob = (path: string): boolean =>
  /[*{]/.test(path) && isGlob(path) && !/[\s<>=|]|\d\*\d/.test(path) && /\/|[*}]\.[a-z{]/i.test(path);

function withoutPunctuation(word: string): string {
  const bare = word.replace(/^[("'“‘<@]+|[)"'”’>.,;:!?。，]+$/g, "");
  return /^([*_])([^*/](?:[^*]*[^*/])?)\1$/.exec(bare)?.[2] ?? bare;
}
