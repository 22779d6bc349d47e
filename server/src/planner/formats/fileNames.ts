import { flatMap, groupBy, unique } from "../../base/collections";
import { isUsualRootFile } from "../paths/spelling";
import type { SourceTask } from "./model";

const withSubtasks = (task: SourceTask): SourceTask[] => [task].concat(flatMap(task.subtasks, withSubtasks));

/** Authors give a path once and the bare name after that. Both must be the same lock, if only one path has the name. */
export function completeFileNames(list: readonly SourceTask[]): void {
  const tasks = flatMap(list, withSubtasks);
  const inferred = tasks.filter(({ scopeIsInferred }) => scopeIsInferred);
  if (inferred.length === 0) return;
  const paths = unique(tasks.flatMap(({ scope }) => scope.map(({ value }) => value)));
  const byName = groupBy(paths, (path) => /\/([^/]+)$/.exec(path)?.[1]);
  for (const task of inferred) {
    const scope = task.scope.map((token) => {
      const [path, rival] = isUsualRootFile(token.value) ? [] : (byName.get(token.value) ?? []);
      return path && !rival ? { ...token, value: path } : token;
    });
    Object.assign(task, { scope });
  }
}
