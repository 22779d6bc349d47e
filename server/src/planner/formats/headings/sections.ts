import { groupBy, nth } from "../../../base/collections";
import type { Token } from "../../../base/text/span";
import { enforce, enforceCandidates } from "../../limits";
import { after, checkboxOn, lineToken } from "../checklist";
import { headingOf, type Line } from "../markdownLines";
import { NUMBER, type Numbered, TASK_WORD } from "../numbering";
import { isFilesLabel } from "./fields";

const NUMBERED_HEADING = new RegExp(
  String.raw`^#+(?<marks>(?:\[[ xX]\]|[^\p{L}\p{N}]){1,12}?)(?:(?<task>${TASK_WORD})[ -]?|(?<word>\p{L}{2,12}) )?#?(?<id>${NUMBER})[*~]{0,2}\s?(?:[:：.)]|[-–—]\s)?(?:\*\*)?\s*`,
  "du",
);
const HYPHENATED_TAIL = /^(-[\w-]*\d[a-z]?)\b[\s*:：.)–—-]*/;
const FINISHED = /✅|\[x\]|~~|[([](done|completed?)[)\]]$/i;

/** A heading with a number, such as "Task 2: Export", "Step 2" or "U2. Export". */
interface Heading {
  readonly index: number;
  readonly level: number;
  /** Equal for the headings that count together. */
  readonly family: string;
  readonly word: string | undefined;
  readonly id: Token;
  readonly title: Token;
  /** A colon or the like stands between its number and its title. */
  readonly isPunctuated: boolean;
  readonly isMarkedDone: boolean;
}

/** A task heading with the lines under it. */
export interface Section extends Numbered {
  readonly line: Line;
  /** What stands before its number, unless that is a word for "task". */
  readonly word: string | undefined;
  readonly id: Token;
  readonly title: Token;
  readonly body: Line[];
  /** The task headings above it that are no work themselves. What they say holds for it too. */
  readonly groups: readonly Section[];
  /** The lines under the nearest other heading above it, where several tasks may have one list of files. */
  readonly introduction: readonly Line[];
  /** The title of the nearest heading above it. */
  readonly phase: string | undefined;
  readonly isMarkedDone: boolean;
}

