import type { Token } from "../../base/text/span";
import { pathsInText } from "./pathsInText";
import type { WrittenToken } from "./scopeEntry";
import { isSpeltLikeFile, isUsualRootFile, startsAtUsualRoot, withoutPunctuation } from "./spelling";
import { startsRemark, type Word, wordsOf } from "./words";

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
/** Of the words between two paths, only so many are searched for a verb. */
const MOST_WORDS = 40;
const ADDS_MORE = /^(,|\+|&|and\b|plus\b)/i;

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
  const said = (): string =>
    words
      .slice(0, MOST_WORDS)
      .map(({ value }) => value)
      .join(" ");
  const endClause = (): void => {
    const leftOver = isInClause ? ADDS_MORE.test(said()) : !previous || WRITES.test(words[0]?.value ?? "");
    const vague = words.slice(words.findIndex(({ value }) => !ADDS_MORE.test(value) && !/[:：][*_]*$/.test(value)));
    const [start, end] = [vague[0]?.start ?? 0, vague.at(-1)?.end ?? 0];
    if (leftOver && /\p{L}/u.test(said()) && !SAYS_NONE.test(said()) && !readsAfter(said(), reads))
      row.unread.push(asPlaceholder({ value: text.value.slice(start - text.start, end - text.start), start, end }));
    [words, isInClause] = [[], false];
  };

  const addRemark = (remark: Token): void => {
    if (!readsAfter(said(), reads) && !SAYS_NONE.test(said() || "path")) row.written.push(...pathsInRemark(remark));
  };

  for (const word of wordsOf(text)) {
    const rest = { value: text.value.slice(word.end - text.start), start: word.end, end: text.end };
    // In a table, the columns after that of the files say what they are for.
    const endsCell = word.value === "|" && previous !== undefined && text.value.startsWith("|");
    if (endsCell || (startsRemark(word) && word.start > text.start)) {
      addRemark(rest);
      break;
    }
    const opensClause = previous ? /^[,，、]?$/.test(said()) : /(^|[:：,，、])[\s*_]*$/.test(said());
    const path = pathOf(word, opensClause && /^[\s*_`"]*($|[,;(|，、—–]|- )/.test(rest.value.slice(0, 30)));
    if (path) {
      reads = readsAfter(said(), reads);
      const readings = readingsOf(path, previous);
      (reads || ONLY_READ.test(rest.value) ? row.read : row.written).push(...readings);
      [words, isInClause, previous] = [[], true, readings.at(-1)];
    } else if (word.kind === "aside") addRemark(word);
    else if (word.value === ";") endClause();
    else if (word.kind === "code") words.push({ value: `\`${word.value}\``, start: word.start - 1, end: word.end + 1 });
    else if (word.kind !== "separator" || word.value === ",") words.push(word);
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
const pathsInRemark = (remark: Token): Token[] =>
  pathsInText(remark.value)
    .filter(({ kind, value }) => (kind === "file" || kind === "guess") && value.includes("/"))
    .map(({ value, start, end }) => ({ value, start: remark.start + start, end: remark.start + end }));

/** Among other words a path must look like one. Alone in its place, a plain name such as `Makefile` will do. */
function pathOf(word: Word, standsAlone: boolean): Token | undefined {
  if (word.kind === "aside" || word.kind === "separator") return undefined;
  const isQuoted = word.kind === "code";
  const value = isQuoted ? word.value : withoutPunctuation(word.value);
  const isLabel = /[:：][*_]*$/.test(word.value) && !EXTENSION.test(value);
  if (isLabel || /:\/\/|^(e\.g|i\.e|n\/a|none|and\/or)$|^[\w-]+ /i.test(value) || !/[\p{L}\p{N}*]/u.test(value))
    return undefined;
  const looksLikePath =
    EXTENSION.test(value) ||
    startsAtUsualRoot(value) ||
    /^\.\w|\/($|\*)/.test(value) ||
    (isQuoted && value.includes("/"));
  const isName = isQuoted ? /^[\w.*/-]+$/.test(value) : /^[A-Z]{4,}$|^[A-Z]\w+file$|\//.test(value);
  if (!looksLikePath && !(standsAlone && isName)) return undefined;
  const start = word.start + word.value.indexOf(value);
  return { value: value, start, end: start + value.length };
}
