import { expand } from "brace-expansion";
import { unique } from "../../base/collections";
import { enforce, limits } from "../limits";
import type { ProjectPaths } from "../project/projectFiles";
import type { Span } from "../../base/text/span";

/** The prefix that every other one starts with. */
export const EVERYTHING = "";

const WILDCARD = /[*?[]|[+@!]\(/;

export const isGlob = (path: string): boolean => WILDCARD.test(path) || /\{[^{}]*(,|\.\.)/.test(path);

/** `!(a)` is an extglob, not an exclusion. */
export const isExclusion = (path: string): boolean => /^!(?!\()/.test(path);

export function normalizePath(written: string): string {
  if (!/[\\!]|\/\/|^[\s/]|[\s/]$|(^|\/)\.\.?(\/|$)/.test(written)) return written;
  const path = written.trim().replaceAll("\\", "/");
  if (isExclusion(path)) return `!${normalizePath(path.replace(/^!+/, ""))}`;
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    const above = segments.at(-1);
    if (segment === ".." && above !== undefined && above !== ".." && !/[{}]/.test(above)) segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  const root = path.startsWith("/") ? "/" : "";
  return root + segments.join("/") || (path && ".");
}

/** What a scope entry locks: two entries conflict when a prefix of one starts with a prefix of the other. */
export function lockPrefixes(path: string, span: Span): string[] {
  enforce("scopeEntryLength", path.length, span);
  if (isExclusion(path)) return [];
  if (!path.includes("{")) return [prefixOf(path)];
  // The `./` keeps an empty alternative, which the library would drop.
  const expanded = expand(`./${path}`, { max: limits.braceExpansions + 1 });
  enforce("braceExpansions", expanded.length, span);
  return unique(expanded.map((each) => prefixOf(normalizePath(each))));
}

/** Paths are compared in this form, since macOS and Windows take such variants for one file. */
export const fold = (path: string): string =>
  /^[ -~]*$/.test(path) ? path.toLowerCase() : path.toLowerCase().normalize("NFC").replaceAll("ς", "σ");

function prefixOf(path: string): string {
  // People write `/src` for the project's `src`.
  const folded = fold(path.startsWith("/") ? path.slice(1) : path);
  const wildcard = folded.search(WILDCARD);
  if (wildcard >= 0) return folded.slice(0, wildcard);
  return /^\.?$|^\.\.(\/\.\.)*$/.test(folded) ? EVERYTHING : `${folded}/`;
}

/** The folders of a path that come before its first wildcard or brace; all of it if it has none. */
export function literalPart(path: string): string {
  const pattern = path.search(/[*?[{]|[+@!]\(/);
  return pattern < 0 ? path : path.slice(0, Math.max(path.lastIndexOf("/", pattern), 0));
}

/** Where a path or glob leads once links are followed, from the root. Nothing if that is unknown or outside it. */
export function followLinks(path: string, files: ProjectPaths): string | undefined {
  const literal = literalPart(path);
  const real = literal && literal !== "/" ? files.realPath?.(literal) : undefined;
  return real === undefined ? undefined : normalizePath(real + path.slice(literal.length));
}
