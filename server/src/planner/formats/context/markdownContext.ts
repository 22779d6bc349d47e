// The text of a markdown plan that holds for a task, though it is not the task's own.
import { contains, type Span } from "../../../base/text/span";
import { checkboxOn, textOfLines, withoutOpenFences } from "../checklist";
import { headingOf, isRule, type Line, scanLines } from "../markdownLines";
import type { SourceTask } from "../model";
import type { TaskList } from "../taskList";
import { readSelectLists } from "../select";
import { checkboxItemsOf } from "./checkboxGroups";

/** A heading with the lines down to the next one. The first has no heading, and level 0. */
interface Section {
  readonly level: number;
  readonly heading?: Line;
  readonly parent?: Section;
  readonly lines: Line[];
  /** It or a section under it holds a task. */
  hasTasks: boolean;
}

/** What tools put into every plan about running it, which is OrchPlan's job and would mislead a worker. */
const ABOUT_RUNNING =
  /^\W*(format\b|dependenc(y|ies) (&|and) execution|execution (order|handoff)|parallel (example|execution|opportunit)|implementation strategy|(task )?dependency graph|self-review)/i;
const CALLS_A_SKILL = /REQUIRED SUB-SKILL/;

export interface MarkdownContext {
  /** The preamble, and other sections without tasks. */
  readonly wholePlan: string;
  /** What the headings and checkboxes above the task say, outermost first. */
  readonly above: string[];
}

export function markdownContextOf(text: string, list: TaskList, task: SourceTask): MarkdownContext {
  const lines = withoutOpenFences(scanLines(text));
  const taken = list.syntax ? readSelectLists(text).map(({ span }) => span) : list.tasks.map(({ span }) => span);
  const { sections, holders } = sectionsOf(lines, taken);
  const own = [...holders].find(([line]) => contains(line, task.span.start))?.[1];
  const lineage = lineageOf(own).reverse();

  const items = checkboxItemsOf(lines);
  const inGroups = new Set(items.flatMap(({ details }) => details.filter(({ indent }) => indent > 0)));
  const textOf = ({ heading, lines: body }: Section, isAboveTasks: boolean): string => {
    const kept = body.filter(
      (line) =>
        !isRule(line) &&
        !CALLS_A_SKILL.test(line.text) &&
        line.comments.length === 0 &&
        !(isAboveTasks && (checkboxOn(line) !== undefined || inGroups.has(line))),
    );
    const content = textOfLines(kept, text).replace(/\n{3,}/g, "\n\n");
    return [heading?.text, content].filter(Boolean).join("\n\n");
  };

  // A lone title is above every task, so what stands under it is the preamble.
  const titles = sections.filter(({ level }) => level === 1);
  const isTop = (section: Section): boolean => section.level === 0 || (titles.length === 1 && section === titles[0]);
  const isWanted = (section: Section): boolean =>
    lineage.includes(section) ||
    (!section.hasTasks &&
      !ABOUT_RUNNING.test((section.heading && headingOf(section.heading)) ?? "") &&
      (!section.parent || isWanted(section.parent)));
  const holderOf = (section: Section): Section | undefined => lineageOf(section).find(({ hasTasks }) => hasTasks);
  const textUnder = (holds: (holder: Section) => boolean): string =>
    sections
      .filter((section) => isWanted(section) && holds(holderOf(section) ?? section))
      .map((section) => textOf(section, section.hasTasks))
      .filter(Boolean)
      .join("\n\n");

  const groups = list.syntax ? [] : (items.find(({ line }) => contains(line, task.span.start))?.groups ?? []);
  return {
    wholePlan: textUnder(isTop),
    above: [
      ...lineage.filter((section) => !isTop(section)).map((section) => textUnder((holder) => holder === section)),
      ...groups.map(({ box, details }) => `${box.rest.value}\n${textOfLines(details, text)}`.trim()),
    ],
  };
}

const lineageOf = (section: Section | undefined): Section[] => (section ? [section, ...lineageOf(section.parent)] : []);

/** `holders` has the section of each line of a task. */
function sectionsOf(
  lines: readonly Line[],
  taken: readonly Span[],
): { sections: Section[]; holders: Map<Line, Section> } {
  const holders = new Map<Line, Section>();
  const spans = taken.toSorted((a, b) => a.start - b.start);
  let current: Section = { level: 0, lines: [], hasTasks: true };
  const sections = [current];
  let next = 0;
  for (const line of lines) {
    while ((spans[next]?.end ?? Infinity) < line.start) next++;
    const isTaken = (spans[next]?.start ?? Infinity) <= line.end;
    const level = headingOf(line) === undefined ? 0 : line.text.search(/[^#]/);
    const parent = level > 0 ? lineageOf(current).find((section) => section.level < level) : undefined;
    if (parent && !isTaken) sections.push((current = { level, heading: line, parent, lines: [], hasTasks: false }));
    else if (!isTaken) current.lines.push(line);
    else {
      // A task that is a heading ends the sections of its own level.
      if (parent && line.textStart === spans[next]?.start) current = parent;
      holders.set(line, current);
      for (const section of lineageOf(current)) section.hasTasks = true;
    }
  }
  return { sections, holders };
}
