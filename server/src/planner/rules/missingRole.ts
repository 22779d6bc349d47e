import { unique } from "../../base/collections";
import type { Task } from "../schedule/task";
import { selectRule } from "./rule";

const joinsTwo = ({ dependsOn }: Task): boolean => unique(dependsOn.flatMap(({ targets }) => targets)).length > 1;

export const missingRole = selectRule("missing_role", "hint", ({ tasks, graph, list }) => {
  if (graph.all.length === 0 || tasks.some((task) => task.role !== undefined || joinsTwo(task))) return [];
  const message =
    'No task has a role or joins two others, so the plan does not show why its order matters. Give "role: contract" to the task that the others build on.';
  return [{ span: list.anchor, message, subjects: unique(graph.all.map(({ target }) => target.id)) }];
});
