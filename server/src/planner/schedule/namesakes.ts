import { flatMap, unique } from "../../base/collections";
import { remember } from "../../base/memo";
import type { Token } from "../../base/text/span";
import { parentOf } from "../formats/workspace";
import { PathEndings } from "../paths/endings";
import { isSpeltLikeFile, isUsualRootFile } from "../paths/spelling";
import type { SourceTask } from "../formats/model";
import type { TaskList } from "../formats/taskList";
import type { ProjectFiles } from "../project/projectFiles";
import { fold, normalizePath } from "./paths";
import { readScopeEntry } from "../paths/scopeEntry";

/** A name that fits more paths than this locks everything, which keeps the number of locks in proportion. */
const MOST_NAMESAKES = 50;

const finders = new WeakMap<TaskList, (short: string) => readonly string[]>();

/** The longer paths in a list that `short` may stand for, as `models/a.py` and `a.py` do for `src/models/a.py`. */
export const namesakesOf = (short: string, list: TaskList, files: ProjectFiles): readonly string[] =>
  isSpeltLikeFile(short) ? remember(finders, list, () => namesakeFinder(list, files))(short) : [];

/** Thousands of tasks may each have an `index.ts`, so no task looks through the paths of all the others. */
function namesakeFinder(list: TaskList, files: ProjectFiles): (short: string) => readonly string[] {
  const paths = unique(flatMap(list.tasks, (task) => pathsOf(task, files)));
  const inPlainFolders = paths.filter((path) => !/[*?{]/.test(parentOf(path)));
  const endings = new PathEndings(inPlainFolders, fold);
  const known = new Map<string, readonly string[]>();
  return (short) =>
    remember(known, short, () => {
      const isNamesake = (long: string): boolean => fold(long) !== fold(short) && !areBothFromRoot(short, long, files);
      const namesakes = endings.endingIn(short).filter(isNamesake);
      return namesakes.length > MOST_NAMESAKES ? ["."] : namesakes;
    });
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
