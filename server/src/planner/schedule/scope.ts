import { flatMap, unique } from "../../base/collections";
import { KeptAnswers } from "../project/keptAnswers";
import { noFiles, type ProjectFiles, type ProjectPaths } from "../project/projectFiles";
import type { TaskList } from "../formats/taskList";
import type { Span, Token } from "../../base/text/span";
import { mentionedPaths } from "../paths/mentionedPaths";
import type { WrittenToken } from "../paths/scopeEntry";
import { namesakesOf } from "./namesakes";
import { followLinks, isGlob, lockPrefixes, normalizePath } from "./paths";
import type { Scope, ScopeEntry, Task } from "./task";
import { writtenEntries } from "./writtenScope";

export const NO_SCOPE: Scope = { origin: "none", entries: [] };

/** A scope of exclusions alone says where a task will not be, which is as good as none. */
export const hasScope = ({ scope }: Task): boolean => scope.entries.some((entry) => entry.prefixes.length > 0);

/** Part of its written scope was not understood, so it runs alone and may edit any file. */
export const hasUnclearScope = ({ scope }: Task): boolean => scope.entries.some(({ unclear }) => unclear);

/** The written scope of a task, or else what can be inferred. Its subtasks must have theirs already. */
export function scopeOf(task: Task, list: TaskList, files: ProjectFiles): Scope {
  const { scope, head } = task.source;
  if (scope.length > 0 && !task.source.scopeIsInferred)
    return { origin: "written", entries: flatMap(scope, (token) => writtenEntries(token, list, files)) };
  if (scope.length > 0) return { origin: "text", entries: scope.map((token) => mentionedEntry(token, list, files)) };

  const mentioned = pathsInProse(task, files);
  const named = mentioned.filter((path) => isPathGlob(path) || files.exists(path));
  const fromSubtasks = task.subtasks.length > 0 && task.subtasks.every((subtask) => subtask.done || hasScope(subtask));
  const inherited = fromSubtasks ? task.subtasks.flatMap((subtask) => subtask.scope.entries) : [];
  const entries = new Map(named.map((path) => [path, inferredEntry(path, head, files)]));
  const [first] = entries.values();
  // A file that is yet to be made is no ground for a scope. Once a task has one, it must lock that file too.
  const newFiles = mentioned.filter((path) => !entries.has(path));
  const newLocks = flatMap(newFiles, (path) => inferredEntry(path, head, files).prefixes);
  if (first) entries.set(first.path, { ...first, prefixes: unique([...first.prefixes, ...newLocks]) });
  for (const { path, prefixes } of inherited)
    if (prefixes.length > 0 && !entries.has(path)) entries.set(path, { path, prefixes, inherited: true });
  return entries.size === 0
    ? NO_SCOPE
    : { origin: named.length > 0 ? "text" : "subtasks", entries: [...entries.values()] };
}

/** Prose shortens paths, so one that a reader found there locks the longer ones that it may stand for. */
function mentionedEntry(token: Token, list: TaskList, files: ProjectFiles): ScopeEntry {
  const { path, prefixes } = keptMentions.get(token.value, files, (text, project) =>
    inferredEntry(normalizePath(text), token, project),
  );
  const longer = flatMap(namesakesOf(path, list, files), (each) => lockPrefixes(each, token));
  return { path, token, prefixes: prefixes.concat(longer) };
}

const keptMentions = new KeptAnswers<ScopeEntry>();

/** A glob over files, as opposed to emphasis, arithmetic, a command or a pattern of names. */
export const isPathGlob = (path: string): boolean =>
  /[*{]/.test(path) && isGlob(path) && !/[\s<>=|]|\d\*\d/.test(path) && /\/|[*}]\.[a-z{]/i.test(path);

/** What the text of a list's task says that it edits, whether or not it exists. */
export function pathsInProse({ source }: Task, files: ProjectFiles): string[] {
  const lines = (source.prose ?? "").split("\n").map((value) => ({ value, start: 0, end: value.length }));
  const mentions = mentionedPaths(lines, (name) => isPathGlob(name) || files.exists(normalizePath(name)));
  return unique(mentions.flatMap(({ value }) => (value.startsWith("/") ? [] : normalizePath(value))));
}

/** A path from a task's text locks the place that it leads to as well, if there is a link on its way. */
export function inferredEntry(path: string, span: Span, files: ProjectPaths = noFiles): ScopeEntry {
  const readings = unique([path, followLinks(path, files) ?? path]);
  return { path, prefixes: flatMap(readings, (each) => lockPrefixes(each, span)) };
}

/** What to write when an entry is moved or protected. Backticks around a damaged glob would make the damage stick. */
export const meantValue = ({ scope }: Task, written: WrittenToken): string =>
  scope.entries.find(({ token, mangled }) => mangled && token?.start === written.start)?.path ??
  written.whole?.replaceAll("`", "") ??
  written.value;
