import { flatMap } from "../../../base/collections";
import { once } from "../../../base/memo";
import { type Token, touches } from "../../../base/text/span";
import { lineToken } from "../checklist";
import { type DependencyClause, dependencyPhrases, unreadDependency } from "../dependencyWords";
import { type Line, textSpan } from "../markdownLines";
import type { ListEditor, ReaderFinding, SourceTask } from "../model";
import { unreadCheckboxes } from "../unreadCheckboxes";
import { keyOf } from "./definitions";
import { type Entry, ID, isNumbered } from "./entries";

export interface Written {
  readonly entry: Entry;
  /** Its text, a token for each line outside code blocks. */
  readonly prose: readonly Token[];
  readonly clauses: readonly DependencyClause[];
}

type Tasks = ReadonlyMap<SourceTask, Written>;

const WAITS = new RegExp(
  String.raw`(${ID})[*\x60]*:? (?:depends on|requires|(?:is )?blocked by|after) [*\x60]*(${ID})`,
  "g",
);
const PRECEDES = new RegExp(String.raw`(${ID})[*\x60]* ?(?:blocks|before|→|->) ?[*\x60]*(?=(${ID}))`, "g");
const HAS_ID = new RegExp(ID);
const STARTS_WITH_ID = new RegExp(String.raw`^\W*${ID}`);
/** The order of the file already puts a task after earlier phases and stories. */
const EARLIER_PART = /\b(phases?|US ?\d|user stor(y|ies)|setup|foundation(al)?|above|previous|prior)\b/i;

/** Notes on the checkboxes and the dependencies that the plan does not reflect. */
export function unreadParts(
  lines: readonly Line[],
  entries: readonly Entry[],
  tasks: Tasks,
  editor: ListEditor,
): ReaderFinding[] {
  const defining = new Set([...tasks.values()].map(({ entry }) => entry.line));
  const ids = new Set(Array.from(tasks.keys(), ({ id }) => id?.value));
  const isRecap = (entry: Entry): boolean => isNumbered(entry) && ids.has(keyOf(entry));
  const read = entries
    .filter((entry, index) => defining.has(entry.line) || isRecap(entry) || holdsTasks(entry.line, entries[index + 1]))
    .map(({ line, body }) => ({ start: line.start, end: (body.at(-1) ?? line).end }));
  return [
    ...unreadCheckboxes(lines, read, "T001"),
    ...[...tasks].flatMap(([task, written]) => dependenciesInWords(task, written)),
    ...dependenciesInCommentary(lines, tasks, editor),
  ];
}

const holdsTasks = (line: Line, next: Entry | undefined): boolean =>
  next?.id !== undefined && next.line.indent > line.indent;

function dependenciesInWords(task: SourceTask, { prose, clauses }: Written): ReaderFinding[] {
  if (task.state === "done") return [];
  const phrases = flatMap(prose, dependencyPhrases);
  if (phrases.length === 0) return [];
  return phrases
    .filter(({ standsAlone, isLoose, object }) => standsAlone && !isLoose && !EARLIER_PART.test(object.value))
    .filter(({ object }) => !STARTS_WITH_ID.test(object.value))
    .filter(({ object }) => !clauses.some(({ emptied }) => touches(emptied, object)))
    .map((phrase) => ({ ...unreadDependency(phrase, "(depends on T001)"), task }));
}

/** The closing sections repeat the order of the file. Where they order two [P] neighbours, they say something new. */
function dependenciesInCommentary(lines: readonly Line[], tasks: Tasks, editor: ListEditor): ReaderFinding[] {
  const byId = once(() => new Map([...tasks.keys()].map((task) => [task.id?.value, task])));
  const taskLines = new Set(flatMap([...tasks.values()], ({ entry }) => [entry.line, ...entry.body]));
  const commentary = lines.filter((line) => !taskLines.has(line) && !line.fence && HAS_ID.test(line.text));
  return commentary.flatMap((line) => {
    const { value } = lineToken(line);
    const pairs = [
      ...Array.from(value.matchAll(WAITS), ([, later = "", earlier = ""]) => [later, earlier] as const),
      ...Array.from(value.matchAll(PRECEDES), ([, earlier = "", later = ""]) => [later, earlier] as const),
    ];
    return pairs.flatMap(([later, earlier]): ReaderFinding | [] => {
      const [task, target] = [later, earlier].map((id) => byId().get(id.toLowerCase()));
      const mark = task?.parallelMark;
      const mayRunTogether = mark && target && task !== target && mark.group === target.parallelMark?.group;
      if (!mayRunTogether || task.state === "done" || target.state === "done") return [];
      if (task.dependsOn.some((reference) => reference.value === target.id?.value)) return [];
      return {
        code: "unread_dependency",
        severity: "info",
        span: textSpan(line),
        message: `This line puts ${later} after ${earlier}, but both are marked [P], so they may run together. Add "(depends on ${earlier})" to ${later}.`,
        task,
        fixes: () => [
          { title: `Make ${later} depend on ${earlier}`, edits: editor.addDependency(task, earlier.toLowerCase()) },
        ],
      };
    });
  });
}
