import { unique } from "../../base/collections";
import type { Edit } from "../../base/text/edit";
import { quote } from "../../base/text/words";
import { formatOf } from "../formats";
import { describeCycle } from "../schedule/cycles";
import type { Plan } from "../schedule/plan";
import { followedTasks, type Task } from "../schedule/task";

export type EditOrRefusal =
  | {
      readonly edits: readonly Edit[];
      /** The tasks whose waits the edits write down, since they would be lost otherwise. */
      readonly spelledOut?: readonly Task[];
    }
  | { readonly refusal: string };

function cannotWrite({ list }: Plan): EditOrRefusal {
  const cause = list.editor ? "cannot write this change here" : `does not edit ${formatOf(list).label} plans`;
  return { refusal: `OrchPlan ${cause}. Change the file itself, or import it as a $select list to edit it here.` };
}

/** Makes `task` wait for `target`, and keeps every other wait. */
export function addDependency(plan: Plan, task: Task, target: Task): EditOrRefusal {
  const { editor } = plan.list;
  if (!editor) return cannotWrite(plan);
  const losers = losersOfImpliedOrder(plan, task, target);
  const refusal = objectionTo(plan, task, target, losers);
  if (refusal) return { refusal };

  const impliedIds = (waiter: Task): string[] => {
    const written = new Set(waiter.dependsOn.flatMap(({ targets }) => targets));
    return unique(followedTasks(waiter).flatMap((each) => (written.has(each) ? [] : each.claimedId)));
  };
  const spelledOut = losers.filter((each) => impliedIds(each).length > 0);
  const changes = unique([task, ...spelledOut]).map((waiter) => {
    if (!spelledOut.includes(waiter)) return editor.addDependency(waiter.source, target.id);
    return (
      editor.addDependencies?.(waiter.source, [...impliedIds(waiter), ...(waiter === task ? [target.id] : [])]) ?? []
    );
  });
  return changes.every((edits) => edits.length > 0) ? { edits: changes.flat(), spelledOut } : cannotWrite(plan);
}

export function removeDependency(plan: Plan, task: Task, target: Task): EditOrRefusal {
  const tokens = task.dependsOn.filter(({ targets }) => targets.includes(target)).map(({ token }) => token);
  if (tokens.length === 0) return { refusal: `${quote(task.id)} has no written dependency on ${quote(target.id)}.` };
  const edits = plan.list.editor?.removeDependencies(task.source, tokens) ?? [];
  return edits.length > 0 ? { edits } : cannotWrite(plan);
}

const isLater = (task: Task, other: Task): boolean => (task.source.turn?.stage ?? 0) > (other.source.turn?.stage ?? 0);

/** Its written dependencies are its order, and not its file. */
export const statesOrder = ({ tasks }: Plan): boolean => tasks.some(({ source }) => source.statesItsOrder);

/** The tasks that would no longer take the order that the file implies, once the dependency is written. */
function losersOfImpliedOrder(plan: Plan, task: Task, target: Task): Task[] {
  const { list, tasks } = plan;
  const addingStatesOrder = list.editor?.addingStatesOrder ?? false;
  const changesWholeFile = statesOrder(plan) ? isLater(target, task) : addingStatesOrder;
  const affected = changesWholeFile ? tasks : addingStatesOrder ? [task] : [];
  return affected.filter(({ source }) => !source.statesItsOrder);
}

function objectionTo(plan: Plan, task: Task, target: Task, losers: readonly Task[]): string | undefined {
  const [waiter, awaited] = [quote(task.id), quote(target.id)];
  if (task.done) return `${waiter} is finished, so it cannot wait for anything.`;
  if (task.dependsOn.some(({ targets }) => targets.includes(target))) return `${waiter} already depends on ${awaited}.`;
  if (losers.includes(task) && followedTasks(task).includes(target)) return `${waiter} already waits for ${awaited}.`;
  const named = [target, ...losers.flatMap(followedTasks)];
  // Only a `$select` list knows a task by its position.
  const nameless = plan.list.syntax ? undefined : named.find(({ source }) => !source.id);
  if (nameless) return `The file has no id for ${quote(nameless.title)}, so nothing can name it. Give it one first.`;
  const twice = named.find(({ claimedId }) => plan.ids.holdersOf(claimedId).length > 1);
  if (twice) return `Several tasks have the id ${quote(twice.claimedId)}. Make it unique first.`;
  const cycle = plan.graph.cycleIfAdded(task, target);
  if (cycle) return `That would close a cycle: ${describeCycle(cycle)}.`;
  // Only the `parallel` option hides this cycle, and the file must hold without it.
  if (plan.list.orderIsAssumed && !statesOrder(plan) && isLater(target, task) && !target.done)
    return `The file puts ${waiter} before ${awaited}, so without Parallel that would close a cycle. Move ${awaited} ahead of it instead.`;
  return undefined;
}
