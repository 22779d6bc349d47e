import { quote } from "../../base/text/words";
import type { Rule } from "./rule";
import { unknownReferences } from "./unknownReferences";

export const unknownDeps: Rule = {
  code: "unknown_deps",
  severity: "warning",
  *check(plan) {
    const editor = plan.list.syntax?.editor;
    for (const { task, reference, question, related, fixes } of unknownReferences(plan, "dependsOn")) {
      const id = reference.token.value;
      const fact = plan.ids.endingIn(id).length > 1 ? `Several ids end in ${id}` : `No task has the id ${quote(id)}`;
      const wayOut = question || " Correct the id, remove it, or add that task.";
      yield {
        span: reference.token,
        message: `${fact}, so ${quote(task.id)} cannot be scheduled.${wayOut}`,
        task,
        subjects: [id],
        related,
        fixes: () => {
          const title = id.replace(/[-_]+/g, " ").replace(/^./u, (letter) => letter.toUpperCase());
          const create = editor && {
            title: `Create the task ${quote(id)}`,
            edits: editor.appendTask(title, [["id", id]]),
          };
          return create ? [...fixes(), create] : fixes();
        },
      };
    }
  },
};
