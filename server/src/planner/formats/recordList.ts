// Plans that are one flat list of JSON or YAML records, which take turns unless they state their dependencies.
import { type Edit, replace } from "../../base/text/edit";
import { at, type Span, type Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { enforce } from "../limits";
import { type ListEditor, type ReaderFinding, type SourceTask, sourceTask } from "./model";
import { type TaskList, taskList } from "./taskList";
import { invalidValue, unreadDependencyKeys } from "./recordFindings";
import { runInOrder } from "./stages";
import { markStatedOrder } from "./statedOrder";
import { fieldOf, idOf, isEmpty, itemsOf, unreadKeys, type Value } from "./tree";
import { WrittenList } from "./writtenList";

export interface RecordFormat {
  readonly kind: string;
  /** The key of the list of records. */
  readonly listKey: string;
  readonly dependencyKey: string;
  /** The other keys of a record that `read` takes. */
  readonly keys: readonly string[];
  /** One record, for a message. */
  readonly sample: string;
  read(record: Value, report: (finding: ReaderFinding) => void): Partial<SourceTask> & { readonly name?: Token };
  /** An id as a value of the language. */
  readonly write: (id: string) => string;
  /** Gives a record that lacks it the field for its dependencies. */
  addField(text: string, record: Value, ids: readonly string[]): Edit;
}

/** A bare text counts as a task with that title. */
const isRecord = ({ fields, text }: Value): boolean => fields !== undefined || Boolean(text);

/** The tasks take their turns by `priority`, and then as the file lists them. */
export function recordList(format: RecordFormat, text: string, list: Value, anchor: Span): TaskList {
  const { kind, listKey, dependencyKey, keys, sample } = format;
  const strays = (list.items?.filter((item) => !isRecord(item)) ?? [list]).filter((item) => !isEmpty(item));
  const findings = strays.map((stray) =>
    invalidValue(stray, `${quote(listKey)} must be a list of tasks, so this is in no plan. Write each as ${sample}.`),
  );
  const records = new Map<SourceTask, Value>();
  for (const record of list.items?.filter(isRecord) ?? []) {
    enforce("tasks", records.size + 1, record);
    const { name, ...stated } = format.read(record, (finding) => findings.push(finding));
    const id = idOf(fieldOf(record, "id"));
    const task = sourceTask({
      span: { start: record.start, end: record.start + text.slice(record.start, record.end).trimEnd().length },
      head: name ?? id ?? at(record.start),
      title: name?.value ?? "",
      id,
      dependsOn: referencesIn(fieldOf(record, dependencyKey)),
      ...stated,
    });
    records.set(task, record);
    findings.push(...unreadDependencyKeys(record, dependencyKey));
  }

  const tasks = [...records.keys()];
  const inTurn = tasks.toSorted((a, b) => (a.priority ?? Number.MAX_VALUE) - (b.priority ?? Number.MAX_VALUE));
  runInOrder(inTurn.map((task) => [[task]]));
  // Tools write an empty list by habit, so only a real dependency shows that the author thought about them.
  if (tasks.some(({ dependsOn }) => dependsOn.length > 0))
    markStatedOrder(inTurn, (task) => fieldOf(records.get(task), dependencyKey) !== undefined);
  return taskList({
    kind,
    span: { start: 0, end: text.length },
    anchor,
    tasks,
    findings,
    exactIds: true,
    orderIsAssumed: true,
    unread: unreadKeys([...records.values()], ["id", dependencyKey, ...keys]),
    editor: recordEditor(format, text, records),
  });
}

/** No task has the id that stands in for an entry that is none, so the task is kept out of the plan. */
export const referencesIn = (list: Value | undefined): Token[] =>
  itemsOf(list).map(
    (entry) => idOf(fieldOf(entry, "id") ?? entry) ?? { start: entry.start, end: entry.end, value: "(not an id)" },
  );

function recordEditor(format: RecordFormat, text: string, records: ReadonlyMap<SourceTask, Value>): ListEditor {
  /** Ids are compared in lower case, but their tools want them as their tasks write them. */
  const spelt = (id: string): string => {
    const holder = [...records].find(([task]) => task.id?.value === id)?.[1];
    return fieldOf(holder, "id")?.text?.trim() ?? id;
  };
  const isQuoted = ({ start }: Span): boolean => /["']/.test(text.charAt(start - 1));
  const listOf = (task: SourceTask): WrittenList | undefined => {
    const value = fieldOf(records.get(task), format.dependencyKey);
    if (!value) return undefined;
    const valueStart = text.lastIndexOf(":", value.start - 1) + 1;
    const field = { start: valueStart, valueStart, end: value.end + Number(isQuoted(value)) };
    return new WrittenList(text, field, task.dependsOn, format.write);
  };
  /** Entries that are records themselves are read, but not edited. */
  const isPlain = (task: SourceTask): boolean =>
    itemsOf(fieldOf(records.get(task), format.dependencyKey)).every((entry) => entry.text !== undefined);

  const addDependencies = (task: SourceTask, ids: readonly string[]): Edit[] => {
    const record = records.get(task);
    if (!record?.fields?.size || !isPlain(task)) return [];
    return listOf(task)?.add(ids.map(spelt)) ?? [format.addField(text, record, ids.map(spelt))];
  };
  return {
    addingStatesOrder: true,
    addDependencies,
    addDependency: (task, id) => addDependencies(task, [id]),
    removeDependencies: (task, references) =>
      (isPlain(task) ? listOf(task)?.remove(references.map(({ start }) => start)) : undefined) ?? [],
    rewriteId: (_task, token, id) => [replace(token, isQuoted(token) ? spelt(id) : format.write(spelt(id)))],
  };
}
