import type { Plan } from "../../schedule/plan";
import { siblingAncestors, type Task } from "../../schedule/task";
import { waveOf } from "../waveOf";
import type { EntryAt } from "./entry";
import type { Completion } from "./item";

/** The ids that `task` could name, without those that it names already. */
export function idCompletions(plan: Plan, task: Task, entry: EntryAt, isDependency: boolean): Completion[] {
  const named = [...task.dependsOn, ...task.relatedTo].filter(({ token }) => entry.others.has(token.value));
  const excluded = new Set([task, ...named.flatMap(({ targets }) => targets)]);
  const closesCycle = isDependency ? cycleTest(plan, task) : () => false;
  return [...plan.ids.ids].flatMap((id) => {
    const holders = plan.ids.holdersOf(id);
    const [holder] = holders;
    if (!holder || holders.some((each) => excluded.has(each) || closesCycle(each))) return [];
    return { kind: "id", label: id, detail: `${holder.title} (${waveOf(plan, holder)})`, ...entry.write(id) };
  });
}

/** `cycleIfAdded` for every target at once. Dependencies join only siblings, so one search serves all levels. */
function cycleTest({ graph }: Plan, task: Task): (target: Task) => boolean {
  const waiting = new Set<Task>();
  for (let own: Task | undefined = task; own; own = own.parent) waiting.add(own);
  for (const each of waiting) for (const { from } of graph.dependantsOf(each)) waiting.add(from);
  return (target) => waiting.has(siblingAncestors(task, target)[1]);
}
