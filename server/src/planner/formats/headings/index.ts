import { groupBy, nth } from "../../../base/collections";
import { type Edit, insert, replace } from "../../../base/text/edit";
import { lineEnd } from "../../../base/text/lineEnd";
import { type Span, spanOf, type Token } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { checkboxOn, hasOtherText, suppressionsOf, textOfLines, tickEveryBox, withoutOpenFences } from "../checklist";
import { isInWords, readFileList } from "../../paths/fileList";
import type { Format } from "../format";
import { headingOf, isRule, type Line, scanLines, textSpan } from "../markdownLines";
import { type ReaderFinding, type SourceTask, sourceTask } from "../model";
import { type TaskList, taskList } from "../taskList";
import { NumberedEditor } from "../numberedEditor";
import { Numbering } from "../numbering";
import type { SourceFile } from "../sourceMap";
import { runInOrder } from "../stages";
import { markStatedOrder } from "../statedOrder";
import { unreadCheckboxes } from "../unreadCheckboxes";
import type { PlanWorkspace } from "../workspace";
import { type DependencyLine, dependencyLines } from "./dependencies";
import { fieldsOf, FILES, MENTIONS_FILES } from "./fields";
import { completedInLedger } from "./ledger";
import { Products } from "./products";
import { linesWithFiles, readSections, type Section } from "./sections";
import { brokenHeadings, dependenciesElsewhere, strayHeadings, unstatedDependencies } from "./unread";

/** Skills, templates and reports of finished work have the shape of a plan too. */
const LOOKALIKE = /(^|\/)(SKILL|((plan|task|phase|spec)s?[-_.])?template|([^/]*\d-)?SUMMARY|templates\/[^/]*)\.md$/i;
/** A plan may be about a template, so only its blanks show that a file of this name is one. */
const NAMES_TEMPLATE = /template\.md$/i;
const BLANK = /^#.*([[<{][A-Za-z][\w -]+[\]>}](?!\()|\bTask N\b)|path\/to\//m;
/** Its phases are a design, from which spec-kit makes the `tasks.md` beside it. */
const SPEC_KIT_DESIGN = /(^|\/)specs\/(.+\/)?plan\.md$/;
const PLAN_PATH = /(^|\/)plans?\/[^/]*$|(^|[/_-])plan\.md$/i;

export const isLookalike = (path: string, text: string): boolean =>
  LOOKALIKE.test(path) || (NAMES_TEMPLATE.test(path) && BLANK.test(text));

/** What superpowers writes, and any assistant that is asked for a plan: "### Task 2: Title" above a list of files. */
export const headings: Format = {
  kind: "headings",
  label: "task headings",
  globs: ["**/docs/plans/*.md", "**/docs/superpowers/plans/*.md"],
  example: 'headings such as "### Task 1: …", with a "Files:" list under one of them',
  traits: { scopesAreWritten: true, readsDisableComments: true, mayHoldChecklist: true },

  suspects: (text, path) =>
    /^[^\n#]{0,12}#[^\n\d]{1,30}\d/m.test(text) && MENTIONS_FILES.test(text) && !isLookalike(path, text),

  markDone: tickSection,

  read(text, path, workspace) {
    const document = headedDocument(text, path, workspace);
    const sections = document ? readSections(document.lines, document.isCalledPlan) : [];
    return document && sections.length > 0 ? [listOfSections("headings", document, sections, listedFiles)] : [];
  },
};

export interface HeadedDocument {
  readonly text: string;
  readonly path: string;
  readonly workspace: PlanWorkspace;
  readonly lines: readonly Line[];
  readonly title: Line;
  /** Its name, its folder or its title says "plan". */
  readonly isCalledPlan: boolean;
}

export function headedDocument(text: string, path: string, workspace: PlanWorkspace): HeadedDocument | undefined {
  const lines = withoutOpenFences(scanLines(text));
  const title = lines.find((line) => headingOf(line) !== undefined);
  const isCalledPlan = (PLAN_PATH.test(path) || /\bplan\b/i.test(title?.text ?? "")) && !SPEC_KIT_DESIGN.test(path);
  return title && { text, path, workspace, lines, title, isCalledPlan };
}

export function tickSection({ text }: SourceFile, span: Span): Edit[] {
  const ticks = tickEveryBox(text, span);
  return ticks.length > 0 ? ticks : [insert(lineEnd(text, span.start), " (done)")];
}

export type SectionScope = Pick<SourceTask, "scope" | "location" | "scopeIsInferred">;

export function listedFiles(section: Section): SectionScope {
  const fields = linesWithFiles(section).flatMap((lines) => fieldsOf(lines, FILES));
  const lists = fields.map(({ rows, label }) => readFileList(rows, label.replace(/files?/i, "")));
  return { scope: lists.flatMap(({ written }) => written), location: lists.flatMap(({ read }) => read) };
}

/** The plan whose tasks are `sections`, of which there must be one. */
export function listOfSections(
  kind: string,
  { text, path, workspace, lines, title }: HeadedDocument,
  sections: readonly Section[],
  scopeOf: (section: Section) => SectionScope,
): TaskList {
  const { word = "Task" } = nth(sections, 0);
  const numbering = new Numbering(sections, { word });
  const products = new Products(numbering);
  const completed = completedInLedger(path, workspace);
  const tasks: SourceTask[] = [];
  const written = new Map<SourceTask, DependencyLine[]>();
  sections.forEach((section, position) => {
    const dependencies = sections.length > 1 ? dependencyLines(section, position, numbering) : [];
    const stated = { ...statedTask(section, text, completed), ...scopeOf(section) };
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
  if (tasks.some((task) => linesOf(task).some(({ isSure }) => isSure)))
    markStatedOrder(tasks, (task) => linesOf(task).some(({ field }) => field));
  const open = tasks.filter(({ state }) => state !== "done");
  const taskSpans = tasks.map(({ span }) => span);
  const span = { start: 0, end: text.length };
  return taskList({
    kind,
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
      ...(sections.length === 1 && open.length > 0 ? dependenciesElsewhere(nth(sections, 0)) : []),
      ...filesInWords(open),
      ...(open.length > 0 ? strayHeadings(lines, sections, word) : []),
      ...brokenHeadings(lines, sections),
      ...(open.length > 0 ? unreadCheckboxes(lines, taskSpans, `"### ${word} 7:"`) : []),
    ],
    unread: hasOtherText(lines, tasks) ? ["the text outside the tasks"] : [],
    editor: new NumberedEditor(text, tasks, {
      clausesOf: linesOf,
      spell: (id) => `${word} ${id}`,
      firstDependency: (task, reference) => firstDependency(task, linesOf(task), reference),
    }),
  });
}

function statedTask(section: Section, text: string, completed: ReadonlySet<string>): SourceTask {
  const { line, id, title, groups, phase } = section;
  const body = section.body.slice(0, section.body.findLastIndex((each) => each.text && !isRule(each)) + 1);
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
    state: isRecorded || (boxes.length > 0 && boxes.every(({ done }) => done)) ? "done" : "open",
  });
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

/** A new `Depends on:` line would take the place of the order of the file. Words in the title only add to it. */
function firstDependency(task: SourceTask, lines: readonly DependencyLine[], reference: string): Edit {
  const own = lines.find(({ field, runs }) => field && field.line.start > task.span.start && runs.length === 0);
  if (own && task.statesItsOrder) return replace(own.emptied, own.emptied.text.replace("none", reference));
  return insert(task.head.end, ` (depends on ${reference})`);
}
