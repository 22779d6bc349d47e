import { fieldsOf } from "../formats/select/syntax";
import { quote } from "../../base/text/words";
import { itemRule } from "./rule";

export const orchestratorWithoutSubtasks = itemRule(
  "orchestrator_without_subtasks",
  "warning",
  (task, { item, syntax: { editor } }) => {
    const { source } = task;
    if (source.agent?.value !== "orchestrator" || source.subtasks.length > 0) return undefined;
    return {
      span: source.agent,
      message: `${quote(task.id)} is an orchestrator with no subtasks to hand out, so it is planned as a worker. Nest its tasks under "subtasks:", or make it a worker.`,
      related: fieldsOf(item, "subtasks").map(({ label }) => ({
        span: label.name,
        message: "No task is nested under this key.",
      })),
      fixes: () => [
        { title: "Make it a worker", edits: editor.setWord(source, "agent", "worker") },
        { title: "Add subtasks", edits: editor.startSubtask(source) },
      ],
    };
  },
);
