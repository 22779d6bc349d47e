import { flatMap } from "../../base/collections";
import { recently } from "../../base/memo";
import type { Token } from "../../base/text/span";
import { type PathInText, pathsInRemark, pathsInText } from "./pathsInText";
import { isCheck, opensWithEdit, type PathUse, pointsAtPath, useOf } from "./pathUse";

/** A path in a task's text. */
export interface Mention extends Token {
  readonly use: PathUse;
  /** It is one file, and the sentence leaves no doubt that the task edits it. */
  readonly certain: boolean;
}

/** Whether a task's text leaves no doubt that it edits this entry of its scope. */
export const isCertainMention = (token: Token | Mention): boolean => "certain" in token && token.certain;

/** Whether a word that is not spelt like a path is one all the same. */
type IsPath = (name: string) => boolean;

/** How far from a path its sentence is read. */
const CONTEXT = 300;
const JOINED = /^[`*]*(?:\s*(?:[,+&、]|and|, and)\s*)[`*@]*$/;
const DETAILS = /\s[—–-]\s|[;:]\s|\.\s/;
/** Without a folder, these could be any of many files. */
const COMMON_NAME = /^(index|__init__|mod|main|page|route|layout|types|build|CMakeLists|SKILL)\./;

/**
 * The scope of a task that has only its text: every path but those that it clearly just reads, imitates or runs.
 * Its first line comes first.
 */
export const mentionedPaths = (lines: readonly Token[], isPath?: IsPath): Mention[] =>
  unlessAllDoubtful(lockedPaths(lines, isPath));

/** A task with no scope runs alone, so a scope made of doubts alone would lock less than none. */
const unlessAllDoubtful = (mentions: Mention[]): Mention[] =>
  mentions.some(({ use }) => use === "edited") ? mentions : [];

/** As `mentionedPaths`, for a task that its file lets run beside others even if it names no path. */
export function lockedPaths(lines: readonly Token[], isPath?: IsPath): Mention[] {
  const [first] = lines;
  const isCheckTask = first !== undefined && readingsOf(first.value).isCheck;
  const all = flatMap(lines, (line) => {
    const role = line === first ? "first" : isCheckTask ? "inCheck" : "later";
    return keptMentionsIn(line.value, role, isPath).map((mention) => movedMention(mention, line.start));
  });
  if (all.length === 0) return all;
  if (all.length === 1) return all.filter(({ use }) => use !== "read");
  const hasTarget = all.some(({ use }) => use === "edited");
  const locked = new Map<string, Mention>();
  for (const mention of all) {
    const isFree = mention.use === "read" || (mention.use === "source" && hasTarget);
    const known = locked.get(mention.value);
    if (!isFree && (!known || weightOf(mention) > weightOf(known))) locked.set(mention.value, mention);
  }
  // "Add `b.ts` in `a/b.ts`" names one file.
  const names = new Set([...locked.keys()].flatMap((path) => /\/([^/]+)$/.exec(path)?.[1] ?? []));
  return [...locked.values()].filter(({ value }) => !names.has(value));
}

const weightOf = ({ use, certain }: Mention): number => Number(use === "edited") + Number(certain);

/** A later line of a task that only checks something is read as a check too. */
type LineRole = "first" | "later" | "inCheck";

/** What has been found in a line so far, with offsets that count from its start. */
interface LineReadings {
  readonly line: string;
  readonly isCheck: boolean;
  readonly byRole: Partial<Record<LineRole, readonly Mention[]>>;
}

const readingsOf = recently((line): LineReadings => ({ line, isCheck: isCheck(line), byRole: {} }));

/** `isPath` asks the project, so what it decides is not kept. */
function keptMentionsIn(text: string, role: LineRole, isPath: IsPath | undefined): readonly Mention[] {
  if (isPath) return mentionsIn(text, role, isPath);
  const { line, byRole } = readingsOf(text);
  return (byRole[role] ??= mentionsIn(line, role));
}

const movedMention = ({ value, start, end, use, certain }: Mention, distance: number): Mention => ({
  value,
  start: start + distance,
  end: end + distance,
  use,
  certain,
});

function mentionsIn(line: string, role: LineRole, isPath?: IsPath): Mention[] {
  const found = pathsInText(line).filter(({ kind, value }) => kind !== "name" || isPath?.(value));
  if (found.length === 0) return [];
  const isFirstLine = role === "first";
  const inCheck = role === "inCheck" || isCheck(line);
  const text = (start: number, end?: number): string => line.slice(Math.max(start, 0), end);
  const words = withFolders(found, text);
  const namesFolder = words.some(({ value }) => value.includes("/"));
  let previous: { end: number; use: PathUse; isTarget: boolean } | undefined;
  let hasTargetFile = false;

  return words.map(({ value, start, end, kind }): Mention => {
    const before = text(start - CONTEXT, start);
    const joined = previous && JOINED.test(text(previous.end, start)) ? previous : undefined;
    const use = joined?.use ?? useOf({ path: value, before, after: text(end, end + CONTEXT) }, inCheck);
    if (kind === "guess") return { value, start, end, use: use === "edited" ? "doubtful" : use, certain: false };
    const isFile = kind === "file";
    const isAside = before.lastIndexOf("(") > before.lastIndexOf(")") && words.length > 1;
    const isInHeadline = start < CONTEXT && !DETAILS.test(before);
    // As in "Write test: it starts (StartTests.swift)".
    const isClosingLabel = words.length === 1 && /\(`?$/.test(before) && /^`?\)\.?$/.test(text(end));
    // Once a line has named the file to edit, its details may name any other.
    const isSubject = !isFirstLine
      ? (pointsAtPath(before) && before.length < 20) || opensWithEdit(before)
      : pointsAtPath(before) || isClosingLabel
        ? isInHeadline || !hasTargetFile
        : isInHeadline && previous?.use !== "edited" && !hasTargetFile;
    const isTarget = joined?.isTarget ?? (use === "edited" && isSubject && !isAside);
    const isUnambiguous = value.includes("/") || (!namesFolder && !COMMON_NAME.test(value));
    hasTargetFile ||= isTarget && isFile;
    previous = { end, use, isTarget };
    return { value, start, end, use, certain: isTarget && isFile && isUnambiguous };
  });
}

/** Reads "a.ts in src/" as one path. */
function withFolders(words: readonly PathInText[], text: (start: number, end: number) => string): PathInText[] {
  const joined: PathInText[] = [];
  for (const word of words) {
    const name = joined.at(-1);
    const isItsFolder =
      name?.kind === "file" &&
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
      lockedPaths([{ ...token, value }]).map((path) => ({ ...path, start: token.start, end: token.end })),
    );
  });
  const certainPaths = new Set(paths.filter(({ certain }) => certain).map(({ value }) => value));
  return withoutRepeats(unlessAllDoubtful(paths).map((path) => ({ ...path, certain: certainPaths.has(path.value) })));
}

export const pathsInCommands = (commands: readonly Token[]): Token[] =>
  withoutRepeats(commands.flatMap((command) => pathsInRemark(command.value).map((value) => ({ ...command, value }))));

const withoutRepeats = (paths: readonly Token[]): Token[] => [
  ...new Map(paths.map((path) => [path.value, path])).values(),
];
