import { nth } from "../../../base/collections";
import { at, type Span, type Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { suppressionsOf, titleAndDetails, withoutOpenFences } from "../checklist";
import { headingOf, scanLines, textSpan } from "../markdownLines";
import { lockedPaths, mentionedPaths } from "../../paths/mentionedPaths";
import type { Format } from "../format";
import { type ParallelMark, type SourceTask, sourceTask } from "../model";
import { taskList } from "../taskList";
import { runInOrder, type Stage } from "../stages";
import { unreadCheckboxes } from "../unreadCheckboxes";
import { readDependencies } from "./dependencies";
import { type Item, lineageOf, proseOf, readHeadings, readItems } from "./items";
import { type Leaf, readWaves, stagesOf } from "./waves";

const TASKS_FILE = /(^|\/)\.kiro\/specs\/.+\/tasks\.md$/i;
const NUMBERED_BOX = /\]\\?\*? {1,4}[*~]{0,2}\d{1,6}\./;
const SIGNS = /[_*]Requirements?: ?\d|"waves" ?:/;
const REQUIREMENTS = /^\W*_?(requirements?|validates)\b/i;

/** Kiro's `.kiro/specs/<feature>/tasks.md`. */
export const kiro: Format = {
  kind: "kiro",
  label: "Kiro",
  globs: ["**/.kiro/specs/*/**/tasks.md"],
  example: 'checkboxes such as "- [ ] 1.1 …" in .kiro/specs/<feature>/tasks.md',
  traits: { readsDisableComments: true, nestsBoxes: true },

  suspects: (text, path) => TASKS_FILE.test(path) || (NUMBERED_BOX.test(text) && SIGNS.test(text)),

  read(text, path) {
    const scanned = scanLines(text);
    const lines = withoutOpenFences(scanned);
    const boxed = readItems(lines);
    const items = boxed.length > 0 ? boxed : readHeadings(lines);
    const [first] = items;
    const waves = first && readWaves(text, scanned);
    const citesRequirements = ({ line, body }: Item): boolean => [line, ...body].some((each) => SIGNS.test(each.text));
    if (!first || !(TASKS_FILE.test(path) || waves || items.some(citesRequirements))) return [];

    const groups = new Set(items.map(({ parent }) => parent));
    const leafItems = items.filter((item) => !groups.has(item));
    const { dependsOn, findings } = readDependencies(leafItems);
    const leaves = leafItems.map((item, index) => toLeaf(item, nth(dependsOn, index)));
    const stages = stagesOf(leaves, waves ?? []);
    markParallel(stages, new Map(leaves.map(({ task }, index) => [task, nth(leafItems, index)])), waves !== undefined);
    runInOrder(stages);
    const tasks = leaves.map(({ task }) => task);
    const span = { start: 0, end: text.length };
    return [
      taskList({
        kind: "kiro",
        span,
        anchor: textSpan(lines.find((line) => headingOf(line) !== undefined) ?? first.line),
        tasks,
        suppressions: suppressionsOf(lines, tasks, span),
        findings: [
          ...findings,
          ...unreadCheckboxes(
            lines,
            items.map((item) => extentOf(item, groups.has(item))),
            "1.1",
          ),
        ],
        unread: items.some((item) => groups.has(item) && item.body.length > 0) ? ["the details of groups"] : [],
      }),
    ];
  },
};

/** A group's details are in no task, so only its own line counts as read. */
const extentOf = ({ line, body }: Item, isGroup = false): Span => ({
  start: line.textStart,
  end: (isGroup ? line : (body.at(-1) ?? line)).end,
});

const editingText = (item: Item): Token[] => proseOf(item).filter(({ value }) => !REQUIREMENTS.test(value));

function toLeaf(item: Item, dependsOn: readonly Token[]): Leaf {
  const { line, body, id, text, parent, done, underWay, optional, markedParallel = false } = item;
  const [title, description] = titleAndDetails(text, line, body);
  const task = sourceTask({
    span: extentOf(item),
    head: text.value ? { start: text.start, end: text.end } : (id ?? textSpan(line)),
    id,
    title: optional ? `${title} (optional)` : title,
    description,
    workstream: parent?.text.value,
    scope: mentionedPaths(editingText(item)),
    scopeIsInferred: true,
    dependsOn,
    state: done ? "done" : underWay ? "under-way" : "open",
  });
  return { task, ids: lineageOf(item).map((each) => each.id?.value ?? ""), markedParallel };
}

/** Tasks that the file lets run side by side are trusted, unless their paths collide. */
function markParallel(stages: readonly Stage[], items: ReadonlyMap<SourceTask, Item>, hasWaves: boolean): void {
  for (const [group, lanes] of stages.entries()) {
    for (const task of lanes.length > 1 ? lanes.flat() : []) {
      const item = items.get(task);
      const scope = lockedPaths(item ? editingText(item) : []);
      const parallelMark: ParallelMark = {
        span: at(task.head.start),
        wording: hasWaves ? "in one wave" : "marked (P)",
        group,
        label: task.id?.value ?? quote(task.title),
        mentions: new Set(),
      };
      Object.assign(task, { parallel: true, scope, parallelMark });
    }
  }
}
