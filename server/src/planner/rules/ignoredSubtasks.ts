import { fieldsOf } from "../formats/select/syntax";
import { plural, quote } from "../../base/text/words";
import { itemRule } from "./rule";

export const ignoredSubtasks = itemRule("ignored_subtasks", "warning", (task, { item, syntax: { editor } }) => {
  const { source } = task;
  if (source.agent?.value === "orchestrator" || source.subtasks.length === 0) return undefined;
  return {
    span: fieldsOf(item, "subtasks")[0]?.label.name ?? source.head,
    message: `${quote(task.id)} is a worker, so the plan leaves out the ${plural(source.subtasks.length, "task")} under it. Make it an orchestrator.`,
    fixes: () => [{ title: "Make it an orchestrator", edits: editor.setWord(source, "agent", "orchestrator") }],
  };
});
