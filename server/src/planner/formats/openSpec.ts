import { nth, unique } from "../../base/collections";
import { insert } from "../../base/text/edit";
import { spanOf, type Token, touches } from "../../base/text/span";
import { enforce } from "../limits";
import {
  after,
  type Checkbox,
  checkboxOn,
  hasOtherText,
  itemText,
  lineToken,
  suppressionsOf,
  textOfLines,
  tickEveryBox,
  titleAndDetails,
  withoutOpenFences,
} from "./checklist";
import { type DependencyClause, dependencyClauses, dependencyPhrases, unreadDependency } from "./dependencyWords";
import type { Format } from "./format";
import { headingOf, isRule, type Line, scanLines, textSpan } from "./markdownLines";
import { mentionedPaths } from "../paths/mentionedPaths";
import { type ReaderFinding, type SourceTask, sourceTask } from "./model";
import { taskList } from "./taskList";
import { NumberedEditor } from "./numberedEditor";
import { NUMBER, type Numbered, Numbering, type ReferenceRun } from "./numbering";
import { runInOrder } from "./stages";

const TASKS_FILE = /(^|\/)openspec\/changes\/(archive\/)?.+\/tasks\.md$/i;
/** A number with no dot in or after it, as in "3 tests pass", is no id. */
const ID = new RegExp(String.raw`^(\*\*|~~)?(?:Task )?(?=\w+[.):])(${NUMBER})[.:)]?(?:\*\*)?(?:\s+|$)`, "d");

/** A checkbox with the lines under it. */
interface Item extends Numbered {
  readonly line: Line;
  readonly box: Checkbox;
  readonly text: Token;
  readonly body: Line[];
  /** The checkboxes above it that hold numbered ones, and so are no work themselves. */
  readonly groups: readonly Item[];
  readonly section: Line | undefined;
}

/** OpenSpec's `openspec/changes/<change>/tasks.md`. */
export const openSpec: Format = {
  kind: "openspec",
  label: "OpenSpec",
  globs: ["**/openspec/changes/*/**/tasks.md"],
  example: 'checkboxes such as "- [ ] 1.1 …" in openspec/changes/<change>/tasks.md',
  traits: { readsDisableComments: true, nestsBoxes: true, isOneChain: true },

  // A file with spec-kit's ids is spec-kit's, wherever it lies.
  suspects: (text, path) => TASKS_FILE.test(path) && !/\] {1,4}\*{0,2}T\d{3}\b/.test(text),

  markDone: ({ text }, span) => tickEveryBox(text, span),

  read(text, path) {
    const lines = withoutOpenFences(scanLines(text));
    const items = readItems(lines);
    if (items.length === 0) return [];
    const numbering = new Numbering(items);
    const tasks: SourceTask[] = [];
    const clauses = new Map<SourceTask, DependencyClause[]>();
    const findings: ReaderFinding[] = [];
    for (const item of items) {
      const { written, named } = referencesOf(item, numbering);
      const task = {
        ...statedTask(item, text),
        id: numbering.idOf(item),
        dependsOn: written.flatMap(({ runs }) => runs.flatMap(({ tokens }) => tokens)),
        consumes: unique(named.flatMap(({ value }) => tasks[numbering.positionOf(value) ?? -1] ?? [])),
      };
      tasks.push(task);
      clauses.set(task, written);
      if (task.state !== "done") findings.push(...unreadPhrases(item, task));
    }
    runInOrder(tasks.map((task) => [[task]]));
    const span = { start: 0, end: text.length };
    const groupLines = new Set(items.flatMap(({ groups }) => groups.flatMap(({ line, body }) => [line, ...body])));
    const otherLines = lines.filter((line) => !groupLines.has(line));
    const taskLines = new Set(items.flatMap(({ line, body }) => [line, ...body]));
    for (const line of otherLines) if (!taskLines.has(line)) findings.push(...missingBox(line));
    return [
      taskList({
        kind: "openspec",
        span,
        anchor: textSpan(lines.find((line) => headingOf(line) !== undefined) ?? nth(items, 0).line),
        tasks,
        exactIds: true,
        orderIsAssumed: true,
        isArchived: TASKS_FILE.exec(path)?.[2] !== undefined,
        findings,
        suppressions: suppressionsOf(lines, tasks, span),
        unread: hasOtherText(otherLines, tasks) ? ["the text outside the tasks"] : [],
        editor: new NumberedEditor(text, tasks, {
          clausesOf: (task) => clauses.get(task) ?? [],
          spell: (id) => id,
          firstDependency: ({ head }, reference) => insert(head.end, ` (depends on ${reference})`),
        }),
      }),
    ];
  },
};

