import { flatMap } from "../../base/collections";
import { recently } from "../../base/memo";
import type { Token } from "../../base/text/span";
import {
  hasKnownExtension,
  isSpeltLikeFile,
  isWellKnownFile,
  KNOWN_EXTENSIONS,
  mayBeOnePath,
  startsAtUsualRoot,
  unescaped,
  withoutPlace,
  withoutPunctuation,
} from "./spelling";
import { type Word, wordsOf } from "./words";

/** Its span counts from the start of the text that it was found in. */
export interface PathInText extends Token {
  readonly kind:
    | "file"
    /** A folder, a glob or a name with a placeholder. */
    | "several"
    /** The end of what cannot be read whole, such as `$ROOT/src/a.ts`. It is good for a lock, and never for a finding. */
    | "guess"
    /** Such as `docs` in backticks, or LICENSE. It is a path only if the project has it. */
    | "name";
}

const LONGEST_PATH = 300;
/** Most sentences and most words have none of these. */
const MAY_NAME_PATH = /\.\S|[/\\`]|file|[A-Z]{6}/;
/** Products, calls and domains that are spelt like files. */
const NO_PATH =
  /(^|\/)(node|next|nuxt|vue|react|express|nest|three|d3|chart|pdf|alpine|auth|nextauth|day|moment|p5|ethers|web3|video|xterm|sql)\.js$|^(res|req|response|request|console|process|this|self|express|z)\.|^[\w.-]+\.(com|org|io|net|dev)\/|path\/to\/|\(\.*\)/i;
/** `a.ts, b.ts`, `a.ts -> b.ts` and `a.ts parse()` in one pair of backticks. Anything else with spaces is a command. */
const SEVERAL_IN_CODE = /^[^\s{]+\.\w+(?:(?:[,;]| and| [+→]| ->) \S+\.\w| \w*\()/;
/** With a second extension it names two files, as `src/a.h/cpp` does. */
const TAIL = new RegExp(
  String.raw`(?<![\w.-])([\w.-]*(?:[/\\]{1,2}[\w.-]+)+?\.)(${KNOWN_EXTENSIONS})(?![\w.-]*\w)(/\.?(?:${KNOWN_EXTENSIONS})\b)?`,
);

/** The words of a sentence that are spelt like paths, which need not exist. */
export const pathsInText = (text: string): readonly PathInText[] => (MAY_NAME_PATH.test(text) ? keptPathsIn(text) : []);

const keptPathsIn = recently((text) => pathsAmong(wordsOf({ value: text, start: 0 }), text));

/** Every path that can be seen in a remark, even in a command. */
export const pathsInRemark = (remark: string): string[] =>
  pathsInText(remark.replaceAll("`", " ")).flatMap(({ kind, value }) => (kind === "name" ? [] : value));

function pathsAmong(words: readonly Word[], text: string): PathInText[] {
  return flatMap(words, (word) => {
    const { kind, value } = word;
    if (kind !== "code" && !MAY_NAME_PATH.test(value)) return [];
    if (kind === "aside" || kind === "quoted") return pathsAmong(wordsOf(word), text);
    if (kind === "separator" || value.length > LONGEST_PATH) return [];
    if (kind === "code" && SEVERAL_IN_CODE.test(value)) return pathsAmong(wordsOf(word), text);
    const path = pathOf(word, text);
    const guess = path && path.kind !== "name" ? undefined : guessOf(word);
    return [guess ?? path ?? []].flat();
  });
}

function pathOf(word: Word, text: string): PathInText | undefined {
  const isCode = word.kind === "code";
  const bare = isCode
    ? word.value
    : withoutPunctuation(word.value).replace(/^\w\w+:\**(?=[a-z.])|^['‘]|[.'’?]+$/gi, "");
  // Agents' chats write a file as `@src/a.ts`, but `@acme/ui` names a package.
  const named = withoutPlace(bare).replace(/^@([\w.].*)/, (all, rest: string) => (kindOf(rest) ? rest : all));
  const value = (isCode && !named.includes("/") ? named : unescaped(named)).replaceAll("\\", "/").replace(/^\.\//, "");
  const start = word.start + word.value.indexOf(named);
  const end = start + named.length;
  const kind = kindOf(isNameWithSpaces(value) ? value.replaceAll(" ", "_") : value);
  const isSure = isCode || !isProse(value, text.slice(Math.max(start - 10, 0), start), text.charAt(end));
  if (kind && isSure) return { kind, value, start, end };
  // "the docs" is English even where a folder has that name.
  const mayBeName =
    (isCode || /[./]|^[A-Z][a-z]+file$|^[A-Z]{6,}$/.test(value)) && /^(?![/~]|\.\.).*[\p{L}\p{N}]/u.test(value);
  return mayBeName ? { kind: "name", value, start, end } : undefined;
}

function guessOf({ value, start }: Word): PathInText | undefined {
  const match = /\s|:\/\/|path\/to\//.test(value.replace("file://", "")) ? null : TAIL.exec(value);
  if (!match) return undefined;
  const [written, stem = "", extension = "", twin] = match;
  const segments = (stem + (twin ? "*" : extension)).split(/[/\\]+/);
  const root = segments.findIndex((segment) => startsAtUsualRoot(`${segment}/`));
  const from = start + match.index;
  return { kind: "guess", value: segments.slice(root).join("/"), start: from, end: from + written.length };
}

/** Outside backticks, "Fuse.js" is a product, "parse.json(" a call, and "pass/" half of "pass/ fail". */
function isProse(word: string, before: string, next: string): boolean {
  if (!word.includes("/")) return next === "(" || /^[A-Z][a-z]+\.js$/.test(word);
  if (!/^[^/]+\/$/.test(word)) return false;
  return /\p{L}/u.test(next) || !(startsAtUsualRoot(word) || /\b(in|under|to|into|create) $/i.test(before));
}

/** A command starts with a program. */
const isNameWithSpaces = (code: string): boolean =>
  /^(?!\.?\/|(\S*\/)?(bin|scripts)\/)\S+\/\S* /.test(code) && hasKnownExtension(code) && mayBeOnePath(code.split(" "));

function kindOf(path: string): "file" | "several" | undefined {
  if (/[\s=|"':;]|\$[{(A-Z]|^[$@~<+-]|^\.\.\/|\/\/|\([^/]*$/.test(path) || NO_PATH.test(path)) return undefined;
  const folders = path.split("/").slice(0, -1);
  // "a.ts/b.ts" is a choice between two files.
  if (folders.some((folder) => hasKnownExtension(folder))) return undefined;
  const hasOtherExtension = (folders.length > 1 || startsAtUsualRoot(path)) && /\w\.[a-z][a-z\d]{0,11}$/.test(path);
  // `*.ts` and `.d.ts` are kinds of file.
  if (folders.length === 0 && !isWellKnownFile(path) && /^(\*|\.(d|test|spec)\.)/.test(path)) return undefined;
  if (isSpeltLikeFile(path) || hasOtherExtension) return /[*{<]|\.\.\./.test(path) ? "several" : "file";
  // Anything else that starts with a slash is a route or a slash command.
  return /^\.?\p{L}.*\/\**$/u.test(path) || startsAtUsualRoot(path) ? "several" : undefined;
}
