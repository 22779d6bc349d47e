import { applyEdits } from "../../../base/text/edit";
import type { Span } from "../../../base/text/span";
import { type Analysis, planAt } from "../../analysis";
import { readSelectLists } from "../../formats/select";
import { LimitExceeded } from "../../limits";
import { convertChecklist } from "../../output/checklistConversion";
import type { Fix } from "../../rules/rule";

/** Turns the plain list or checklist at `selection` into a `$select` list. */
export function markList(analysis: Analysis, selection: Span): (Fix & { notice?: string }) | undefined {
  const { text, plans, refusal } = analysis;
  if (refusal || planAt(analysis, selection.start) || plans.some(({ list }) => !list.syntax)) return undefined;
  try {
    const conversion = convertChecklist(text, { selection, taken: plans.map(({ list }) => list.span) });
    if (!conversion || readSelectLists(applyEdits(text, [conversion.edit])).length <= plans.length) return undefined;
    const notice = conversion.notes.join(" ") || undefined;
    return { title: "Turn into a $select list", edits: [conversion.edit], notice };
  } catch (error) {
    if (error instanceof LimitExceeded) return undefined;
    throw error;
  }
}
