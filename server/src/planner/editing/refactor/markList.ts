import { applyEdits } from "../../../base/text/edit";
import { contains, type Span } from "../../../base/text/span";
import type { Analysis } from "../../analysis";
import { formatOf } from "../../formats";
import { readSelectLists } from "../../formats/select";
import { LimitExceeded } from "../../limits";
import { convertChecklist } from "../../output/checklistConversion";
import type { Fix } from "../../rules/rule";

/** Turns the plain list or checklist at `selection` into a `$select` list. */
export function markList(analysis: Analysis, selection: Span): (Fix & { notice?: string }) | undefined {
  const { text, plans, refusal, options } = analysis;
  const marked = plans.flatMap(({ list }) => (list.syntax ? list.span : []));
  const others = plans.flatMap(({ list }) => (list.syntax ? [] : formatOf(list)));
  if (refusal || marked.some((span) => contains(span, selection.start))) return undefined;
  if (others.some(({ traits }) => !traits.mayHoldChecklist)) return undefined;
  try {
    const conversion = convertChecklist(text, { selection, taken: marked, files: options.files });
    if (!conversion || readSelectLists(applyEdits(text, [conversion.edit])).length <= marked.length) return undefined;
    // In a plan of headings, a list without checkboxes is the files or the details of a task.
    if (others.length > 0 && !conversion.hasCheckboxes) return undefined;
    const replaced = others.map(({ label }) => `The file is no longer read as a plan of ${label}.`);
    const notice = [...replaced, ...conversion.notes].join(" ") || undefined;
    return { title: "Turn into a $select list", edits: [conversion.edit], notice };
  } catch (error) {
    if (error instanceof LimitExceeded) return undefined;
    throw error;
  }
}
