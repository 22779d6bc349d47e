import { groupBy, unique } from "../../base/collections";
import { isUsualRootFile } from "./fileSpelling";
import type { SourceTask } from "./model";

const withSubtasks = (task: SourceTask): SourceTask[] => [task, ...task.subtasks.flatMap(withSubtasks)];

/** Authors give a path once and the bare name after that. Both must be the same lock, if only one path has the name. */
export function completeFileNames(list: readonly SourceTask[]): void {
  const tasks = list.flatMap(withSubtasks);
  const paths = unique(tasks.flatMap(({ scope }) => scope.map(({ value }) => value)));
  const byName = groupBy(paths, (path) => /\/([^/]+)$/.exec(path)?.[1]);
  for (const task of tasks.filter(({ scopeIsInferred }) => scopeIsInferred)) {
    const scope = task.scope.map((token) => {
      const [path, rival] = isUsualRootFile(token.value) ? [] : (byName.get(token.value) ?? []);
      return path && !rival ? { ...token, value: path } : token;
    });
    Object.assign(task, { scope });
  }
}
