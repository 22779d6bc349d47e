import { expand } from "brace-expansion";
import picomatch from "picomatch/posix";
import { fold, isGlob, literalPart, normalizePath } from "../schedule/paths";
import type { ProjectFiles } from "../project/projectFiles";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";

/** Each one multiplies the time that a regular expression can take on a name that nearly matches. */
const MOST_WILDCARDS = 8;

/** Locks compare folded paths too, so no other task can hold a path that differs only in case or Unicode form. */
export type Matcher = (foldedPath: string) => boolean;

/** Whether a scope entry, without its `!`, names a file or a folder above it. Paths are relative to the root. */
export function entryMatcher(entry: string, files: ProjectFiles): Matcher {
  const matchers = (entry.includes("{") ? expand(`./${entry}`) : [entry]).map((each) =>
    patternMatcher(normalizePath(each).replace(/^\/|^\.$/, ""), files),
  );
  return (path) => matchers.some((matches) => matches(path));
}

function patternMatcher(pattern: string, files: ProjectFiles): Matcher {
  const folder = literalPart(pattern);
  const name = fold(folder);
  const rest = fold(pattern.slice(folder.length).replace(/^\//, ""));
  let expressions: RegExp[] | undefined;
  return (path) => {
    if (name !== "" && !isWithin(path, name)) return false;
    const inside = name === "" ? path : path.slice(name.length + 1);
    if (inside.startsWith("../")) return false;
    if (rest === "" || isWithin(inside, rest)) return true;
    if (!isGlob(rest)) return false;
    expressions ??= readingsOf(rest, hasRealBrackets(pattern, files)).map((glob) => compile(glob, pattern));
    return withFolders(inside).some((each) => expressions?.some((expression) => expression.test(each)));
  };
}

const isWithin = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");

/** Web frameworks name folders `[id]` and `(group)`. Plain parentheses are always text; brackets may be either. */
function readingsOf(glob: string, bracketsAreText: boolean): string[] {
  const escaped = glob.replace(/(?<![?*+@!])\(([^()]*)\)/g, "\\($1\\)");
  const asText = escaped.replace(/[[\]]/g, "\\$&");
  return bracketsAreText || asText === escaped ? [asText] : [asText, escaped];
}

const hasRealBrackets = (pattern: string, files: ProjectFiles): boolean =>
  pattern.includes("]") && files.exists(pattern.replace(/(\][^/\]]*)\/[^\]]*$/, "$1"));

function compile(glob: string, pattern: string): RegExp {
  if ((glob.match(/\*+/g)?.length ?? 0) > MOST_WILDCARDS)
    throw new Refusal(`The scope entry ${quote(pattern)} is past the limit of ${MOST_WILDCARDS} wildcards.`);
  // The flag lets a wildcard cross a line break, which a file's name may hold.
  return picomatch.makeRe(glob, {
    dot: true,
    nobrace: true,
    nonegate: true,
    keepQuotes: true,
    posix: true,
    flags: "s",
  });
}

const withFolders = (path: string): string[] => [
  path,
  ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
];
