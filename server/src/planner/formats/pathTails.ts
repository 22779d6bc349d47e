import { lastPassing } from "../../base/collections";
import type { Span, Token } from "../../base/text/span";
import { KNOWN_EXTENSIONS, startsAtUsualRoot } from "./fileSpelling";

/** A command in backticks and a web address are matched only to be passed over. */
const FOLDERS_AND_FILE = new RegExp(
  String.raw`\x60[^\x60\s]*(?:\x60|(?<command>\s[^\x60]*\x60))|(?<address>https?:\S*)|(?<![\w.-])[\w.-]{0,80}(?:[/\\]{1,2}[\w.-]{1,80}){0,20}?[/\\]{1,2}[\w.-]{1,80}?\.(?:${KNOWN_EXTENSIONS})(?![\w.-]*\w)`,
  "g",
);
/** The end of `src/a.h/cpp`, which names two files. */
const TWIN_EXTENSION = new RegExp(String.raw`^/\.?(?:${KNOWN_EXTENSIONS})\b`);

/**
 * The ends of paths that cannot be read whole, such as `$ROOT/src/a.ts`, `C:\shop\src\a.ts` and `@/a.ts`. They are
 * guesses, good for a lock and never for a finding. `read` are the paths of the line that were understood.
 */
export function pathTails(line: Token, read: readonly Span[]): Token[] {
  if (!/[/\\]/.test(line.value)) return [];
  return [...line.value.matchAll(FOLDERS_AND_FILE)].flatMap(({ 0: written, groups = {}, index }) => {
    const [start, end] = [line.start + index, line.start + index + written.length];
    if (groups.command ?? groups.address) return [];
    if (written.startsWith("`")) return pathTails({ value: written.slice(1, -1), start: start + 1, end }, read);
    const isRead = (read[lastPassing(read, (path) => path.start < end)]?.end ?? 0) > start;
    if (isRead || written.includes("path/to/")) return [];
    const segments = written.split(/[/\\]+/);
    const root = segments.findIndex((segment) => startsAtUsualRoot(`${segment}/`));
    const tail = segments.slice(root).join("/");
    const hasTwin = TWIN_EXTENSION.test(line.value.slice(index + written.length, index + written.length + 12));
    return { value: hasTwin ? tail.replace(/\w+$/, "*") : tail, start, end };
  });
}
