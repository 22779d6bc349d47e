import { itemText, lineToken, suppressionsOf, titleAndDetails } from "../checklist";
import { headingOf, scanLines, textSpan } from "../markdownLines";
import { mentionedPaths } from "../mentionedPaths";
import { type Format, type SourceTask, sourceTask, taskList } from "../model";
import { runInOrder } from "../stages";
import { type Item, readHeadings, readItems } from "./items";
import { type Leaf, readWaves, stagesOf } from "./waves";

const TASKS_FILE = /(^|\/)\.kiro\/specs\/.+\/tasks\.md$/i;
const NUMBERED_BOX = /\]\\?\*? {1,4}[*~]{0,2}\d{1,6}\./;
const SIGNS = /[_*]Requirements?: ?\d|"waves" ?:/;
const REQUIREMENTS = /^\W*_?(requirements?|validates)\b/i;

/** Kiro's `.kiro/specs/<feature>/tasks.md`. */
export const kiro: Format = {
  suspects: (text, path) => TASKS_FILE.test(path) || (NUMBERED_BOX.test(text) && SIGNS.test(text)),

  read(text, path) {
    const lines = scanLines(text);
    const boxed = readItems(lines);
    const items = boxed.length > 0 ? boxed : readHeadings(lines);
    const [first] = items;
    const waves = first && readWaves(text, lines);
    const citesRequirements = ({ line, body }: Item): boolean => [line, ...body].some((each) => SIGNS.test(each.text));
    if (!first || !(TASKS_FILE.test(path) || waves || items.some(citesRequirements))) return [];

    const groups = new Set(items.map(({ parent }) => parent));
    const leaves = items.filter((item) => !groups.has(item)).map(toLeaf);
    const stages = stagesOf(leaves, waves ?? []);
    for (const stage of stages)
      if (stage.length > 1) for (const task of stage.flat()) Object.assign(task, { parallel: true });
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
        unread: items.some((item) => groups.has(item) && item.body.length > 0) ? ["the details of groups"] : [],
      }),
    ];
  },
};

function toLeaf(item: Item): Leaf {
  const { line, body, id, text, parent, done, underWay, optional, markedParallel = false } = item;
  const [title, description] = titleAndDetails(text, line, body);
  const details = body.filter((each) => !each.fence).map((each) => itemText(each) ?? lineToken(each));
  const task: SourceTask = sourceTask({
    span: { start: line.textStart, end: (body.at(-1) ?? line).end },
    head: text.value ? { start: text.start, end: text.end } : id,
    id,
    title: optional ? `${title} (optional)` : title,
    description,
    workstream: parent?.text.value,
    scope: mentionedPaths([text, ...details.filter(({ value }) => !REQUIREMENTS.test(value))]),
    scopeIsInferred: true,
    done,
    underWay,
  });
  const ids: string[] = [];
  for (let each: Item | undefined = item; each; each = each.parent) ids.push(each.id.value);
  return { task, ids, markedParallel };
}
