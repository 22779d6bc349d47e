import { quote } from "../../base/text/words";
import { idSpan, type Rule } from "./rule";

export const promotedSubtasks: Rule = {
  code: "promoted_subtasks",
  severity: "info",
  check: ({ tasks }) =>
    tasks
      .filter((task) => task.promotedSubtasks)
      .map((task) => ({
        span: idSpan(task),
        message: `Other work must run between the subtasks of ${quote(task.id)}, so they are scheduled as tasks of their own, and ${quote(task.id)} after them. To keep them together, move that work into ${quote(task.id)}.`,
        task,
      })),
};
