import { replace } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import { plural, quote } from "../../base/text/words";
import { addDirective } from "../formats/directiveEdit";
import type { Item } from "../formats/select/syntax";
import { type Fix, selectRule } from "./rule";

export const tickedTask = selectRule("ticked_task", "info", function* ({ tasks }, syntax) {
  // Whoever wrote the directive, with either value, has made the choice.
  if (syntax.directives.some(({ name }) => name === "skip_done")) return;
  const ticked = tasks.filter(({ source, done }) => !done && source.isTicked);
  const [first] = ticked;
  if (!first) return;
  const others =
    ticked.length > 1 ? `, as ${ticked.length > 2 ? "are" : "is"} ${plural(ticked.length - 1, "other")}` : "";
  yield {
    span: first.source.head,
    message: `${quote(first.id)} is ticked${others}, but a tick alone finishes nothing, so the work is planned again. Add "skip_done: true" to leave ticked tasks out.`,
    task: first,
    subjects: ticked.map(({ id }) => id),
    fixes: () => [{ title: 'Add "skip_done: true"', edits: addDirective(syntax, "skip_done: true") }],
  };
});

export const unfinishedSubtask = selectRule("unfinished_subtask", "warning", function* ({ tasks, list }, syntax) {
  if (!list.directives.skipDone) return;
  for (const task of tasks) {
    const { parent, source } = task;
    if (!parent?.source.isTicked || source.isTicked) continue;
    const item = syntax.itemOf(source);
    const parentItem = syntax.itemOf(parent.source);
    // A subtask without a box of its own has no way to disagree with its parent.
    if (!boxOf(item)) continue;
    const mark = (title: string, box: Span | undefined, sign: string): Fix[] =>
      box ? [{ title, edits: [replace(box, sign)] }] : [];
    yield {
      span: source.head,
      message: `${quote(task.id)} is not ticked, but its orchestrator ${quote(parent.id)} is, so it counts as finished and will not run. Untick ${quote(parent.id)}, or tick ${quote(task.id)}.`,
      task,
      related: [{ span: parent.source.head, message: `${quote(parent.id)} is ticked.` }],
      fixes: () => [
        ...mark(`Untick ${quote(parent.id)}`, boxOf(parentItem), " "),
        ...mark(`Tick ${quote(task.id)}`, boxOf(item), "x"),
      ],
    };
  }
});

/** The character between the brackets of an item's checkbox. */
function boxOf({ line }: Item): Span | undefined {
  const lead = /^\S+\s+\\?\[(?=[ xX]\\?\])/.exec(line.text)?.[0];
  return lead === undefined
    ? undefined
    : { start: line.textStart + lead.length, end: line.textStart + lead.length + 1 };
}
