import { checkboxOn, itemText, lineToken, textOfLines } from "../checklist";
import type { Format } from "../format";
import { headedDocument, isLookalike, listedFiles, listOfSections, type SectionScope, tickSection } from "../headings";
import { isFilesLabel } from "../headings/fields";
import { familiesOf, type Section } from "../headings/sections";
import { headingOf, type Line } from "../markdownLines";
import { mentionedPaths } from "../../paths/mentionedPaths";
import type { SourceTask } from "../model";

const STEP_HEADING = /^[^\n#]{0,12}#[^\n\d]{1,20}(step|phase) ?\d/im;
/** Where an assistant's plan mode saves. */
const PLAN_MODE_PATH = /(^|\/)\.(claude|cursor)\/plans\//i;
/** A prompt that tells an agent how to plan has steps of its own, and spec-kit's designs have phases. */
const NO_WORK_PATH = /(^|\/)(\.[\w-]+\/(commands?|prompts|agents|skills|workflows|rules)|specs\/\d[^/]*)\//i;

/** What an assistant's plan mode writes: "## Step 1" or "## Phase 1", with one list of files for the whole plan. */
export const steps: Format = {
  kind: "steps",
  label: "steps",
  globs: ["**/.claude/plans/*.md"],
  example: 'headings such as "## Step 1: …" or "## Phase 1: …"',
  traits: { readsDisableComments: true, isOneChain: true, mayHoldChecklist: true },

  suspects: (text, path) => STEP_HEADING.test(text) && !isLookalike(path, text) && !NO_WORK_PATH.test(path),

  markDone: tickSection,

  read(text, path, workspace) {
    const document = headedDocument(text, path, workspace);
    const isFromPlanMode = PLAN_MODE_PATH.test(path);
    if (!document || !(document.isCalledPlan || isFromPlanMode || /\.plan\.md$/i.test(path))) return [];
    const sections = stepsOf(document.lines);
    if (sections.filter(isChecklist).length * 2 >= sections.length) return [];
    const list = listOfSections(steps.kind, document, sections, scopeOf);
    const outside = linesOutside(list.tasks, document.lines);
    // Tutorials and road maps have steps and phases too, but they do not say which files change.
    const namesFiles =
      outside.some(isFilesLabel) || list.tasks.filter(({ scope }) => scope.length > 0).length * 2 >= sections.length;
    // With more checklists than steps, the steps are a detail of something else.
    const isWhole = (list.findings ?? []).filter(({ code }) => code === "unread_item").length <= sections.length;
    if (!isFromPlanMode && !(namesFiles && isWhole && sections.length > 1)) return [];
    return [{ ...list, context: textOfLines(outside, text) || undefined }];
  },
};

/** The outermost headings of which there are several. Steps under one of several phases are the way to do that phase. */
function stepsOf(lines: readonly Line[]): Section[] {
  const families = familiesOf(lines)
    .filter(({ family }) => / (step|phase)$/i.test(family))
    .sort((a, b) => a.level - b.level);
  return (families.find(({ sections }) => sections.length > 1) ?? families[0])?.sections ?? [];
}

/** Under such a heading the checkboxes are the tasks, and `import` takes them. */
function isChecklist({ body }: Section): boolean {
  const written = body.filter(({ text, fence }) => text && !fence);
  const margin = written[0]?.indent ?? 0;
  const outer = written.filter((line) => line.indent <= margin && headingOf(line) === undefined);
  return outer.filter(checkboxOn).length * 2 >= Math.max(outer.length, 1);
}

/** A list of files counts only inside the step. Without one, its heading and prose name its files. */
function scopeOf(section: Section): SectionScope {
  const listed = listedFiles({ ...section, introduction: [] });
  if (listed.scope.length > 0) return listed;
  const prose = section.body
    .filter(({ text, fence }) => text && !fence)
    .map((line) => itemText(line) ?? lineToken(line));
  return { ...listed, scope: mentionedPaths([section.title, ...prose]), scopeIsInferred: true };
}

function linesOutside(tasks: readonly SourceTask[], lines: readonly Line[]): Line[] {
  let next = 0;
  return lines.filter((line) => {
    while ((tasks[next]?.span.end ?? Infinity) < line.start) next++;
    return line.end < (tasks[next]?.span.start ?? Infinity);
  });
}
