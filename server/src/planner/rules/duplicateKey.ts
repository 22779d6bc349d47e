import { groupBy, nth } from "../../base/collections";
import { meantValue } from "../schedule/scope";
import type { Task } from "../schedule/task";
import { entriesIn, type FieldEditor } from "../formats/select/fieldEditor";
import { isListKey } from "../formats/select/keys";
import type { Field, Item } from "../formats/select/syntax";
import { winningField } from "../formats/select/tasks";
import { quote } from "../../base/text/words";
import { type Fix, itemRule } from "./rule";

export const duplicateKey = itemRule("duplicate_key", "warning", (task, { item, syntax: { editor } }) => {
  if (item.fields.every((field, index) => item.fields.findIndex(({ key }) => key === field.key) === index))
    return undefined;
  return [...groupBy(item.fields, ({ key }) => key)].flatMap(([key, fields]) => {
    const outcome = isListKey(key) || key === "subtasks" ? "the lists are merged" : "only the last value counts";
    const fixesSafely =
      isListKey(key) && fields.every(({ values }) => values.every(({ faults }) => faults.length === 0));
    return fields.slice(1).map((field, index) => ({
      span: field.label.name,
      message: `${quote(key)} is given more than once, so ${outcome}. Keep one.`,
      related: [{ span: nth(fields, 0).label.name, message: "It is first given here." }],
      fixes: () => merge(task, item, nth(fields, isListKey(key) ? 0 : index), field, editor.fields),
      fixesSafely,
    }));
  });
});

function merge(task: Task, item: Item, earlier: Field, later: Field, editor: FieldEditor): Fix[] {
  const { key } = later;
  const title = `Merge into the first ${quote(key)}`;
  if (isListKey(key)) {
    const known = new Set(entriesIn(earlier).map(({ value }) => value));
    const added = entriesIn(later).flatMap((entry) => (known.has(entry.value) ? [] : meantValue(task, entry)));
    return [{ title, edits: [...editor.append(earlier, added), ...editor.remove(later)] }];
  }
  if (key === "subtasks") {
    const follows = item.fields.indexOf(later) === item.fields.indexOf(earlier) + 1;
    return follows ? [{ title, edits: editor.remove(later) }] : [];
  }
  const loser = winningField(item, key) === earlier ? later : earlier;
  // The task's own line has to stay, so it takes over the value.
  const value = later.pieces.map((piece) => piece.value).join(" ");
  const edits =
    loser.place === "head" ? [editor.setValue(loser, value.trim()), ...editor.remove(later)] : editor.remove(loser);
  return [{ title: `Keep only the ${quote(key)} that counts`, edits }];
}
