import { nth } from "../../../base/collections";
import { replace } from "../../../base/text/edit";
import { spanOf } from "../../../base/text/span";
import { quote } from "../../../base/text/words";
import { lineToken } from "../checklist";
import { dependencyPhrases } from "../dependencyWords";
import { headingOf, type Line, textSpan } from "../markdownLines";
import type { ReaderFinding, SourceTask } from "../model";
import { NUMBER, type Numbering, TASK_WORD } from "../numbering";
import { NOTHING } from "./dependencies";
import { DEPENDENCIES, fieldsOf, isFilesLabel } from "./fields";
import { levelOf, type Section } from "./sections";

const TASK_START = new RegExp(
  String.raw`^([#*_]{0,8})${TASK_WORD} ?(${NUMBER})[*_]{0,2}(?:\s?[:：]|\.\s+\S|\s[–—-]\s)`,
  "u",
);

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

/** Lines such as `###Task 4: Export` or `**Task 4: Export**`, which markdown takes for text, where no task has that id. */
export function brokenHeadings(lines: readonly Line[], sections: readonly Section[]): ReaderFinding[] {
  const ids = new Set(sections.flatMap(({ id, groupIds }) => [id.value, ...groupIds]));
  const marks = /^#+/.exec(sections[0]?.line.text ?? "")?.[0];
  return lines.flatMap((line) => {
    const isAtMargin = !line.fence && line.indent < 4 && line.quotes.length === 0;
    const [, lead = "", id] = (isAtMargin && TASK_START.exec(line.text)) || [];
    if (id === undefined || ids.has(id)) return [];
    const span = textSpan(line);
    const emphasis = lead.replaceAll("#", "");
    const heading = `${marks} ${line.text.slice(lead.length).replace(emphasis, "")}`;
    return {
      code: "unread_item",
      severity: "info",
      span,
      message: `This line is no heading, so the plan has no task ${id}. If it is one, start it with "${marks} ".`,
      subjects: [],
      fixes: () => [{ title: "Make it a heading", edits: [replace(span, heading)] }],
    };
  });
}

/** A sentence that names a dependency, in a task that states that it has none. */
export function unstatedDependencies(
  section: Section,
  task: SourceTask,
  numbering: Numbering<Section>,
): ReaderFinding[] {
  if (!task.statesItsOrder || task.dependsOn.length > 0) return [];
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

/** Where each task has a file of its own, what one waits for lies in another. */
export const dependenciesElsewhere = ({ body }: Section): ReaderFinding[] =>
  fieldsOf(body, DEPENDENCIES)
    .flatMap(({ rows }) => rows.find(({ text }) => !NOTHING.test(text.value) && /\d/.test(text.value)) ?? [])
    .map(({ text }) => ({
      code: "unread_dependency",
      severity: "info",
      span: spanOf(text),
      message: `This file holds one task, so ${quote(text.value)} lies outside its plan, and nothing waits for it. Finish that first, or put the tasks in one file.`,
      subjects: [],
    }));
