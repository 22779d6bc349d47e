import { flatMap, unique } from "../../base/collections";
import type { Span } from "../../base/text/span";
import type { TaskList } from "../formats/taskList";
import { enforce } from "../limits";
import { readScopeEntry, type WrittenToken } from "../paths/scopeEntry";
import { KeptAnswers } from "../project/keptAnswers";
import type { ProjectFiles, ProjectPaths } from "../project/projectFiles";
import { namesakesOf } from "./namesakes";
import { EVERYTHING, literalPart, lockPrefixes, normalizePath } from "./paths";
import type { ScopeEntry } from "./task";

/** What an entry locks, whichever list it stands in. */
interface EntryLocks {
  readonly paths: readonly Pick<ScopeEntry, "path" | "prefixes">[];
  readonly unclear: ScopeEntry["unclear"];
}

const keptLocks = new KeptAnswers<EntryLocks>();

function locksOfEntry(text: string, span: Span, files: ProjectPaths): EntryLocks {
  const { paths, alternatives, unclear } = readScopeEntry(text, files);
  const prefixesOf = (path: string): string[] =>
    unique(flatMap([path, ...alternatives], (each) => lockPrefixes(each, span)));
  return { paths: paths.map((path) => ({ path, prefixes: prefixesOf(path) })), unclear };
}

/** The paths of one written entry, and then an entry that locks everything if some of it was not understood. */
export function writtenEntries(token: WrittenToken, list: TaskList, files: ProjectFiles): ScopeEntry[] {
  const restored = list.syntax?.isExposed(token) ? restoredGlob(normalizePath(token.value), files) : undefined;
  const text = restored ?? token.whole ?? token.value;
  enforce("scopeEntryLength", text.length, token);
  const { paths, unclear } = keptLocks.get(text, files, (entry, project) => locksOfEntry(entry, token, project));
  const entries = paths.map(({ path, prefixes: own }): ScopeEntry => {
    const namesakes = path.includes("/") ? undefined : namesakesOf(path, list, files);
    const prefixes = namesakes ? unique([...own, ...flatMap(namesakes, (each) => lockPrefixes(each, token))]) : own;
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
