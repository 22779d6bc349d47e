import { groupBy, unique } from "../../base/collections";
import { remember } from "../../base/memo";
import type { Token } from "../../base/text/span";
import { isSpeltLikeFile, isUsualRootFile } from "../paths/spelling";
import type { SourceTask, TaskList } from "../formats/model";
import type { ProjectFiles } from "../project/projectFiles";
import { fold, normalizePath } from "./paths";
import { readScopeEntry } from "../paths/scopeEntry";

/** A name that fits more paths than this locks everything, which keeps the number of locks in proportion. */
const MOST_NAMESAKES = 50;

const pathsByName = new WeakMap<TaskList, Map<string | undefined, string[]>>();
const nameOf = (path: string): string | undefined => /^(?:[^*?{]*\/)?([^/]+)$/.exec(fold(path))?.[1];

/** The longer paths in a list that `short` may stand for, as `models/a.py` and `a.py` do for `src/models/a.py`. */
export function namesakesOf(short: string, list: TaskList, files: ProjectFiles): string[] {
  if (!isSpeltLikeFile(short)) return [];
  const byName = remember(pathsByName, list, () =>
    groupBy(unique(list.tasks.flatMap((task) => pathsOf(task, files))), nameOf),
  );
  const ending = `/${fold(short)}`;
  const namesakes = (byName.get(nameOf(short)) ?? []).filter(
    (long) => fold(long).endsWith(ending) && !areBothFromRoot(short, long, files),
  );
  return namesakes.length > MOST_NAMESAKES ? ["."] : namesakes;
}

function areBothFromRoot(short: string, long: string, files: ProjectFiles): boolean {
  if (long.startsWith("/")) return false;
  if (!short.includes("/")) return isUsualRootFile(short) || files.exists(short);
  return files.exists(short) && files.exists(long.slice(0, long.indexOf("/")));
}

function pathsOf({ scope, scopeIsInferred, subtasks }: SourceTask, files: ProjectFiles): string[] {
  const read = ({ value, whole }: Token & { whole?: string }): string[] =>
    scopeIsInferred ? [normalizePath(value)] : readScopeEntry(whole ?? value, files).paths;
  return [...scope.flatMap(read), ...subtasks.flatMap((subtask) => pathsOf(subtask, files))];
}
