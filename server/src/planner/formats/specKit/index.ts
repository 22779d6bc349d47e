import { flatMap, groupBy, nth } from "../../../base/collections";
import { enforce } from "../../limits";
import { insert } from "../../../base/text/edit";
import { quote } from "../../../base/text/words";
import { lineToken, suppressionsOf, titleAndDetails, withoutOpenFences } from "../checklist";
import { dependencyClauses } from "../dependencyWords";
import { headingOf, scanLines, textSpan } from "../markdownLines";
import { lockedPaths, mentionedPaths } from "../../paths/mentionedPaths";
import type { Format } from "../format";
import { type SourceTask, sourceTask } from "../model";
import { taskList } from "../taskList";
import { runInOrder } from "../stages";
import { NumberedEditor } from "../numberedEditor";
import { Numbering } from "../numbering";
import { definitionsOf, keyOf } from "./definitions";
import { type Entry, ID, idsIn, isNumbered, readEntries } from "./entries";
import { rangesAmong } from "./ranges";
import { unreadParts, type Written } from "./unread";

const TASKS_FILE = /(^|\/)specs\/.+\/tasks\.md$/i;
const TOOLING_FILE = /(tasks-template|speckit\.[\w.-]+|\/(commands|prompts|templates)\/tasks(\.prompt)?)\.md$/i;
const TOOLING_TEXT = /^# Tasks: \[FEATURE(?: NAME)?\]|^\$ARGUMENTS\s*$/m;
const TITLE = /^\s*# Tasks\b/i;

/** spec-kit's `specs/<feature>/tasks.md`. */
export const specKit: Format = {
  kind: "spec-kit",
  label: "spec-kit",
  globs: ["**/specs/*/**/tasks.md"],
  example: 'checkboxes such as "- [ ] T001 …" in specs/<feature>/tasks.md',
  traits: { readsDisableComments: true, nestsBoxes: true, isOneChain: true },
  setting: "specKit",

  suspects: (text, path) =>
    (TASKS_FILE.test(path) || TITLE.test(text) ? /t(ask)?-?\d{2}/i : /\][ \t]{1,4}[*~]{0,4}T-?\d{3}/).test(text) &&
    !TOOLING_FILE.test(path),

  read(text, path) {
    if (TOOLING_TEXT.test(text) && !TASKS_FILE.test(path)) return [];
    const lines = withoutOpenFences(scanLines(text));
    const entries = readEntries(lines);
    const definitions = definitionsOf(entries);
    if (!isTaskFile(definitions, TASKS_FILE.test(path), TITLE.test(text))) return [];
    enforce("tasks", definitions.length, nth(definitions, definitions.length - 1).text);

    const written = toTasks(definitions, entries);
    const tasks = [...written.keys()];
    const stages = groupBy(tasks, (task) => task.parallelMark?.group ?? task);
    runInOrder([...stages.values()].map((stage) => stage.map((task) => [task])));
    const editor = new NumberedEditor(text, tasks, {
      clausesOf: (task) => written.get(task)?.clauses ?? [],
      spell: (id) => id,
      firstDependency: (task, reference) =>
        insert(written.get(task)?.entry.text.end ?? task.head.end, ` (depends on ${reference})`),
    });
    const span = { start: 0, end: text.length };
    return [
      taskList({
        kind: "spec-kit",
        span,
        anchor: textSpan(lines.find((line) => headingOf(line) !== undefined) ?? nth(definitions, 0).line),
        tasks,
        suppressions: suppressionsOf(lines, tasks, span),
        findings: unreadParts(lines, entries, written, editor),
        unread: /\[US\d/.test(text) ? ["story labels"] : [],
        editor,
      }),
    ];
  },
};

/** Ids such as T001 also number test cases and tickets, so away from its usual place a file must show more. */
function isTaskFile(definitions: readonly Entry[], isInPlace: boolean, hasTitle: boolean): boolean {
  const numbered = definitions.filter(({ id }) => id && /^\D+\d{2}/.test(id.value));
  if (isInPlace) return numbered.length > 0;
  const isMarked = ({ parallelMark, line }: Entry): boolean => parallelMark !== undefined || /\[US\d/.test(line.text);
  const isTypical = (entry: Entry): boolean =>
    isMarked(entry) || (entry.form === "checkbox" && (hasTitle || /^\W*phase\b/i.test(entry.phase ?? "")));
  return numbered.length > 1 && numbered.some(isTypical);
}

function toTasks(definitions: readonly Entry[], entries: readonly Entry[]): Map<SourceTask, Written> {
  const ids = new Set(definitions.filter(isNumbered).map(keyOf));
  const inPhases = entries.filter(isNumbered).filter(({ inCommentary }) => !inCommentary);
  const retired = flatMap(inPhases, (entry) => (entry.isAboutSeveral ? idsIn(entry.line.text) : [keyOf(entry)]));
  // An id that is in the file and is no task, as a struck one, is neither an edge nor a fault.
  const isRetired = new Set(retired.filter((id) => !ids.has(id)));
  const numbered = definitions.map(({ id }) => ({ id, groupIds: [], section: undefined }));
  const numbering = new Numbering(numbered, { id: ID, range: rangesAmong([...ids]) });
  let group = 0;

  return new Map(
    definitions.map((entry, index) => {
      const { line, body, text, parallelMark } = entry;
      const previous = definitions[index - 1];
      if (!previous?.parallelMark || previous.run !== entry.run || previous.line.indent !== line.indent) group++;
      const from = nth(numbered, index);
      const id = numbering.idOf(from);
      const prose = [text, ...body.filter(({ fence }) => !fence).map(lineToken)];
      const clauses = flatMap(prose, (each) =>
        dependencyClauses(each, from, numbering, ({ value }) => !isRetired.has(value)),
      );
      const scope = parallelMark ? lockedPaths(prose) : mentionedPaths(prose);
      const [title, description] = titleAndDetails(text, line, body);
      const task = sourceTask({
        span: { start: line.textStart, end: (body.at(-1) ?? line).end },
        head: text.value ? { start: text.start, end: text.end } : (id ?? textSpan(line)),
        id,
        title: title.replaceAll("~~", ""),
        description,
        workstream: entry.phase,
        scope,
        scopeIsInferred: true,
        dependsOn: flatMap(clauses, ({ runs }) => flatMap(runs, ({ tokens }) => tokens)),
        state: entry.done ? "done" : entry.underWay ? "under-way" : "open",
        parallel: parallelMark !== undefined,
        parallelMark: parallelMark && {
          span: parallelMark,
          group,
          label: entry.id?.value ?? quote(title),
          mentions: new Set(flatMap(prose, ({ value }) => idsIn(value))),
        },
      });
      return [task, { entry, prose, clauses }];
    }),
  );
}
