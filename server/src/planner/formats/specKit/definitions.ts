import { bulletOf } from "../markdownLines";
import { type Entry, isHeading, isNumbered, type NumberedEntry } from "./entries";

export const keyOf = ({ id }: NumberedEntry): string => id.value.toLowerCase();

/** The entries that define tasks. The rest only mention them, or are checklists about them. */
export function definitionsOf(entries: readonly Entry[]): Entry[] {
  const numbered = numberedDefinitions(entries.filter(isNumbered));
  const defining = new Set<Entry>(numbered);
  const ids = new Set(numbered.map(keyOf));
  const listsOfTasks = new Set(numbered.filter(({ form }) => form === "checkbox").map(({ run }) => run));
  return entries.flatMap((entry, index) => {
    if (defining.has(entry)) return entry;
    const next = entries[index + 1];
    const isGroup = next?.run === entry.run && next.line.indent > entry.line.indent;
    const isRecap = isNumbered(entry) && (!entry.isAboutSeveral || ids.has(keyOf(entry)));
    const isWork = entry.form === "checkbox" && !isGroup && !isRecap && !entry.inCommentary;
    if (!isWork || !(listsOfTasks.has(entry.run) || entry.inListOfPhase)) return [];
    // "T010-T015 Write the tests" is one task, and none of those ids is its own.
    const { id, text, line } = entry;
    const value = id && line.text.slice(id.start - line.textStart, text.end - line.textStart);
    return { ...entry, id: undefined, text: id && value ? { value, start: id.start, end: text.end } : text };
  });
}

function numberedDefinitions(entries: readonly NumberedEntry[]): NumberedEntry[] {
  const single = entries.filter(({ isAboutSeveral }) => !isAboutSeveral);
  const proper = single.filter(({ form, inCommentary }) => form === "checkbox" && !inCommentary);
  const defined = new Set(proper.map(keyOf));
  // Where the tasks are headings, a checkbox with the same id is a step or a recap.
  const headed = new Set(proper.filter(isHeading).map(keyOf));
  const checkboxLists = new Set(proper.map(({ run }) => run));
  const hasStrongForms = single.some(({ form }) => form !== "plain");
  return single.filter((entry) => {
    if (entry.form === "checkbox" && !entry.inCommentary) return isHeading(entry) || !headed.has(keyOf(entry));
    // A bullet that lost its box is still a task if it stands among tasks, unless it was struck out.
    const lostItsBox = checkboxLists.has(entry.run) && !entry.done && bulletOf(entry.line) !== undefined;
    if (entry.form === "plain" && (entry.inCommentary || (hasStrongForms && !lostItsBox))) return false;
    if (defined.has(keyOf(entry))) return false;
    defined.add(keyOf(entry));
    return true;
  });
}