/** Every checkbox is a task, a group of numbered ones, or a step of the task above it. */
function readItems(lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  const groups = new Set<Item>();
  const open: Item[] = [];
  let section: Line | undefined;
  lines.forEach((line, index) => {
    const box = checkboxOn(line);
    const isHeading = headingOf(line) !== undefined;
    if (isHeading) section = line;
    // Markdown lets a wrapped line start at the margin.
    const wraps = !box && !isHeading && !isRule(line) && !itemText(line) && Boolean(lines[index - 1]?.text);
    // One stray space does not nest a checkbox under another.
    const indent = (line.quotes[0] ?? line.indent) - Number(box !== undefined);
    while (line.text && !wraps && indent <= (open.at(-1)?.line.indent ?? -Infinity)) open.pop();
    const match = box && ID.exec(box.rest.value);
    const holder = open.at(-1);
    if (!box || (holder && !match?.[2]?.includes("."))) return void holder?.body.push(line);

    const [start = 0, end = 0] = match?.indices?.[2] ?? [];
    const item: Item = {
      line,
      box,
      id: match ? { value: nth(match, 2), start: box.rest.start + start, end: box.rest.start + end } : undefined,
      text: after(box.rest, match?.[0].length ?? 0),
      body: [],
      groups: [...open],
      groupIds: open.flatMap(({ id }) => id?.value ?? []),
      section,
    };
    if (holder) groups.add(holder);
    enforce("nesting", open.push(item), textSpan(line));
    enforce("tasks", items.push(item), textSpan(line));
  });
  return items.filter((item) => !groups.has(item));
}

const proseOf = ({ text, body }: Item): Token[] => [
  text,
  ...body
    .filter((line) => line.text && !line.fence)
    .map((line) => checkboxOn(line)?.rest ?? itemText(line) ?? lineToken(line)),
];

function statedTask(item: Item, document: string): SourceTask {
  const { line, box, text, groups, section } = item;
  const body = item.body.slice(0, item.body.findLastIndex((each) => each.text) + 1);
  const [title, details] = titleAndDetails(text, line, body);
  const context = groups.map((group) =>
    `Part of: ${group.box.rest.value}\n${textOfLines(group.body, document)}`.trim(),
  );
  // OpenSpec counts every box, so an open step keeps its task open.
  const isDone = box.done && body.every((each) => checkboxOn(each)?.done !== false);
  return sourceTask({
    span: { start: line.textStart, end: (body.at(-1) ?? line).end },
    head: spanOf(text.value ? text : (item.id ?? textSpan(line))),
    title: title.split("**").length % 2 === 0 ? title.replace("**", "") : title,
    description: [...context, ...(details ? [details] : [])].join("\n\n") || undefined,
    workstream: section && headingOf(section),
    scope: [item, ...groups].flatMap((each) => mentionedPaths(proseOf(each))),
    scopeIsInferred: true,
    state: isDone ? "done" : box.underWay ? "under-way" : "open",
  });
}

/** The ids after "depends on", and all others in a task's text. */
function referencesOf(item: Item, numbering: Numbering<Item>): { written: DependencyClause[]; named: Token[] } {
  const lines = [...item.groups, item].flatMap(proseOf);
  // A number without a dot is that of a heading, and no task's.
  const isOfTasks = ({ isNamed, tokens }: ReferenceRun): boolean => isNamed || tokens[0]?.value.includes(".") === true;
  return {
    written: lines.flatMap((line) => dependencyClauses(line, item, numbering, (_, run) => isOfTasks(run))),
    named: lines.flatMap((line) => numbering.runsIn(line, item).filter(isOfTasks)).flatMap(({ tokens }) => tokens),
  };
}

/** A bullet such as "- 1.3 Add the view", which OpenSpec itself does not count either. */
function missingBox(line: Line): ReaderFinding[] {
  const text = itemText(line);
  const id = text && ID.exec(text.value)?.[2];
  if (!text || !id?.includes(".")) return [];
  return [
    {
      code: "unread_item",
      severity: "info",
      span: textSpan(line),
      message: `This item has no checkbox, so the plan has no task ${id}. If it is one, start it with "[ ]".`,
      subjects: [],
      fixes: () => [{ title: "Add a checkbox", edits: [insert(text.start, "[ ] ")] }],
    },
  ];
}

/** Words such as "(depends on the schema)", which name no task. */
const unreadPhrases = (item: Item, task: SourceTask): ReaderFinding[] =>
  proseOf(item)
    .flatMap(dependencyPhrases)
    .filter((phrase) => phrase.standsAlone && !phrase.isLoose && !task.dependsOn.some((id) => touches(id, phrase)))
    .map((phrase) => ({ ...unreadDependency(phrase, "(depends on 1.2)"), task }));
