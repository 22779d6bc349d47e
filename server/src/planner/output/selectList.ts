import { analyze, requirePlan } from "../analysis";
import { unique } from "../../base/collections";
import { hasScope } from "../schedule/scope";
import { type Plan, planList } from "../schedule/plan";
import { followedTasks, type Reference, type Task } from "../schedule/task";
import { Refusal } from "../../base/refusal";
import { readLists } from "../formats";
import { directiveLine } from "../formats/select/directives";
import { labelOf } from "../formats/select/keys";
import { plural, series } from "../../base/text/words";

export interface Imported {
  /** A markdown document with one `$select` list. */
  readonly text: string;
  /** One sentence for each kind of thing that the list could not carry over. */
  readonly notes: readonly string[];
}

/** List `number` of another tool's file as a `$select` list with the same tasks and edges. It throws a `Refusal`. */
export function importList(text: string, path?: string, number = 1): Imported {
  const { list } = requirePlan(analyze(text, { path }), number);
  if (list.kind === "list") throw new Refusal("This is a $select list already.");
  if (list.kind === "plan") throw new Refusal("A plan-N.md file is context, and has no tasks to import.");
  if (list.tasks.length === 0) throw new Refusal("There are no tasks to import.");
  // Read afresh: what triage adds to a plan is about today, and does not belong in the list.
  const plan = planList(readLists(text, path)[number - 1] ?? list);
  const lines = [
    "Use $select:",
    ...(plan.tasks.some(({ done }) => done) ? ["skip_done: true"] : []),
    "",
    ...itemsOf(
      plan.tasks.filter(({ parent }) => !parent),
      "",
    ),
  ];
  return { text: `${lines.join("\n")}\n`, notes: notesOn(plan) };
}

const itemsOf = (tasks: readonly Task[], margin: string): string[] => tasks.flatMap((task) => itemOf(task, margin));

function itemOf(task: Task, margin: string): string[] {
  const { source } = task;
  const idsOf = (references: readonly Reference[]): string[] => references.flatMap(targetsOf);
  const values = (tokens: readonly { value: string }[]): string[] => tokens.map(({ value }) => value);
  const fields = {
    id: name(task.id),
    description: prose(source.description),
    workstream: prose(source.workstream),
    agent: task.subtasks.length > 0 ? "orchestrator" : "",
    scope: bracketed(source.scope.length > 0 ? unique(task.scope.entries.map(({ path }) => path)) : [], code),
    location: bracketed(values(source.location), code),
    validation: bracketed(values(source.validation), code),
    depends_on: bracketed(unique([...idsOf(task.dependsOn), ...followedTasks(task).map(({ id }) => id)]), name),
    related_to: bracketed(unique(idsOf(task.relatedTo)), name),
  };
  return [
    `${margin}- [${task.done ? "x" : " "}] ${headOf(task.title)}`,
    ...Object.entries(fields).flatMap(([key, value]) => (value ? `${margin}  - ${key}: ${value}` : [])),
    ...(task.subtasks.length > 0 ? [`${margin}  - subtasks:`, ...itemsOf(task.subtasks, `${margin}    `)] : []),
  ];
}

/** An unknown id stays unknown: in a list a bare number would find the task whose id ends in it. */
function targetsOf({ token, targets }: Reference): string[] {
  if (targets.length > 0) return targets.map(({ id }) => id);
  return [/^\d+$/.test(token.value) ? `missing-${token.value}` : token.value];
}

/** A comment would hide its text from the reader. */
const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim().replaceAll("<!--", "<! --");

/** A curly quote would end straight ones and has no escape, so it takes backticks where it can. */
const quoted = (text: string): string =>
  /[“”„]/.test(text) && !text.includes("``")
    ? code(text)
    : `"${text.replace(/[“”„]/g, '"').replace(/["\\]/g, "\\$&")}"`;

function prose(text = ""): string {
  const line = oneLine(text);
  return /^["'`“”‘’„|>]|\\/.test(line) ? quoted(line) : line;
}

function headOf(title: string): string {
  const value = oneLine(title);
  const token = { value, start: 0, end: value.length };
  const readsAsMetadata = labelOf(token)?.key !== undefined || directiveLine(token, true) !== undefined;
  return readsAsMetadata || value.includes("\\") ? `title: ${quoted(value)}` : value;
}

const code = (text: string): string => (text.includes("`") ? `\`\` ${oneLine(text)} \`\`` : `\`${oneLine(text)}\``);

const name = (id: string): string => (/^(?!none$)[\p{L}\p{N}]+([._-][\p{L}\p{N}]+)*$/u.test(id) ? id : code(id));

const bracketed = (values: readonly string[], write: (value: string) => string): string =>
  values.length > 0 ? `[${values.map(write).join(", ")}]` : "";

function notesOn({ tasks, list }: Plan): string[] {
  const open = tasks.filter(({ done }) => !done);
  const about = (some: readonly Task[], note: string): string[] =>
    some.length > 0 ? [`${note}: ${series(some.map(({ id }) => id))}.`] : [];
  const unscoped = open.filter((task) => !hasScope(task) && task.subtasks.length === 0);
  const trusted = unscoped.filter(({ source }) => source.parallel);
  const hasPriorities = unique(open.map(({ source }) => source.priority)).length > 1;
  const multiline = tasks.filter(({ source }) => source.description?.includes("\n"));
  return [
    ...about(trusted, "The file calls these tasks parallel, but in a list they run alone until they have a scope"),
    ...about(
      unscoped.filter(({ source }) => !source.parallel),
      "These tasks name no path, so they need a scope",
    ),
    ...about(
      open.filter(({ state }) => state === "under-way"),
      "A list cannot say that a task is under way, so these are open",
    ),
    ...about(
      tasks.filter(({ id, claimedId }) => id !== claimedId),
      "Duplicate ids were made unique",
    ),
    ...(hasPriorities ? ["Priorities are left out, so tasks that compete for a wave may swap."] : []),
    ...(multiline.length > 0 ? [`Line breaks became spaces in ${plural(multiline.length, "description")}.`] : []),
    ...(list.unread?.length ? [`Left out: ${series(list.unread, "and", 20)}.`] : []),
  ];
}
