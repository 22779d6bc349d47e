import { at, type Token } from "../../base/text/span";
import { pathsInValues } from "./mentionedPaths";
import type { Format } from "./format";
import { type SourceTask, sourceTask, type TaskList, taskList } from "./model";
import { setJsonStatus } from "./ticking";
import { fieldOf, idOf, itemsOf, parseJson, tokenOf, unreadKeys, type Value } from "./tree";

const TEXTS = ["description", "details"];
const READ = ["id", "title", "status", "priority", "dependencies", "subtasks", "parentTaskId", "parentId", ...TEXTS];
const PRIORITIES = ["critical", "high", "medium", "low"];

/** `.taskmaster/tasks/tasks.json`: one list, or one for each tag. */
export const taskMaster: Format = {
  kind: "task-master",
  label: "Task Master",
  globs: ["**/.taskmaster/tasks/*.json"],
  example: 'an array "tasks" in .taskmaster/tasks/tasks.json',
  traits: { namesItsLists: true },
  markDone: setJsonStatus("done"),

  suspects: (text, path) =>
    /(^|\/)\.taskmaster\/tasks\/[^/]*\.json$/i.test(path) ||
    (!/\.(mdx?|markdown)$/i.test(path) &&
      [/^\s*\{\s*"/, /"tasks"\s*:\s*\[/, /"title"\s*:/, /"(dependencies|status)"\s*:/].every((sign) =>
        sign.test(text),
      )),

  read(text) {
    const root = parseJson(text, { start: 0, end: text.length });
    const tags = fieldOf(root, "tasks")?.items ? [[undefined, root] as const] : [...(root.fields ?? [])];
    return tags.flatMap(([name, tag]) => {
      const records = fieldOf(tag, "tasks")?.items;
      return records ? toList(name, tag, records) : [];
    });
  },
};

function toList(name: string | undefined, { start, end }: Value, records: readonly Value[]): TaskList {
  return taskList({
    kind: "task-master",
    span: { start, end },
    anchor: at(start),
    name,
    tasks: records.map((record, index) => toTask(record, ownId(record, index), (reference) => reference)),
    exactIds: true,
    unread: unreadKeys([...records, ...records.flatMap(subtasksOf)], READ),
  });
}

const subtasksOf = (record: Value): readonly Value[] => fieldOf(record, "subtasks")?.items ?? [];

const ownId = (record: Value, index: number): Token =>
  idOf(fieldOf(record, "id")) ?? { ...at(record.start), value: String(index + 1) };

function toTask(record: Value, id: Token, resolve: (reference: Token) => Token | undefined): SourceTask {
  const word = (key: string): string => tokenOf(fieldOf(record, key))?.value.toLowerCase() ?? "";
  const title = tokenOf(fieldOf(record, "title"));
  const texts = TEXTS.flatMap((key) => tokenOf(fieldOf(record, key)) ?? []);
  const subtasks = toSubtasks(subtasksOf(record), id.value);
  return sourceTask({
    span: { start: record.start, end: record.end },
    head: title ?? id,
    id,
    title: title?.value ?? "",
    description: texts.map(({ value }) => value).join("\n\n") || undefined,
    agent: subtasks.length > 0 ? { ...id, value: "orchestrator" } : undefined,
    scope: pathsInValues([title, ...texts]),
    scopeIsInferred: true,
    dependsOn: itemsOf(fieldOf(record, "dependencies"))
      .flatMap((entry) => idOf(entry) ?? [])
      .flatMap((reference) => resolve(reference) ?? []),
    subtasks,
    done: ["done", "completed", "cancelled"].includes(word("status")),
    underWay: /^in[-_ ]progress$/.test(word("status")),
    priority: PRIORITIES.indexOf(PRIORITIES.includes(word("priority")) ? word("priority") : "medium"),
  });
}

function toSubtasks(records: readonly Value[], parent: string): SourceTask[] {
  const qualified = (id: Token): Token =>
    id.value.startsWith(`${parent}.`) ? id : { ...id, value: `${parent}.${id.value}` };
  const siblings = new Set(records.map((record, index) => qualified(ownId(record, index)).value));
  return records.map((record, index) => {
    const id = qualified(ownId(record, index));
    return toTask(record, id, (reference) => {
      const sibling = qualified(reference);
      if (siblings.has(sibling.value) && sibling.value !== id.value) return sibling;
      // A subtask runs inside its parent, so to name the parent asks for nothing more.
      return reference.value === parent ? undefined : reference;
    });
  });
}
