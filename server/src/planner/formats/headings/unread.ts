import { nth } from "../../../base/collections";
import { spanOf } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { lineToken } from "../checklist";
import { dependencyPhrases } from "../dependencyWords";
import { bulletOf, headingOf, type Line, textSpan } from "../markdownLines";
import type { ReaderFinding, SourceTask } from "../model";
import { NUMBER, type Numbering, TASK_WORD } from "../numbering";
import { isFilesLabel } from "./fields";
import { levelOf, type Section } from "./sections";

const TASK_START = new RegExp(String.raw`^[#*_]{0,8}(?:${TASK_WORD}) ?(${NUMBER})[*_]{0,2}\s?[:：.–—-]`, "u");

/** Notes on what a task's text holds and the plan does not: another task, or a dependency in a sentence. */
export const unreadInBody = (section: Section, task: SourceTask, numbering: Numbering<Section>): ReaderFinding[] => [
  ...swallowedTasks(section, numbering),
  ...(task.statesItsOrder && task.dependsOn.length === 0 ? contradictions(section, task, numbering) : []),
];

/** A heading that stands among the tasks and lists files as they do, but is not numbered like them. */
export function strayHeadings(lines: readonly Line[], sections: readonly Section[], word: string): ReaderFinding[] {
  const { line: first } = nth(sections, 0);
  const taken = new Set(sections.flatMap((section) => [section, ...section.groups].map(({ line }) => line)));
  const strays = new Set<Line>();
  let heading: Line | undefined;
  for (const line of lines.slice(lines.indexOf(first))) {
    if (headingOf(line) !== undefined) heading = line;
    else if (heading && !taken.has(heading) && levelOf(heading) === levelOf(first) && isFilesLabel(line))
      strays.add(heading);
  }
  return [...strays]
    .filter((line) => !isFilesLabel(line))
    .map((line) => ({
      code: "unread_item",
      severity: "info",
      span: textSpan(line),
      message: `This heading lists files but is not numbered like the tasks, so no wave or run includes it. If it is work, start it with "${word} 7:".`,
      subjects: [],
    }));
}

/** `**Task 2: Export**` above a list of files is no heading, so it is read as more of the task above. */
function swallowedTasks({ body }: Section, numbering: Numbering<Section>): ReaderFinding[] {
  const aboveFiles = body.slice(0, Math.max(body.findLastIndex(isFilesLabel), 0));
  return aboveFiles.flatMap((line) => {
    const id = line.fence || bulletOf(line) ? undefined : TASK_START.exec(line.text)?.[1];
    if (id === undefined || numbering.positionOf(id.toLowerCase()) !== undefined) return [];
    return {
      code: "unread_item",
      severity: "info",
      span: textSpan(line),
      message:
        'This line is no heading, so its work and its files count as part of the task above. Start it with "### ".',
      subjects: [],
    };
  });
}

function contradictions(section: Section, task: SourceTask, numbering: Numbering<Section>): ReaderFinding[] {
  const phrases = section.body.flatMap((line) => (line.fence ? [] : dependencyPhrases(lineToken(line))));
  return phrases.flatMap(({ object, isLoose }) => {
    const [run] = isLoose ? [] : numbering.runsIn(object, section);
    const isEarlier = ({ value }: { value: string }): boolean =>
      (numbering.positionOf(value) ?? Infinity) < (numbering.positionOf(task.id?.value ?? "") ?? 0);
    if (!run?.isNamed || run.start !== object.start || !run.tokens.some(isEarlier)) return [];
    return {
      code: "unread_dependency",
      severity: "info",
      span: spanOf(run),
      message: `No "Depends on" line of this task names ${quote(object.value.slice(0, run.end - run.start))}, so it does not wait for that task. If it should, name it in such a line.`,
      task,
    };
  });
}
