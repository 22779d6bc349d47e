import { flatMap, groupBy, unique } from "../../base/collections";
import type { Token } from "../../base/text/span";
import { enforce } from "../limits";
import { isUsualRootFile } from "../paths/spelling";
import type { SourceTask } from "./model";

function everyTask(tasks: readonly SourceTask[], into: SourceTask[] = []): SourceTask[] {
  for (const task of tasks) {
    into.push(task);
    everyTask(task.subtasks, into);
  }
  return into;
}

const isBare = ({ value }: Token): boolean => !value.includes("/");

/** Authors give a path once and the bare name after that. Both must be the same lock, if only one path has the name. */
export function completeFileNames(list: readonly SourceTask[]): void {
  const tasks = everyTask(list);
  // Scheduling holds the exact limit, but by then every path would be in several indexes.
  let pathCount = 0;
  for (const { scope, head } of tasks) enforce("locks", (pathCount += scope.length), head);
  const withBareNames = tasks.filter(({ scope, scopeIsInferred }) => scopeIsInferred && scope.some(isBare));
  if (withBareNames.length === 0) return;
  const paths = unique(flatMap(tasks, ({ scope }) => scope.map(({ value }) => value)));
  const byName = groupBy(paths, (path) => /\/([^/]+)$/.exec(path)?.[1]);
  for (const task of withBareNames) {
    const scope = task.scope.map((token) => {
      const [path, rival] = isUsualRootFile(token.value) ? [] : (byName.get(token.value) ?? []);
      return path && !rival ? { ...token, value: path } : token;
    });
    Object.assign(task, { scope });
  }
}
