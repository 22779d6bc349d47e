import type { Token } from "../../base/text/span";
import {
  hasKnownExtension,
  isSpeltLikeFile,
  isWellKnownFile,
  KNOWN_EXTENSIONS,
  startsAtUsualRoot,
} from "./fileSpelling";

export interface PathWord extends Token {
  /** One file, as opposed to a folder, a glob or a name with a placeholder. */
  readonly isFile: boolean;
}

const LONGEST_PATH = 300;
/** Most sentences have none of these, and `WORD` is slow to compile and to run. */
const MAY_NAME_PATH = /\.\S|[/\\]|file/;
/** Scripts without spaces stand right against a path, so outside backticks their letters end one. */
const WORD =
  /`([^`\n]+)`|(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_@.*/\\~$<>+:#=-]|\([\w.-]{1,40}\)(?=\/)|\{[\w,.-]{1,200}\}|(?<=\/)\[{1,2}[\w.-]{1,40}\]{1,2})+/gu;
/** Products, calls and domains that are spelt like files. */
const NO_PATH =
  /(^|\/)(node|next|nuxt|vue|react|express|nest|three|d3|chart|pdf|alpine|auth|nextauth|day|moment|p5|ethers|web3|video|xterm|sql)\.js$|^(res|req|response|request|console|process|this|self|express|z)\.|^[\w.-]+\.(com|org|io|net|dev)\/|path\/to\/|\(\.*\)/i;

/** `a.ts, b.ts` and `a.ts -> b.ts` in one pair of backticks. */
const SEVERAL_IN_CODE = /^[^\s{]+\.\w+(?:[,;]| and| [+→]| ->) \S+\.\w/;

/** Where "src/a.ts+src/b.ts" or "src/a.ts/src/b.ts" goes from one path to the next. */
const JOINT = new RegExp(String.raw`\w\.(?:${KNOWN_EXTENSIONS})(?:\+|\/(?=[^/]+\/.*\.\w))`);

/** The words of a text that are spelt like paths, which need not exist. A command in backticks is not looked into. */
export function pathWords(text: Token): PathWord[] {
  const words: PathWord[] = [];
  if (!MAY_NAME_PATH.test(text.value)) return words;
  for (const { 0: written, 1: code, index } of text.value.matchAll(WORD)) {
    if (written.length > LONGEST_PATH || !/[./\\]|file/.test(written)) continue;
    const joint = JOINT.exec(written);
    if (joint && code === undefined) {
      const [start, middle] = [text.start + index, joint.index + joint[0].length];
      words.push(...pathWords({ value: written.slice(0, middle - 1), start, end: start + middle - 1 }));
      words.push(...pathWords({ value: written.slice(middle), start: start + middle, end: start + written.length }));
      continue;
    }
    if (code !== undefined && SEVERAL_IN_CODE.test(code)) {
      const start = text.start + index + 1;
      words.push(...pathWords({ value: code, start, end: start + code.length }));
      continue;
    }
    const whole = code ?? written;
    const trimmed = withoutMentionSign(
      (code ?? withoutDecoration(written)).replace(/(?<=\.\w{1,10}|\})(?::|#|\(\)| \w*\(.*\)$).*$/, ""),
    );
    const value = unescaped(trimmed).replace(/^\.\//, "");
    const kind = kindOf(code !== undefined && isNameWithSpaces(value) ? value.replaceAll(" ", "_") : value);
    const around = [
      text.value.slice(Math.max(index - 10, 0), index),
      text.value.charAt(index + written.length),
    ] as const;
    if (!kind || (code === undefined && isProse(value, ...around))) continue;
    const start = text.start + index + Number(code !== undefined) + whole.indexOf(trimmed);
    words.push({ value, start, end: start + trimmed.length, isFile: kind === "file" });
  }
  return words;
}

/** Outside backticks, "Fuse.js" is a product, "parse.json(" a call, and "pass/" half of "pass/ fail". */
function isProse(word: string, before: string, next: string): boolean {
  if (!word.includes("/")) return next === "(" || /^[A-Z][a-z]+\.js$/.test(word);
  if (!/^[^/]+\/$/.test(word)) return false;
  return /\p{L}/u.test(next) || !(startsAtUsualRoot(word) || /\b(in|under|to|into|create) $/i.test(before));
}

/** Agents' chats write a file as `@src/a.ts`, but `@acme/ui` names a package. */
function withoutMentionSign(word: string): string {
  const bare = word.slice(1);
  return word.startsWith("@") && !bare.startsWith("/") && (startsAtUsualRoot(bare) || isSpeltLikeFile(bare))
    ? bare
    : word;
}

/** `docs/My Notes/a b.md` is a file. A command starts with a program, or has a flag or a second path. */
function isNameWithSpaces(code: string): boolean {
  const [first = "", ...rest] = code.split(" ");
  if (!/^(?!\.?\/|(.*\/)?(bin|scripts)\/).+\/[^.]+$/.test(first) || !hasKnownExtension(code)) return false;
  return rest.every((word) => /^[\p{L}\p{N}]/u.test(word) && !startsAtUsualRoot(word));
}

function withoutDecoration(word: string): string {
  const bare = word.replace(/[.:]+$|(?<=\.[a-z]{1,5})_$/, "").replace(/^<([^<>]+)>$/, "$1");
  return (
    /^(\*\*|~~|[*_])([^*/].*?)[.:]?\1$/.exec(bare)?.[2] ?? bare.replace(/^\*\*(?=\w)|(?<=\w)\*\*$|^~~|~~$/g, "")
  ).replace(/^\w+:(?=[\w.])/, "");
}

/** `a\_b` is a markdown escape; other backslashes come from Windows. */
const unescaped = (path: string): string =>
  path.includes("/")
    ? path.replace(/\\(?=[_*[\]])/g, "")
    : path.replace(/(?<=\w)\\(?=_[^_])/g, "").replaceAll("\\", "/");

function kindOf(path: string): "file" | "several" | undefined {
  if (/[\s=|"':;\\]|\$[{(A-Z]|^[$@~<+-]|^\.\.\/|\/\/|\([^/]*$/.test(path) || NO_PATH.test(path)) return undefined;
  const folders = path.split("/").slice(0, -1);
  // "a.ts/b.ts" is a choice between two files.
  if (folders.some((folder) => hasKnownExtension(folder))) return undefined;
  const hasOtherExtension =
    folders.length > 1 || startsAtUsualRoot(path) ? /\w\.[a-z][a-z\d]{0,11}$/.test(path) : false;
  const isPattern = /[*{<]|\.\.\./.test(path);
  // `*.ts` and `.d.ts` are kinds of file.
  if (folders.length === 0 && !isWellKnownFile(path) && /^(\*|\.(d|test|spec)\.)/.test(path)) return undefined;
  if (isSpeltLikeFile(path) || hasOtherExtension) return isPattern ? "several" : "file";
  // Anything else that starts with a slash is a route or a slash command.
  return /^\.?\p{L}.*\/\**$/u.test(path) || startsAtUsualRoot(path) ? "several" : undefined;
}
