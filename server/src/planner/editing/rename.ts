import { type Analysis, reanalyze } from "../analysis";
import type { EditOrRefusal } from "../insight/dependencyEdits";
import type { Plan } from "../schedule/plan";
import { renameTasks } from "../schedule/renaming";
import { withSubtasks } from "../schedule/task";
import { formatOf } from "../formats";
import { normalizeId } from "../formats/model";
import type { Span } from "../../base/text/span";
import { quote } from "../../base/text/words";
import { type IdAt, idAt } from "./idOccurrences";

/** One word that every style of list can hold without quotes, and that does not mean an empty list. */
const VALID_ID = /^(?!(none|n\/a)\.?$)[\p{L}\p{N}]([\p{L}\p{M}\p{N}._/:+@-]*[\p{L}\p{M}\p{N}])?$/u;

function renameable(analysis: Analysis, offset: number): IdAt | undefined {
  const found = idAt(analysis, offset);
  return found?.plan.list.editor && (found.plan.list.syntax ?? found.tasks[0].source.id) && found;
}

function obstacle({ plan, tasks: [task, other] }: IdAt): { refusal: string } | undefined {
  const { source, claimedId } = task;
  if (other && other.claimedId !== claimedId)
    return { refusal: "This stands for several tasks. Rename each one where it is defined." };
  if (other) return { refusal: `Several tasks have the id ${quote(claimedId)}. Rename it in one of those tasks.` };
  if (source.id && plan.list.editor?.rewriteId(source, source.id, claimedId).length === 0)
    return {
      refusal: `${formatOf(plan.list).label} keeps an id in the name of its file, so it cannot be renamed here.`,
    };
  return undefined;
}

export function prepareRename(
  analysis: Analysis,
  offset: number,
): { span: Span; id: string } | { refusal: string } | undefined {
  const found = renameable(analysis, offset);
  if (!found) return undefined;
  const [{ source, claimedId }] = found.tasks;
  const id = source.id ? analysis.text.slice(source.id.start, source.id.end) : claimedId;
  return obstacle(found) ?? { span: found.span, id };
}

export function rename(analysis: Analysis, offset: number, newName: string): EditOrRefusal | undefined {
  const found = renameable(analysis, offset);
  return found && (obstacle(found) ?? renameTo(analysis, found, newName.trim().replace(/^#+\s*/, "")));
}

function renameTo(analysis: Analysis, { plan, tasks: [task] }: IdAt, name: string): EditOrRefusal {
  const id = normalizeId(name);
  if (!VALID_ID.test(id))
    return { refusal: `${quote(name)} cannot be an id. Use one word of letters and digits, with - _ or . inside it.` };

  const edits = renameTasks(plan, new Map([[task, name]]));
  // Subtasks without an id take a new one too, so the edited list is the surest judge of a clash.
  const after = reanalyze(analysis, edits).plans[analysis.plans.indexOf(plan)];
  for (const { index, claimedId } of withSubtasks(task)) {
    const renamed = after?.tasks[index];
    if (!renamed || (renamed.claimedId === claimedId && index !== task.index)) continue;
    const rival = after.ids.holdersOf(renamed.claimedId).find((holder) => holder !== renamed);
    if (rival) return { refusal: `${quote(rival.title)} already has the id ${quote(renamed.claimedId)}.` };
  }
  // Other tools know a task by the shape of its id, and a range by the ids at its ends.
  if (!plan.list.syntax && (after?.tasks[task.index]?.claimedId !== id || edgesOf(after) !== edgesOf(plan)))
    return { refusal: `With the id ${quote(name)} the plan would read differently. Use one like ${quote(task.id)}.` };
  return { edits };
}

const edgesOf = ({ tasks }: Plan): string =>
  JSON.stringify(tasks.map(({ dependsOn }) => dependsOn.flatMap(({ targets }) => targets.map(({ index }) => index))));
