import { type Analysis, analyze } from "../analysis";
import type { EditOrRefusal } from "../insight/dependencyEdits";
import { renameTasks } from "../schedule/renaming";
import { withSubtasks } from "../schedule/task";
import { normalizeId } from "../formats/model";
import { applyEdits } from "../../base/text/edit";
import type { Span } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { type IdAt, idAt } from "./idOccurrences";

/** One word that every style of list can hold without quotes, and that does not mean an empty list. */
const VALID_ID = /^(?!(none|n\/a)\.?$)[\p{L}\p{N}]([\p{L}\p{M}\p{N}._/:+@-]*[\p{L}\p{M}\p{N}])?$/u;

function renameable(analysis: Analysis, offset: number): IdAt | undefined {
  const found = idAt(analysis, offset);
  return found?.plan.list.syntax && found;
}

const ambiguity = ({ tasks }: IdAt): { refusal: string } | undefined =>
  tasks.length > 1
    ? { refusal: `Several tasks have the id ${quote(tasks[0].claimedId)}. Rename it in one of those tasks.` }
    : undefined;

export function prepareRename(
  analysis: Analysis,
  offset: number,
): { span: Span; id: string } | { refusal: string } | undefined {
  const found = renameable(analysis, offset);
  if (!found) return undefined;
  const [{ source, claimedId }] = found.tasks;
  const id = source.id ? analysis.text.slice(source.id.start, source.id.end) : claimedId;
  return ambiguity(found) ?? { span: found.span, id };
}

export function rename(analysis: Analysis, offset: number, newName: string): EditOrRefusal | undefined {
  const found = renameable(analysis, offset);
  return found && (ambiguity(found) ?? renameTo(analysis, found, newName.trim().replace(/^#+\s*/, "")));
}

function renameTo(analysis: Analysis, { plan, tasks: [task] }: IdAt, name: string): EditOrRefusal {
  const id = normalizeId(name);
  if (!VALID_ID.test(id))
    return { refusal: `${quote(name)} cannot be an id. Use one word of letters and digits, with - _ or . inside it.` };

  const edits = renameTasks(plan, new Map([[task, name]]));
  // Subtasks without an id take a new one too, so the edited list is the surest judge of a clash.
  const after = analyze(applyEdits(analysis.text, edits), analysis.options).plans[analysis.plans.indexOf(plan)];
  for (const { index, claimedId } of withSubtasks(task)) {
    const renamed = after?.tasks[index];
    if (!renamed || (renamed.claimedId === claimedId && index !== task.index)) continue;
    const rival = after.ids.holdersOf(renamed.claimedId).find((holder) => holder !== renamed);
    if (rival) return { refusal: `${quote(rival.title)} already has the id ${quote(renamed.claimedId)}.` };
  }
  return { edits };
}
