import type { ProjectFiles } from "../project/projectFiles";
import { entryMatcher } from "../paths/entryMatcher";
import { fold, isExclusion, isGlob, normalizePath } from "./paths";
import type { Scope, ScopeEntry } from "./task";

/** Takes the locks off the entries of a scope that name a shared file. `index` is that of the task. */
export type ShareFiles = (scope: Scope, index: number) => Scope;

/** Only an entry that lies wholly in `patterns` is freed: a folder that holds a shared file keeps its lock. */
export function fileSharing(patterns: readonly string[], files: ProjectFiles): ShareFiles {
  const paths = patterns.map(normalizePath).filter((path) => path !== "" && !isExclusion(path));
  if (paths.length === 0) return (scope) => scope;
  const written = new Set(paths.map(fold));
  const matchers = paths.map((path) => entryMatcher(path, files));
  const isShared = ({ path, prefixes }: ScopeEntry): boolean =>
    written.has(fold(path)) ||
    (!isGlob(path) &&
      prefixes.length > 0 &&
      prefixes.every((prefix) => prefix.endsWith("/") && matchers.some((matches) => matches(prefix.slice(0, -1)))));
  // A prefix that no path can have leaves the task with a scope, so that it need not run alone.
  return (scope, index) => ({
    ...scope,
    entries: scope.entries.map((entry) =>
      isShared(entry) ? { ...entry, shared: true, prefixes: [`\0${index}/`] } : entry,
    ),
  });
}
