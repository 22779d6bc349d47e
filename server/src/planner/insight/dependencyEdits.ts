import { describeCycle } from "../schedule/cycles";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import type { Edit } from "../../base/text/edit";
import { quote } from "../../base/text/words";

export type EditOrRefusal = { readonly edits: readonly Edit[] } | { readonly refusal: string };

const READ_ONLY = {
  refusal: "OrchPlan cannot write this change in the format of this file. Import it as a $select list to edit it here.",
};

const unlessEmpty = (edits: readonly Edit[] = []): EditOrRefusal => (edits.length > 0 ? { edits } : READ_ONLY);

/** Makes `task` wait for `target`. */
export function addDependency({ list, graph, ids }: Plan, task: Task, target: Task): EditOrRefusal {
  if (task.dependsOn.some(({ targets }) => targets.includes(target)))
    return { refusal: `${quote(task.id)} already depends on ${quote(target.id)}.` };
  if (ids.holdersOf(target.claimedId).length > 1)
    return { refusal: `Several tasks have the id ${quote(target.claimedId)}. Make it unique first.` };
  const cycle = graph.cycleIfAdded(task, target);
  if (cycle) return { refusal: `That would close a cycle: ${describeCycle(cycle)}.` };
  return unlessEmpty(list.editor?.addDependency(task.source, target.id));
}

export function removeDependency({ list }: Plan, task: Task, target: Task): EditOrRefusal {
  const tokens = task.dependsOn.filter(({ targets }) => targets.includes(target)).map(({ token }) => token);
  if (tokens.length === 0) return { refusal: `${quote(task.id)} has no written dependency on ${quote(target.id)}.` };
  return unlessEmpty(list.editor?.removeDependencies(task.source, tokens));
}
