import type { ProjectFiles } from "../project/projectFiles";
import type { TaskList } from "../formats/model";
import type { Span, Token } from "../../base/text/span";
import { isPathGlob, namedPaths } from "./namedPaths";
import { literalPart, lockPrefixes, normalizePath } from "./paths";
import type { Scope, ScopeEntry, Task } from "./task";

export const NO_SCOPE: Scope = { origin: "none", entries: [] };

/** A scope of exclusions alone says where a task will not be, which is as good as none. */
export const hasScope = ({ scope }: Task): boolean => scope.entries.some((entry) => entry.prefixes.length > 0);

/** The written scope of a task, or else what can be inferred. Its subtasks must have theirs already. */
export function scopeOf(task: Task, list: TaskList, files: ProjectFiles): Scope {
  const { scope, prose = "", head } = task.source;
  if (scope.length > 0) {
    const restore = (token: Token): string | undefined =>
      list.syntax?.isExposed(token) ? restoredGlob(normalizePath(token.value), files) : undefined;
    return {
      origin: task.source.scopeIsInferred ? "text" : "written",
      entries: scope.map((token) => writtenEntry(token, restore(token))),
    };
  }

  const named = namedPaths(prose).filter((path) => isPathGlob(path) || files.exists(path));
  const fromSubtasks = task.subtasks.length > 0 && task.subtasks.every((subtask) => subtask.done || hasScope(subtask));
  const inherited = fromSubtasks ? task.subtasks.flatMap((subtask) => subtask.scope.entries) : [];
  const entries = new Map(named.map((path) => [path, inferredEntry(path, head)]));
  for (const { path, prefixes } of inherited)
    if (prefixes.length > 0 && !entries.has(path)) entries.set(path, { path, prefixes, inherited: true });
  return entries.size === 0
    ? NO_SCOPE
    : { origin: named.length > 0 ? "text" : "subtasks", entries: [...entries.values()] };
}

function writtenEntry(token: Token, restored: string | undefined): ScopeEntry {
  const path = restored ?? normalizePath(token.value);
  return { path, token, mangled: restored !== undefined, prefixes: lockPrefixes(path, token) };
}

export const inferredEntry = (path: string, span: Span): ScopeEntry => ({ path, prefixes: lockPrefixes(path, span) });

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

/** What to write when an entry is moved or protected. Backticks around a damaged glob would make the damage stick. */
export const meantValue = ({ scope }: Task, written: Token): string =>
  scope.entries.find(({ token, mangled }) => mangled && token === written)?.path ?? written.value;