export const levelOf = (line: Line): number | undefined =>
  line.quotes.length === 0 && headingOf(line) !== undefined ? line.text.search(/[^#]/) : undefined;

/** The ways in which a document numbers its headings, each with the sections that it would give. */
export function familiesOf(lines: readonly Line[]): { family: string; level: number; sections: Section[] }[] {
  const headings: Heading[] = [];
  lines.forEach((line, index) => {
    const heading = numberedHeading(line, index);
    if (heading) enforceCandidates(headings.push(heading), heading.id);
  });
  return [...groupBy(headings, ({ family }) => family)].map(([family, members]) => ({
    family,
    level: nth(members, 0).level,
    sections: sectionsOf(lines, withoutMentions(withHyphenatedIds(members))),
  }));
}

/** The tasks of a plan. Headings other than "Task N" count only in a document that calls itself a plan. */
export function readSections(lines: readonly Line[], isCalledPlan: boolean): Section[] {
  const families = familiesOf(lines).map(({ family, sections, level }) => {
    const listsFiles = (section: Section): boolean =>
      family === "task" ? linesWithFiles(section).length > 0 : section.body.some(isFilesLabel);
    return { family, sections, level, withFiles: sections.filter(listsFiles).length };
  });
  const named = families.find(({ family, withFiles }) => family === "task" && withFiles > 0);
  if (named || !isCalledPlan) return named?.sections ?? [];
  const likely = families.filter(({ sections, withFiles }) => withFiles > 1 && withFiles * 2 >= sections.length);
  return likely.toSorted((a, b) => b.withFiles - a.withFiles || a.level - b.level)[0]?.sections ?? [];
}

/** The texts whose `Files:` labels are about a task: its own and its groups', or else the one that leads up to it. */
export function linesWithFiles(section: Section): (readonly Line[])[] {
  const own = [...section.groups, section].map(({ body }) => body).filter((body) => body.some(isFilesLabel));
  return own.length === 0 && section.introduction.some(isFilesLabel) ? [section.introduction] : own;
}

/** "Task 2-1" and "Task 2-2" have ids of their own. Where 2 stands only once, what follows it is the title, unless a colon ends it. */
function withHyphenatedIds(headings: readonly Heading[]): Heading[] {
  const holders = groupBy(headings, ({ id }) => id.value);
  return headings.map((heading) => {
    const { id, title } = heading;
    const isRepeated = (holders.get(id.value)?.length ?? 0) > 1;
    const match =
      title.start === id.end && (isRepeated || /^-\d+[a-z]?[:：]/.test(title.value))
        ? HYPHENATED_TAIL.exec(title.value)
        : null;
    if (!match) return heading;
    const tail = nth(match, 1);
    return {
      ...heading,
      id: { ...id, value: id.value + tail, end: id.end + tail.length },
      title: after(title, match[0].length),
      isPunctuated: true,
    };
  });
}

/** Beside "Task 2: Export", the heading "Task 2 notes" only speaks of that task. */
function withoutMentions(headings: readonly Heading[]): Heading[] {
  const defined = new Set(headings.filter(({ isPunctuated }) => isPunctuated).map(({ id }) => id.value));
  return headings.filter(({ id, isPunctuated }) => isPunctuated || !defined.has(id.value));
}

function numberedHeading(line: Line, index: number): Heading | undefined {
  const level = levelOf(line);
  const text = lineToken(line);
  const match = level === undefined ? null : NUMBERED_HEADING.exec(text.value);
  if (level === undefined || !match?.groups) return undefined;
  const { marks = "", task, word, id = "" } = match.groups;
  const start = text.start + (match.indices?.groups?.id?.[0] ?? 0);
  const rest = after(text, match[0].length);
  const title = rest.value.replace(/\s#+$/, "").replace(/[*~]{2}/.test(marks) ? /[*~]{2}$/ : /$/, "");
  return {
    index,
    level,
    // Each family costs a pass over the document, so unusual words share one.
    family: task ? "task" : `${level} ${/^(step|phase|unit|item|part|stage)$/i.exec(word ?? "")?.[0] ?? Boolean(word)}`,
    word,
    id: { value: id, start, end: start + id.length },
    title: { value: title, start: rest.start, end: rest.start + title.length },
    isPunctuated: /[:：.)–—-][*\s]*$/.test(match[0]),
    isMarkedDone: /✅|\[x\]|~~/i.test(marks) || FINISHED.test(title.slice(-12)),
  };
}

function sectionsOf(lines: readonly Line[], headings: readonly Heading[]): Section[] {
  const byIndex = new Map(headings.map((heading) => [heading.index, heading]));
  const sections: Section[] = [];
  const groups = new Set<Section>();
  const open: { level: number; line: Line; body: Line[]; section?: Section }[] = [];
  const filesStandLevel = listsFilesLevelWithTasks(lines, headings);
  lines.forEach((line, index) => {
    const heading = byIndex.get(index);
    // Four spaces make code of it, as where fences were nested by mistake.
    const isCode = !heading && line.indent >= (open.at(-1)?.line.indent ?? 0) + 4;
    const level = isCode ? undefined : levelOf(line);
    const isPartOfTask = filesStandLevel && level !== undefined && level === open.at(-1)?.level && isFilesLabel(line);
    while (level !== undefined && !isPartOfTask && (open.at(-1)?.level ?? 0) >= level) open.pop();
    const holders = open.flatMap(({ section }) => section ?? []);
    if (!heading) {
      if (level !== undefined && holders.length === 0) open.push({ level, line, body: [] });
      else open.at(-1)?.body.push(line);
      return;
    }
    const above = holders.filter((holder) => isGroupOf(holder, heading));
    for (const group of above) groups.add(group);
    const parent = open.at(-1);
    // The document's title is no phase.
    const phase = parent?.level === 1 ? undefined : parent;
    const section: Section = {
      ...heading,
      line,
      body: [],
      groups: above,
      groupIds: above.map(({ id }) => id.value),
      section: parent?.line,
      introduction: phase && !phase.section ? phase.body : [],
      phase: phase && headingOf(phase.line),
    };
    enforce("tasks", sections.push(section), heading.id);
    open.push({ level: heading.level, line, body: section.body, section });
  });
  return sections.filter((section) => !groups.has(section));
}

/** "## Files" may stand level with its task. If it stands so only after the last of several, it is the whole plan's. */
function listsFilesLevelWithTasks(lines: readonly Line[], headings: readonly Heading[]): boolean {
  const levels = new Set<number | undefined>(headings.map(({ level }) => level));
  const amongTasks = lines.slice(headings[0]?.index, headings.at(-1)?.index);
  return headings.length === 1 || amongTasks.some((line) => levels.has(levelOf(line)) && isFilesLabel(line));
}

/** A heading with steps of its own is a task. So is one with files, unless the deeper one is numbered under it. */
function isGroupOf({ id, body }: Section, deeper: Heading): boolean {
  const isNumberedUnder = deeper.id.value.startsWith(id.value) && /^\D/.test(deeper.id.value.slice(id.value.length));
  return !body.some(checkboxOn) && (isNumberedUnder || !body.some(isFilesLabel));
}
