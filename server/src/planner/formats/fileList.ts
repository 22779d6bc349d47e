import type { Token } from "../../base/text/span";
import type { WrittenToken } from "../schedule/writtenScope";
import { isSpeltLikeFile, isUsualRootFile, startsAtUsualRoot } from "./fileSpelling";
import { pathTails } from "./pathTails";
import { pathWords } from "./pathWords";

/** One line of what stands after a `Files:` label, without its bullet. */
export interface FileRow {
  readonly text: Token;
  readonly indent: number;
}

export interface FileList {
  /** Paths, and words such as "every caller" that stand where a path should. Those will lock everything. */
  readonly written: WrittenToken[];
  readonly read: Token[];
}

const WRITES =
  /\b(creat(e|ed)|modif(y|ied)|deleted?|rewrite|updated?|edit|add|new|remove|rename|move|replace|changed?|extend|write|fix)\b|创建|新建|修改|删除/i;
const READS =
  /^[\W_]*(to )?((read|refer(ences?)?|inspect|check|keep|review|verif(y|ication)|see|context|unchanged|run|do not|don't)\b|参考|读取)/i;
const TESTS = /^[\W_]*(tests?\b|测试)/i;
const SAYS_NONE = /(^|[:：])[\s*_(]*((none|no|nothing|n\/a)\b|无|[-–—]?[\s*_.]*$)/i;
const ONLY_READ = /^[\s`]*\((read[- ]only|(for )?reference( only)?|no changes?|unchanged)\)/i;
const EXTENSION = /\w\.[a-z][a-z\d]{0,11}([:#].*)?$/;
const ADDS_MORE = /^(,|\+|&|and\b|plus\b)/i;

/** Code, a link, an aside in brackets, a remark after a dash, a separator, or a word. A word may hold `(group)/` and `{a,b}`. */
const PART =
  /`(?<code>[^`]+)`|\[[^[\]]+\]\((?<target>(?:[^()\s]|\([^()\s]*\))+)\)|(?<aside>\((?![\w.-]+\)\/)(?:`[^`]*`|[^`()]|\([^()]*\))*\)?|（[^）]*）?|(?<=\s)(?:[—–#]|--?)\s.*)|(?<separator>[,;])|(?<word>(?:[^\s`|,;(){}，、；：（]|\([\w.-]+\)(?=\/)|\{[^\s{}]*\})+)/dg;

/** Sorts the paths under a `Files:` label by the verbs before them. A path with no verb is written. */
export function readFileList(rows: readonly FileRow[], label = ""): FileList {
  const list: FileList = { written: [], read: [] };
  const above: { indent: number; reads: boolean; hasPaths: boolean }[] = [];
  let startedInline = false;
  rows.forEach(({ text, indent }, index) => {
    while ((above.at(-1)?.indent ?? -Infinity) >= indent) above.pop();
    const parent = above.at(-1);
    // What is nested under a path describes the change to it.
    if (parent?.hasPaths && !parent.reads && !/^\W*\w+[*_]*:[*_ ]*`|^`[^`\s]+`$/.test(text.value))
      return void list.written.push(...pathsInRemark(text));
    const readsSoFar = parent?.reads ?? readsAfter(label, false);
    const { written, read, unread } = readRow(text, readsSoFar);
    const hasPaths = written.length + read.length > 0;
    const leadsRows = (rows[index + 1]?.indent ?? -Infinity) > indent;
    const reads = hasPaths ? written.length === 0 : readsAfter(text.value, readsSoFar);
    // The bullets under "File: a.ts" may name more files, but their words are about the change.
    const isAboutChange = startedInline || parent?.hasPaths === true;
    if (indent < 0 && hasPaths) startedInline = true;
    else above.push({ indent, reads, hasPaths });
    list.written.push(...written, ...((leadsRows && !hasPaths) || isAboutChange ? [] : unread));
    list.read.push(...read);
  });
  return list;
}

function readsAfter(words: string, readsSoFar: boolean): boolean {
  // In "Check: all new files" only the word before the colon is the verb.
  const verbs = READS.test(words) ? words.replace(/[:：].*/, "") : words;
  if (/^[\W_]*(do not|don't)\b/i.test(verbs)) return true;
  if (WRITES.test(verbs) || TESTS.test(verbs)) return false;
  return READS.test(words) || readsSoFar;
}

function readRow(text: Token, readsAtFirst: boolean): FileList & { unread: Token[] } {
  const row = { written: [] as Token[], read: [] as Token[], unread: [] as Token[] };
  let reads = readsAtFirst;
  let previous: Token | undefined;
  let isInClause = false;
  /** The words since the last path. */
  let words: Token[] = [];
  const said = (): string => words.map(({ value }) => value).join(" ");
  const endClause = (): void => {
    const leftOver = isInClause ? ADDS_MORE.test(said()) : !previous || WRITES.test(words[0]?.value ?? "");
    const vague = words.slice(words.findIndex(({ value }) => !ADDS_MORE.test(value) && !/[:：][*_]*$/.test(value)));
    const [start, end] = [vague[0]?.start ?? 0, vague.at(-1)?.end ?? 0];
    if (leftOver && /\p{L}/u.test(said()) && !SAYS_NONE.test(said()) && !readsAfter(said(), reads))
      row.unread.push(asPlaceholder({ value: text.value.slice(start - text.start, end - text.start), start, end }));
    [words, isInClause] = [[], false];
  };

  for (const match of text.value.matchAll(PART)) {
    const [name, value] = Object.entries(match.groups ?? {}).find(([, each]) => each) ?? ["word", ""];
    const start = text.start + (match.indices?.groups?.[name]?.[0] ?? 0);
    const part = { value, start, end: start + value.length };
    const before = text.value.slice(Math.max(match.index - 8, 0), match.index);
    const rest = text.value.slice(match.index + match[0].length).slice(0, 30);
    const standsAlone = /(^|[:,;：，、])[\s*_]*$/.test(before) && /^[\s*_]*($|[,;(，、])/.test(rest);
    const path = name === "aside" ? undefined : pathOf(part, name !== "word", standsAlone);
    if (path) {
      reads = readsAfter(said(), reads);
      const readings = readingsOf(path, previous);
      (reads || ONLY_READ.test(rest) ? row.read : row.written).push(...readings);
      [words, isInClause, previous] = [[], true, readings.at(-1)];
    } else if (name === "aside") {
      if (!readsAfter(said(), reads) && !SAYS_NONE.test(said() || "path")) row.written.push(...pathsInRemark(part));
    } else if (value === ";") endClause();
    else words.push(name === "code" ? { value: match[0], start: start - 1, end: part.end + 1 } : part);
  }
  if (!SAYS_NONE.test(text.value.slice(0, 12)) || previous) endClause();
  return row;
}

/** Read by itself, a word such as "tests" would pass for the name of a folder. */
const asPlaceholder = (words: Token): WrittenToken => ({ ...words, whole: "TBD" });

export const isInWords = ({ whole }: WrittenToken): boolean => whole !== undefined;

/** After `ui/Form.xaml`, people write `List.xaml` for its neighbour, and `.xaml.cs` or `(+.cs)` for its companion. */
function readingsOf(path: Token, previous: Token | undefined): Token[] {
  const stemOf = (file: string): string => file.replace(/(?<=[^/])\.[^/]*$/, "");
  const [, file] = /^(.+)\(\+? ?\.[\w.]+\)$/.exec(path.value) ?? [];
  if (file) return [{ ...path, value: `${stemOf(file)}.*` }];
  if (!previous?.value.includes("/") || path.value.includes("/")) return [path];
  if (/^\.\w+(\.\w+)?$/.test(path.value) && isSpeltLikeFile(`a${path.value}`) && !/^\.\w*(rc|env)/.test(path.value))
    return [{ ...path, value: stemOf(previous.value) + path.value }];
  // It may as well lie at the root, so both are locked.
  const neighbour = { ...path, value: previous.value.replace(/[^/]*$/, () => path.value) };
  return isUsualRootFile(path.value) || !EXTENSION.test(path.value) ? [path] : [path, neighbour];
}

/** Remarks are full of symbols and short names, so only a file with its folder counts there. */
function pathsInRemark(remark: Token): Token[] {
  const words = pathWords(remark);
  return [...words.filter(({ isFile }) => isFile), ...pathTails(remark, words)]
    .filter(({ value }) => value.includes("/"))
    .map(({ value, start, end }) => ({ value, start, end }));
}

/** Among other words a path must look like one. Alone in its place, a plain name such as `Makefile` will do. */
function pathOf(part: Token, isQuoted: boolean, standsAlone: boolean): Token | undefined {
  const path = isQuoted ? part : undecorated(part);
  const { value } = path;
  if (/:\/\/|^(e\.g|i\.e|n\/a|none|and\/or)$|[:：]$/i.test(value) || !/[\p{L}\p{N}*]/u.test(value)) return undefined;
  const isCommand = /^[\w-]+ /.test(value);
  const looksLikePath =
    EXTENSION.test(value) ||
    startsAtUsualRoot(value) ||
    /^\.\w|\/($|\*)/.test(value) ||
    (isQuoted && value.includes("/"));
  const isName = isQuoted ? /^[\w.*/-]+$/.test(value) : /^[A-Z]{4,}$|^[A-Z]\w+file$|\//.test(value);
  return !isCommand && (looksLikePath || (standsAlone && isName)) ? path : undefined;
}

/** A word without the emphasis, quotes and punctuation around it. */
function undecorated({ value, start }: Token): Token {
  const lead = /^(\*\*(?=\w)|["'“‘]|\[(?![^/]*\]\/))/.exec(value)?.[0] ?? "";
  const bare = value.slice(lead.length).replace(/((?<=[\w:])\*\*|["'”’.。]|(?<=\.\w+):|(?<!\[[\w.]*)\]){1,3}$/, "");
  return { value: bare.replace(/\\(?=[_*])/g, ""), start: start + lead.length, end: start + lead.length + bare.length };
}
