import { flatMap, unique } from "../../base/collections";
import type { Token } from "../../base/text/span";
import type { TaskList } from "../formats/model";
import { enforce } from "../limits";
import { readScopeEntry, type ScopeReading, type WrittenToken } from "../paths/scopeEntry";
import type { ProjectFiles } from "../project/projectFiles";
import { namesakesOf } from "./namesakes";
import { EVERYTHING, literalPart, lockPrefixes, normalizePath } from "./paths";
import type { ScopeEntry } from "./task";

export function readToken(token: WrittenToken, files?: ProjectFiles): ScopeReading {
  const text = token.whole ?? token.value;
  enforce("scopeEntryLength", text.length, token);
  return readScopeEntry(text, files);
}

/** The paths of one written entry, and then an entry that locks everything if some of it was not understood. */
export function writtenEntries(token: Token, list: TaskList, files: ProjectFiles): ScopeEntry[] {
  const restored = list.syntax?.isExposed(token) ? restoredGlob(normalizePath(token.value), files) : undefined;
  const { paths, alternatives, unclear } = readToken(restored ? { ...token, whole: restored } : token, files);
  const entries = paths.map((path): ScopeEntry => {
    const readings = [path, ...alternatives, ...(path.includes("/") ? [] : namesakesOf(path, list, files))];
    const prefixes = unique(flatMap(readings, (each) => lockPrefixes(each, token)));
    return { path, token, mangled: path === restored, prefixes };
  });
  if (unclear) entries.push({ path: token.value, token, unclear, prefixes: [EVERYTHING] });
  return entries;
}

/** Undoes what Prettier does to a pair of `*` (each becomes `_`) and to `__name__` (it becomes `**name**`). */
function restoredGlob(path: string, files: ProjectFiles): string | undefined {
  if (!/_|\*\*\w/.test(path)) return undefined;
  const restored = path
    .replace(/(?<=^|\/)\*\*([a-z]\w*)\*\*(?=[./]|$)/gi, "__$1__")
    .replace(/(?<=^|[/.-])_(?=$|[/.-])/g, "*");
  if (restored === path) return undefined;
  const segments = path.split("/");
  const damaged = restored.split("/").findLastIndex((segment, index) => segment !== segments[index]);
  const upToDamage = segments.slice(0, damaged + 1).join("/");
  return literalPart(upToDamage) === upToDamage && files.exists(upToDamage) ? undefined : restored;
}
