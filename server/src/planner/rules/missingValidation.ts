import { levelsOf } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { quote } from "../../base/text/words";
import { selectRule } from "./rule";

const isValidated = ({ source, subtasks }: Task): boolean =>
  source.validation.length > 0 || (subtasks.length > 0 && subtasks.every(isValidated));

export const missingValidation = selectRule("missing_validation", "hint", function* (plan, { editor }) {
  for (const wave of levelsOf(plan).flatMap((level) => level.waves)) {
    const example = wave.find(({ task }) => task.source.validation.length > 0)?.task;
    if (!example) continue;
    for (const { task } of wave.filter((placement) => !isValidated(placement.task))) {
      yield {
        span: task.source.head,
        message: `${quote(task.id)} has no validation, unlike ${quote(example.id)} in its wave, so nothing will prove its work. Add a command that does.`,
        task,
        fixes: () => [{ title: "Add validation", edits: editor.startEntry(task.source, "validation") }],
      };
    }
  }
});
