import { EVERYTHING } from "../schedule/paths";
import { quote } from "../../base/text/words";
import { selectRule } from "./rule";

export const implicitOrder = selectRule("implicit_order", "info", function* (plan, { editor }) {
  for (const { task, reason } of plan.placements.values()) {
    if (reason.kind !== "lock") continue;
    const { rival, ours, theirs } = reason;
    const isNested = ours.prefix !== theirs.prefix && ours.prefix !== EVERYTHING && theirs.prefix !== EVERYTHING;
    if (!isNested || !ours.entry || !theirs.entry) continue;
    yield {
      span: ours.entry.token ?? ours.holder.source.head,
      message: `${quote(task.id)} runs after ${quote(rival.id)} only because ${quote(ours.entry.path)} overlaps ${quote(theirs.entry.path)}, so an edit elsewhere could swap them. If the order matters, add a dependency.`,
      task,
      subjects: [rival.id, task.id],
      related: [{ span: theirs.entry.token ?? theirs.holder.source.head, message: `${quote(rival.id)} locks this.` }],
      // A duplicate's unique id exists in the plan alone, so it cannot be referred to.
      fixes: () =>
        plan.ids.holdersOf(rival.id).length === 1
          ? [{ title: `Add a dependency on ${quote(rival.id)}`, edits: editor.addDependency(task.source, rival.id) }]
          : [],
    };
  }
});
