import { readJson, valueOfNode } from "../../base/json";
import { at, type Token } from "../../base/text/span";
import { quote, series } from "../../base/text/words";
import { enforce } from "../limits";
import type { Format } from "./format";
import { pathsInValues } from "../paths/mentionedPaths";
import { type ReaderFinding, type SourceTask, sourceTask, type TaskState } from "./model";
import { type TaskList, taskList } from "./taskList";
import { invalidValue, repeatedKeys, unreadDependencyKeys } from "./recordFindings";
import { referencesIn } from "./recordList";
import { setJsonStatus } from "./ticking";
import { fieldOf, idOf, isEmpty, parseJson, tokenOf, unreadKeys, type Value } from "./tree";
import { parentOf, type PlanWorkspace, withoutRefusals } from "./workspace";

const TEXTS = ["description", "details"];
const READ = ["id", "title", "status", "priority", "dependencies", "subtasks", "parentTaskId", "parentId", ...TEXTS];
const PRIORITIES = ["critical", "high", "medium", "low"];
const STATES = new Map<string, TaskState>([
  ["pending", "open"],
  ["in-progress", "under-way"],
  ["review", "under-way"],
  ["deferred", "held"],
  ["blocked", "held"],
  ["done", "done"],
  ["completed", "done"],
  ["cancelled", "done"],
]);

/** `.taskmaster/tasks/tasks.json`: one list, or one for each tag. */
export const taskMaster: Format = {
  kind: "task-master",
  label: "Task Master",
  globs: ["**/.taskmaster/tasks/*.json"],
  example: 'an array "tasks" in .taskmaster/tasks/tasks.json',
  traits: { namesItsLists: true },
  markDone: setJsonStatus("done"),

  suspects(text, path) {
    if (/(^|\/)\.taskmaster\/tasks\/[^/]*\.json$/i.test(path)) return true;
    // Only a file of this name may start with something else, such as a comment.
    const mayBeJson = /\.jsonc?$/i.test(path) || (!/\.(mdx?|markdown)$/i.test(path) && /^\s*\{\s*"/.test(text));
    return (
      mayBeJson && [/"tasks"\s*:\s*\[/, /"title"\s*:/, /"(dependencies|status)"\s*:/].every((sign) => sign.test(text))
    );
  },

  read(text, path, workspace) {
    const root = parseJson(text, { start: 0, end: text.length }, ["tasks", "subtasks"]);
    if (fieldOf(root, "tasks")?.items) return [toList(undefined, root)];
    const tags = [...(root.fields ?? [])].filter(([, tag]) => fieldOf(tag, "tasks"));
    enforce("lists", tags.length, at(0));
    const current = tags.length > 1 ? currentTag(path, workspace) : undefined;
    return tags.map(([name, tag], index) => {
      const list = toList(name, tag);
      const findings = [...(index === 0 ? repeatedKeys(root) : []), ...(list.findings ?? [])];
      return { ...list, findings, isDefault: name === current };
    });
  },
};

function currentTag(path: string, workspace: PlanWorkspace): string {
  const folder = parentOf(parentOf(path));
  const { root } = readJson(withoutRefusals(workspace).read(folder ? `${folder}/state.json` : "../state.json") ?? "");
  const state = (root && valueOfNode(root)) as { currentTag?: unknown } | null | undefined;
  return typeof state?.currentTag === "string" ? state.currentTag : "master";
}

function toList(name: string | undefined, tag: Value): TaskList {
  const records = recordsUnder(tag, "tasks");
  const everyRecord = (record: Value): Value[] => [record, ...subtasksOf(record).flatMap(everyRecord)];
  const all = records.flatMap(everyRecord);
  return taskList({
    kind: "task-master",
    span: { start: tag.start, end: tag.end },
    anchor: at(tag.start),
    name,
    tasks: records.map((record, index) => toTask(record, ownId(record, index), (reference) => reference)),
    findings: [...repeatedKeys(tag), ...strayEntries(tag, "tasks"), ...all.flatMap(findingsOn)],
    exactIds: true,
    unread: unreadKeys(all, READ),
  });
}

const recordsUnder = (holder: Value, key: string): Value[] => (fieldOf(holder, key)?.items ?? []).filter(isRecord);

const subtasksOf = (record: Value): Value[] => recordsUnder(record, "subtasks");

/** A bare text counts as a task with that title. */
const isRecord = ({ fields, text }: Value): boolean => fields !== undefined || Boolean(text);

function strayEntries(holder: Value, key: string): ReaderFinding[] {
  const value = fieldOf(holder, key);
  return (value?.items?.filter((item) => !isRecord(item)) ?? (value ? [value] : []))
    .filter((stray) => !isEmpty(stray))
    .map((stray) =>
      invalidValue(
        stray,
        `${quote(key)} must be a list of tasks, so this is in no plan. Write it as [{"id": 1, "title": …}].`,
      ),
    );
}

/** In one spelling: "In progress" and "in_progress" are `in-progress`. */
const wordOf = (record: Value, key: string): string | undefined =>
  tokenOf(fieldOf(record, key))
    ?.value.toLowerCase()
    .replace(/[\s_]+/g, "-");

function findingsOn(record: Value): ReaderFinding[] {
  const findings = [...unreadDependencyKeys(record), ...strayEntries(record, "subtasks")];
  const status = wordOf(record, "status") ?? "pending";
  if (!STATES.has(status)) {
    const known = [...STATES.keys()].filter((word) => word !== "completed");
    const message = `${quote(status)} is not a status, so the task is held. Use ${series(known, "or", Infinity)}.`;
    findings.push(invalidValue(fieldOf(record, "status") ?? record, message));
  }
  return findings;
}

const ownId = (record: Value, index: number): Token =>
  idOf(fieldOf(record, "id")) ?? { ...at(record.start), value: String(index + 1) };

function toTask(record: Value, id: Token, resolve: (reference: Token) => Token | undefined): SourceTask {
  const status = wordOf(record, "status") ?? "pending";
  const state = STATES.get(status) ?? "held";
  const priority = PRIORITIES.indexOf(wordOf(record, "priority") ?? "");
  const title = tokenOf(fieldOf(record, "title") ?? record);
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
    dependsOn: referencesIn(fieldOf(record, "dependencies")).flatMap((reference) => resolve(reference) ?? []),
    subtasks,
    state,
    droppedAs: status === "cancelled" ? status : undefined,
    heldBecause: state === "held" ? `Its status is ${quote(status)}.` : undefined,
    priority: priority < 0 ? PRIORITIES.indexOf("medium") : priority,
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
