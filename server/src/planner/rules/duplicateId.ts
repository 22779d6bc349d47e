import { renameTasks } from "../schedule/renaming";
import { quote } from "../../base/text/words";
import { idSpan, type Rule } from "./rule";

export const duplicateId: Rule = {
  code: "duplicate_id",
  severity: "warning",
  *check(plan) {
    let referenced: Set<string> | undefined;
    for (const task of plan.tasks) {
      if (task.id === task.claimedId) continue;
      const first = plan.ids.holdersOf(task.claimedId).find((holder) => holder !== task) ?? task;
      referenced ??= new Set(
        plan.tasks
          .flatMap((each) => [...each.dependsOn, ...each.relatedTo])
          .map(({ targets, token }) => targets[0]?.claimedId ?? token.value),
      );
      const isReferenced = referenced.has(task.claimedId);
      const fixesSafely =
        plan.list.syntax !== undefined &&
        !isReferenced &&
        !referenced.has(task.id) &&
        !referenced.has(task.id.replace(/^.*-/, ""));
      const id = quote(task.claimedId);
      const subject = task.source.id ? `The id ${id}` : `This task's default id ${id}`;
      const owner = first.source.id ? `belongs to ${quote(first.title)}` : `is the default id of ${quote(first.title)}`;
      const consequence = isReferenced ? ` and whatever depends on ${id} waits for both` : "";
      yield {
        span: idSpan(task),
        message: `${subject} already ${owner}, so the plan calls this task ${quote(task.id)}${consequence}. Give it an id of its own.`,
        task,
        subjects: [task.claimedId],
        related: [{ span: idSpan(first), message: `${id} is first used here.` }],
        fixes: () => {
          const fresh = plan.list.editor?.freshId?.(task.source) ?? task.id;
          const edits = renameTasks(plan, new Map([[task, fresh]]));
          return edits.length > 0 ? [{ title: `Make the id unique: ${quote(fresh)}`, edits }] : [];
        },
        fixesSafely,
      };
    }
  },
};
