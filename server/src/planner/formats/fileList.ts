import type { Token } from "../../base/text/span";
import { mentionedPaths } from "./mentionedPaths";

/** One line of what stands after a `Files:` label, without its bullet. */
export interface FileRow {
  readonly text: Token;
  readonly indent: number;
}

export interface FileList {
  readonly written: readonly Token[];
  readonly read: readonly Token[];
}

const WRITES =
  /\b(create|modify|delete|rewrite|update|edit|add|new|remove|rename|move|replace|change|extend|write|fix)\b/i;
const READS = /^[\W_]*(read|refer(ences?)?|inspect|check|keep|review|verify|see|context|unchanged)\b/i;
const TESTS = /^[\W_]*tests?\b/i;
const SAYS_NONE = /(^|[:：])[\W_]*(none|no|nothing|n\/a)\b/i;
const ONLY_READ = /^[\s`]*\((read[- ]only|(for )?reference( only)?|no changes?|unchanged)\)/i;
const EXTENSION = /\w\.[a-z][a-z\d]{0,11}([:#].*)?$/;

/** Code, a link, an aside in brackets, a remark after a dash, or a word. A word may hold `(group)/` and `{a,b}`. */
const PART =
  /`(?<code>[^`]+)`|\[[^[\]]+\]\((?<target>[^()\s]+)\)|(?<aside>\((?![\w.-]+\)\/)(?:`[^`]*`|[^`()]|\([^()]*\))*\)?|（[^）]*）?|(?<=\s)(?:[—–#]|--?)\s[^;]*)|(?<word>(?:[^\s`,;(){}，、；：（]|\([\w.-]+\)(?=\/)|\{[^\s{}]*\})+)/dg;

/** Sorts the paths under a `Files:` label by the verbs before them. A path with no verb is written. */
export function readFileList(rows: readonly FileRow[]): FileList {
  const written: Token[] = [];
  const read: Token[] = [];
  const above: { indent: number; reads: boolean; hasPaths: boolean }[] = [];
  rows.forEach(({ text, indent }, index) => {
    while ((above.at(-1)?.indent ?? -Infinity) >= indent) above.pop();
    const parent = above.at(-1);
    // What is nested under a path describes the change to it.
    if (parent?.hasPaths) {
      if (!parent.reads) written.push(...pathsInRemark(text));
      return;
    }
    const row = readRow(text, parent?.reads ?? false);
    const hasPaths = row.written.length + row.read.length > 0;
    const reads = hasPaths ? row.written.length === 0 : readsAfter(text.value, parent?.reads ?? false);
    const leadsRows = (rows[index + 1]?.indent ?? -Infinity) > indent;
    above.push({ indent, reads, hasPaths });
    written.push(...row.written);
    read.push(...row.read);
    // "Modify: every test that fails" could mean any file.
    if (!hasPaths && !leadsRows && isVague(text.value)) written.push({ ...text, value: "**" });
  });
  return { written, read };
}

const isVague = (text: string): boolean =>
  !SAYS_NONE.test(text) && !READS.test(text) && (WRITES.test(text.slice(0, 20)) || /\bfiles\b/i.test(text));

function readsAfter(words: string, readsSoFar: boolean): boolean {
  if (WRITES.test(words) || TESTS.test(words)) return false;
  return READS.test(words) || readsSoFar;
}

function readRow(text: Token, readsAtFirst: boolean): FileList {
  const written: Token[] = [];
  const read: Token[] = [];
  let reads = readsAtFirst;
  let words = "";
  for (const match of text.value.matchAll(PART)) {
    const [name, value] = Object.entries(match.groups ?? {}).find(([, each]) => each) ?? ["word", ""];
    const start = text.start + (match.indices?.groups?.[name]?.[0] ?? 0);
    const part = { value, start, end: start + value.length };
    const before = text.value.slice(Math.max(match.index - 8, 0), match.index);
    const rest = text.value.slice(match.index + match[0].length).slice(0, 30);
    const standsAlone = /(^|[:,;：，、])[\s*_]*$/.test(before) && /^[\s*_]*($|[,;(，、])/.test(rest);
    const path = name === "aside" ? undefined : pathOf(part, name !== "word", standsAlone);
    if (path) {
      reads = readsAfter(words, reads);
      words = "";
      (reads || ONLY_READ.test(rest) ? read : written).push(path);
    } else if (name === "word") words += ` ${value}`;
    else if (name === "aside" && !readsAfter(words, reads)) written.push(...pathsInRemark(part));
  }
  return { written, read };
}

/** Remarks are full of symbols and short names, so only a file with its folder counts there. */
const pathsInRemark = (remark: Token): Token[] =>
  mentionedPaths([remark]).filter(({ value }) => value.includes("/") && EXTENSION.test(value));

/** Among other words a path must look like one. Alone in its place, a plain name such as `Makefile` will do. */
function pathOf(part: Token, isQuoted: boolean, standsAlone: boolean): Token | undefined {
  const path = isQuoted ? part : undecorated(part);
  const { value } = path;
  if (/:\/\/|^(e\.g|i\.e|n\/a|none)$|[:：]$/i.test(value) || !/[\p{L}\p{N}*]/u.test(value)) return undefined;
  const isCommand = /^[\w-]+ /.test(value);
  const looksLikePath = EXTENSION.test(value) || /^\.\w|\/($|\*)/.test(value) || (isQuoted && value.includes("/"));
  const isName = isQuoted ? /^[\w.*/-]+$/.test(value) : /^[A-Z]{4,}$|^[A-Z]\w+file$|\//.test(value);
  return !isCommand && (looksLikePath || (standsAlone && isName)) ? path : undefined;
}

/** A word without the emphasis, quotes and full stop around it. */
function undecorated({ value, start }: Token): Token {
  const lead = /^(\*\*(?=\w)|["'“‘]|\[(?![^/]*\]\/))/.exec(value)?.[0] ?? "";
  const bare = value.slice(lead.length).replace(/((?<=[\w:])\*\*|["'”’.。]|(?<!\[[\w.]*)\]){1,3}$/, "");
  return { value: bare.replace(/\\(?=[_*])/g, ""), start: start + lead.length, end: start + lead.length + bare.length };
}
