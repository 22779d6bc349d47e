import { groupBy, nth } from "../collections";
import { meantValue } from "../plan/scope";
import type { Task } from "../plan/task";
import type { SelectEditor } from "../sources/select/editor";
import { isListKey } from "../sources/select/keys";
import type { Field, Item } from "../sources/select/syntax";
import { winningField } from "../sources/select/tasks";
import { quote } from "../text/words";
import { type Fix, taskRule } from "./rule";

export const duplicateKey = taskRule("duplicate_key", "warning", (task, { item, syntax: { editor } }) => {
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
      fixes: () => merge(task, item, nth(fields, isListKey(key) ? 0 : index), field, editor),
      fixesSafely,
    }));
  });
});

function merge(task: Task, item: Item, earlier: Field, later: Field, editor: SelectEditor): Fix[] {
  const { key } = later;
  if (isListKey(key)) {
    const entriesOf = (field: Field) => field.values.flatMap((value) => value.entries);
    const known = new Set(entriesOf(earlier).map(({ value }) => value));
    const added = entriesOf(later).filter(({ value }) => !known.has(value));
    const edits = [
      ...editor.append(
        earlier,
        added.map((entry) => meantValue(task, entry)),
      ),
      editor.removeField(later),
    ];
    return [{ title: `Merge into the first ${quote(key)}`, edits }];
  }
  if (key === "subtasks") {
    const follows = item.fields.indexOf(later) === item.fields.indexOf(earlier) + 1;
    return follows ? [{ title: 'Merge into the first "subtasks"', edits: [editor.removeField(later)] }] : [];
  }
  const loser = winningField(item, key) === earlier ? later : earlier;
  const edits = loser.place === "head" ? editor.moveValue(later, loser) : [editor.removeField(loser)];
  return [{ title: `Keep only the ${quote(key)} that counts`, edits }];
}
