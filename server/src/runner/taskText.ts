// What a task asks for, apart from its scope, its dependencies and its ticks.
import { unique } from "../base/collections";
import { remember } from "../base/memo";
import { isSpeltLikeFile } from "../planner/paths/spelling";
import { DEPENDENCIES, fieldsOf, FILES } from "../planner/formats/headings/fields";
import { scanLines } from "../planner/formats/markdownLines";
import type { SourceTask } from "../planner/formats/model";
import { recordOf } from "../planner/formats/records";
import type { SourceMap } from "../planner/formats/sourceMap";
import type { Task } from "../planner/schedule/task";

const FRONT_MATTER = /^\s*---[ \t]*\n[^]*?\n---[ \t]*$/m;
/** Where Backlog.md has the worker write. */
const WORKERS_SECTION = /^## (implementation (plan|notes)|final summary|notes|comments)\s*$/i;

const TICK_IN_TITLE = /\((done|completed?)\)\s*$/i;

const NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?\b`;
const TASK_NAME = String.raw`(?:\btasks?\s+|\bT-?(?=\d{2}))${NUMBER}`;
const TASK_NAMES = String.raw`(?:${TASK_NAME}|${NUMBER})(?:(?:[\s,&–-]|and){1,6}(?:${TASK_NAME}|${NUMBER}))*`;
const DEPENDENCY_CLAUSE = new RegExp(
  String.raw`\b(?:(?:depends\s+on|blocked\s+by)[\s:*_]{1,6}|(?:after|requires)\s+(?=${TASK_NAME}))${TASK_NAMES}`,
  "gi",
);
const NAMES_NO_PROSE = new RegExp(String.raw`^\W*(?:none|nothing|n/a|${TASK_NAME}|${NUMBER})`, "i");
const MARKS_OF_LINE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]|#+)[ \t]+)?(?:\\?\[[^\]\n]?\\?\](?: #\d+)?)?/gm;

const digests = new WeakMap<SourceTask, string>();

/**
 * Commits keep it for good, so it must never change: FNV-1a in 64 bits, over the code points of the text's letters,
 * digits and comparisons. Nothing that a formatter rewrites is among those.
 */
export function textDigestOf(sources: SourceMap, task: Task): string {
  return remember(digests, task.source, () => {
    const commands = task.source.validation.map(({ value }) => value);
    const text = [withoutPlanning(wholeTextOf(sources, task)), ...commands].join("\n");
    let hash = 0xcbf29ce484222325n;
    for (const character of text.normalize("NFC").replace(/[^\p{L}\p{N}<=>]/gu, ""))
      hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
    return hash.toString(16).padStart(16, "0");
  });
}

function wholeTextOf(sources: SourceMap, { source, subtasks, promotedSubtasks }: Task): string {
  if (sources.folder === undefined) {
    // The items under a worker are steps of its own.
    const textOf = (each: SourceTask, hasSteps: boolean): string[] => [
      each.title.replace(TICK_IN_TITLE, ""),
      each.description ?? "",
      ...(hasSteps ? each.subtasks.flatMap((step) => textOf(step, true)) : []),
    ];
    return textOf(source, (promotedSubtasks ?? subtasks).length === 0).join("\n");
  }
  const text = recordOf({ sources }, source).text.replace(/\r\n?/g, "\n");
  const sections = (/^\s*---/.test(text) ? text.replace(FRONT_MATTER, "") : text).split(/^(?=## )/m);
  const given = sections.filter((section) => !WORKERS_SECTION.test(section.split("\n", 1)[0] ?? ""));
  return [source.title, ...given].join("\n");
}

function withoutPlanning(text: string): string {
  const lines = scanLines(text);
  const dependencies = fieldsOf(lines, DEPENDENCIES).filter(({ rows }) =>
    NAMES_NO_PROSE.test(rows.map((row) => row.text.value).join(" ")),
  );
  const fields = [...fieldsOf(lines, FILES), ...dependencies].map(({ line, rows }) => ({
    start: line.start,
    end: rows.at(-1)?.text.end ?? line.end,
  }));
  return lines
    .filter(({ start }) => !fields.some((field) => field.start <= start && start < field.end))
    .map((line) => line.text)
    .join("\n")
    .replace(/<files>[^<]*<\/files>|^- \[x\] Done$/gm, "")
    .replace(MARKS_OF_LINE, "")
    .replace(DEPENDENCY_CLAUSE, "")
    .replace(new RegExp(TASK_NAME, "gi"), "");
}

/** "Create: a.py", "Create a.py" and "Create the model in a.py", with no second clause before the path. */
const CREATES =
  /^\W*(?:new(?: files?)?\W*:\W*|create(?: files?)?\W*|create(?: (?!and\b|or\b|for\b|using\b)[\w`-]+){1,6} (?:in|at) \W*)$/i;
const EARLIER_PATHS = /(?:`[^`\s]+`(?:,|,? and) ){1,20}`$/;
const MARKED_NEW = /^[`*\s]*\((?:new|create)(?: file)?\)/i;
const MAY_BE_LEFT = /\b(optional(ly)?|if|unless|or|e\.g|such as|temporary|temporarily)\b/i;

/** The files that the task clearly says to create, from the project root. */
export function filesToCreate(task: Task, sources: SourceMap): string[] {
  const { source, scope } = task;
  const lines = `${wholeTextOf(sources, task)}\n${recordOf({ sources }, source).text}`.split(/[\r\n]+/);
  const files = scope.entries
    .filter(({ path, inherited, unclear }) => !inherited && !unclear && isSpeltLikeFile(path) && !/[*?{!]/.test(path))
    // Prose often gives a name without its folder.
    .filter(({ path }) => scope.origin === "written" || path.includes("/"))
    .map(({ path }) => path);
  const created = files.filter((path) =>
    lines.some((line) => {
      const [before = "", after] = line.split(path, 2);
      if (after === undefined || /[\w/-]$/.test(before) || /^[\w/-]|^\.\w/.test(after)) return false;
      if (MAY_BE_LEFT.test(`${before} ${after}`)) return false;
      return CREATES.test(before.replace(MARKS_OF_LINE, "").replace(EARLIER_PATHS, "")) || MARKED_NEW.test(after);
    }),
  );
  return unique(created);
}
