import { quote } from "../../base/text/words";
import { itemRule } from "./rule";

export const misplacedMetadata = itemRule("misplaced_metadata", "warning", (task, { item, syntax: { editor } }) => {
  const field = item.fields.find(({ place }) => place === "misplaced");
  return (
    field && {
      span: field.label.name,
      message: `The metadata of ${quote(task.id)} is level with the task, as a formatter leaves it. It still counts here, but other tools will take each line for a task. Indent it.`,
      related: [{ span: task.source.head, message: "It belongs to this task." }],
      fixes: () => [{ title: "Indent the metadata under its task", edits: editor.indentMisplaced(item) }],
      fixesSafely: true,
    }
  );
});
