import type { Token } from "../../base/text/span";

export interface PathWord extends Token {
  /** One file, as opposed to a folder, a glob or a name with a placeholder. */
  readonly isFile: boolean;
}

const LONGEST_PATH = 300;
/** Scripts without spaces stand right against a path, so outside backticks their letters end one. */
const WORD =
  /`([^`\n]+)`|(?:[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_@.*/\\~$<>+:#=-]|\([\w.-]{1,40}\)(?=\/)|\{[\w,.-]{1,200}\}|(?<=\/)\[{1,2}[\w.-]{1,40}\]{1,2})+/gu;
const EXTENSION =
  /[^./]\.(c|cc|cpp|cs|csproj|css|csv|cjs|cfg|conf|dart|el|ex|exs|go|gradle|graphql|h|hpp|html|ini|ipynb|java|js|json|jsonc|jsx|kt|kts|lock|lua|md|mdc|mdx|mjs|mts|php|plist|prisma|properties|proto|ps1|py|razor|rb|rs|rst|scala|scss|sh|sln|sol|sql|svelte|swift|tf|toml|ts|tsx|txt|vue|xaml|xml|yaml|yml|zig)$/i;
const WELL_KNOWN_FILE =
  /(^|\/)(Makefile|Dockerfile|Gemfile|Justfile|go\.(mod|sum)|\.(env(\.\w+)*|\w*(ignore|rc)|editorconfig|gitattributes))$/;
const USUAL_ROOT = /^(\.?\/)?(src|lib|apps?|tests?|docs|packages|scripts|internal|cmd|pkg|\.github)\//;
/** Products, calls and domains that are spelt like files. */
const NO_PATH =
  /(^|\/)(node|next|nuxt|vue|react|express|nest|three|d3|chart|pdf|alpine|auth|nextauth|day|moment|p5|ethers|web3|video|xterm|sql)\.js$|^(res|req|response|request|console|process|this|self|express|z)\.|^[\w.-]+\.(com|org|io|net|dev)\/|path\/to\/|\(\.*\)/i;

/** The words of a text that are spelt like paths, which need not exist. A command in backticks is not looked into. */
export function pathWords(text: Token): PathWord[] {
  const words: PathWord[] = [];
  for (const { 0: written, 1: code, index } of text.value.matchAll(WORD)) {
    if (written.length > LONGEST_PATH || !/[./\\]|file/.test(written)) continue;
    const whole = code ?? written;
    const trimmed = (code ?? withoutDecoration(written)).replace(/(?<=\.\w{1,10})(?::|#|\(\)).*$/, "");
    const value = unescaped(trimmed).replace(/^\.\//, "");
    const kind = kindOf(value);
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
  return /\p{L}/u.test(next) || !(USUAL_ROOT.test(word) || /\b(in|under|to|into|create) $/i.test(before));
}

function withoutDecoration(word: string): string {
  const bare = word.replace(/[.:]+$|(?<=\.[a-z]{1,5})_$/, "");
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
  if (/[\s=|"':;$\\]|^[@~<+-]|^\.\.\/|\/\/|\([^/]*$/.test(path) || NO_PATH.test(path)) return undefined;
  const folders = path.split("/").slice(0, -1);
  // "a.ts/b.ts" is a choice between two files.
  if (folders.some((folder) => EXTENSION.test(folder))) return undefined;
  const hasOtherExtension = folders.length > 1 || USUAL_ROOT.test(path) ? /\w\.[a-z][a-z\d]{0,11}$/.test(path) : false;
  const isPattern = /[*{<]|\.\.\./.test(path);
  // `*.ts` and `.d.ts` are kinds of file.
  if (folders.length === 0 && !WELL_KNOWN_FILE.test(path) && /^(\*|\.(d|test|spec)\.)/.test(path)) return undefined;
  if (EXTENSION.test(path) || WELL_KNOWN_FILE.test(path) || hasOtherExtension) return isPattern ? "several" : "file";
  // Anything else that starts with a slash is a route or a slash command.
  return /^\.?\p{L}.*\/\**$/u.test(path) || USUAL_ROOT.test(path) ? "several" : undefined;
}
