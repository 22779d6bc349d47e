import { groupBy, nth } from "../../../base/collections";
import { type Edit, insert, replace } from "../../../base/text/edit";
import { lineEnd } from "../../../base/text/lineEnd";
import { spanOf, type Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { checkboxOn, hasOtherText, suppressionsOf, textOfLines, tickEveryBox, withoutOpenFences } from "../checklist";
import { isInWords, readFileList } from "../../paths/fileList";
import type { Format } from "../format";
import { headingOf, isRule, scanLines, textSpan } from "../markdownLines";
import { type ReaderFinding, type SourceTask, sourceTask, taskList } from "../model";
import { NumberedEditor } from "../numberedEditor";
import { Numbering } from "../numbering";
import { runInOrder } from "../stages";
import { unreadCheckboxes } from "../unreadCheckboxes";
import { type DependencyLine, dependencyLines } from "./dependencies";
import { fieldsOf, FILES, MENTIONS_FILES } from "./fields";
import { completedInLedger } from "./ledger";
import { Products } from "./products";
import { linesWithFiles, readSections, type Section } from "./sections";
import { brokenHeadings, strayHeadings, unstatedDependencies } from "./unread";

/** Skills, templates and reports of finished work have the shape of a plan too. */
const LOOKALIKE = /(^|\/)(SKILL|([^/]*[-_.])?template|([^/]*\d-)?SUMMARY|templates\/[^/]*)\.md$/i;
/** Its phases are a design, from which spec-kit makes the `tasks.md` beside it. */
const SPEC_KIT_DESIGN = /(^|\/)specs\/(.+\/)?plan\.md$/;
const PLAN_PATH = /(^|\/)plans?\/[^/]*$|(^|[/_-])plan\.md$/i;

/** What superpowers writes, and any assistant that is asked for a plan: "### Task 2: Title" above a list of files. */
export const headings: Format = {
  kind: "headings",
  label: "task headings",
  globs: ["**/docs/plans/*.md", "**/docs/superpowers/plans/*.md"],
  example: 'headings such as "### Task 1: …", with a "Files:" list under one of them',
  traits: { scopesAreWritten: true, readsDisableComments: true },

  suspects: (text, path) =>
    /^[^\n#]{0,12}#[^\n\d]{1,30}\d/m.test(text) && MENTIONS_FILES.test(text) && !LOOKALIKE.test(path),

  markDone({ text }, span) {
    const ticks = tickEveryBox(text, span);
    return ticks.length > 0 ? ticks : [insert(lineEnd(text, span.start), " (done)")];
  },

  read(text, path, workspace) {
    const lines = withoutOpenFences(scanLines(text));
    const title = lines.find((line) => headingOf(line) !== undefined);
    const isCalledPlan = PLAN_PATH.test(path) || /\bplan\b/i.test(title?.text ?? "");
    const sections = readSections(lines, isCalledPlan && !SPEC_KIT_DESIGN.test(path));
    if (!title || sections.length === 0) return [];

    const { word = "Task" } = nth(sections, 0);
    const numbering = new Numbering(sections, word);
    const products = new Products(numbering);
    const completed = completedInLedger(path, workspace);
    const tasks: SourceTask[] = [];
    const written = new Map<SourceTask, DependencyLine[]>();
    sections.forEach((section, position) => {
      const dependencies = dependencyLines(section, position, numbering);
      const stated = statedTask(section, text, completed);
      const task = {
        ...stated,
        id: numbering.idOf(section),
        dependsOn: dependencies.flatMap(({ runs }) => runs.flatMap(({ tokens }) => tokens)),
        consumes: products.consumedBy(section, position, stated.scope).map((each) => nth(tasks, each)),
      };
      tasks.push(task);
      written.set(task, dependencies);
    });

    const linesOf = (task: SourceTask): DependencyLine[] => written.get(task) ?? [];
    runInOrder(tasks.map((task) => [[task]]));
    markStatedOrder(tasks, linesOf, numbering);
    const open = tasks.filter(({ state }) => state !== "done");
    const taskSpans = tasks.map(({ span }) => span);
    const span = { start: 0, end: text.length };
    return [
      taskList({
        kind: "headings",
        span,
        anchor: textSpan(title),
        tasks,
        exactIds: true,
        orderIsAssumed: true,
        suppressions: suppressionsOf(lines, tasks, span),
        findings: [
          ...open.flatMap((task) =>
            linesOf(task).flatMap(({ unread }) => unread.map((words) => namesNoTask(words, task, word))),
          ),
          ...tasks.flatMap((task, index) =>
            task.state === "done" ? [] : unstatedDependencies(nth(sections, index), task, numbering),
          ),
          ...filesInWords(open),
          ...(open.length > 0 ? strayHeadings(lines, sections, word) : []),
          ...brokenHeadings(lines, sections),
          ...(open.length > 0 ? unreadCheckboxes(lines, taskSpans, `"### ${word} 7:"`) : []),
        ],
        unread: hasOtherText(lines, tasks) ? ["the text outside the tasks"] : [],
        editor: new NumberedEditor(text, tasks, {
          clausesOf: linesOf,
          spell: (id) => `${word} ${id}`,
          firstDependency: (task, reference) => firstDependency(task, linesOf(task), reference, text),
        }),
      }),
    ];
  },
};

function statedTask(section: Section, text: string, completed: ReadonlySet<string>): SourceTask {
  const { line, id, title, groups, phase } = section;
  const body = section.body.slice(0, section.body.findLastIndex((each) => each.text && !isRule(each)) + 1);
  const fields = linesWithFiles(section).flatMap((lines) => fieldsOf(lines, FILES));
  const lists = fields.map(({ rows, label }) => readFileList(rows, label.replace(/files?/i, "")));
  const boxes = body.flatMap((each) => checkboxOn(each) ?? []);
  const isRecorded = [...groups, section].some(
    (each) => each.isMarkedDone || completed.has(each.id.value.toLowerCase()),
  );
  const texts = [...groups.map((group) => group.body), body].map((each) => textOfLines(each, text));
  return sourceTask({
    span: { start: line.textStart, end: (body.at(-1) ?? line).end },
    head: spanOf(title.value ? title : id),
    title: title.value,
    description: texts.filter(Boolean).join("\n\n") || undefined,
    workstream: phase,
    scope: lists.flatMap(({ written }) => written),
    location: lists.flatMap(({ read }) => read),
    state: isRecorded || (boxes.length > 0 && boxes.every(({ done }) => done)) ? "done" : "open",
  });
}

/** Where dependencies are written, they are the order. A task without such a line keeps the order that its text shows. */
function markStatedOrder(
  tasks: readonly SourceTask[],
  linesOf: (task: SourceTask) => readonly DependencyLine[],
  numbering: Numbering<Section>,
): void {
  if (!tasks.some((task) => linesOf(task).some(({ isSure }) => isSure))) return;
  // A dependency on a later task shows that the file's order means nothing, and together they could make a cycle.
  const pointsForward = tasks.some(({ dependsOn }, position) =>
    dependsOn.some(({ value }) => (numbering.positionOf(value) ?? 0) > position),
  );
  for (const task of tasks)
    Object.assign(task, { statesItsOrder: pointsForward || linesOf(task).some(({ field }) => field) });
}

const namesNoTask = (words: Token, task: SourceTask, word: string): ReaderFinding => ({
  code: "unread_dependency",
  severity: "info",
  span: spanOf(words),
  message: `${quote(words.value)} names no task of this plan, so this task waits for all before it. Name one as in "${word} 2", or write "none".`,
  task,
});

/** A list of files is half prose, so words in it get a note where a `scope` would get a warning. They still lock all. */
function filesInWords(tasks: readonly SourceTask[]): ReaderFinding[] {
  const entries = tasks.flatMap((task) => task.scope.filter(isInWords).map((words) => ({ words, task })));
  // Several tasks may have one list of files.
  return [...groupBy(entries, ({ words }) => words.start).values()].map((holders) => {
    const { words, task } = nth(holders, 0);
    return {
      code: "unclear_scope",
      severity: "info",
      span: spanOf(words),
      message: `${quote(words.value)} is no path, so the task could touch any file and runs alone. Name its files to let others run beside it.`,
      task,
      subjects: holders.flatMap((holder) => holder.task.id?.value ?? []),
    };
  });
}

function firstDependency(task: SourceTask, lines: readonly DependencyLine[], reference: string, text: string): Edit {
  const own = lines.find(({ field }) => field && field.line.start > task.span.start)?.emptied;
  if (own) return replace(own, own.text.replace("none", reference));
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const end = lineEnd(text, task.span.start);
  const hasGap = /^(\r?\n\s*\n|\s*$)/.test(text.slice(end, end + 8));
  return insert(end, `${eol}${eol}**Depends on:** ${reference}${hasGap ? "" : eol}`);
}
