import { flatten } from "../../base/collections";
import type { Level } from "../schedule/level";
import { locksEverything } from "../schedule/locks";
import { EVERYTHING } from "../schedule/paths";
import { levelsOf } from "../schedule/plan";
import { type Task, withSubtasks } from "../schedule/task";
import { quote } from "../../base/text/words";
import { holdsKey } from "./joinedKey";
import { idSpan, selectRule } from "./rule";

export const broadScope = selectRule("broad_scope", "warning", function* (plan) {
  // With one task to a wave, no scope keeps anything out.
  if (plan.cap === 1) return;
  const reported = new Set<Task>();
  for (const [alone, other] of levelsOf(plan).flatMap(keptApart)) {
    for (const task of withSubtasks(alone)) {
      const entry = task.scope.entries.find(({ prefixes, unclear }) => !unclear && prefixes.includes(EVERYTHING));
      if (!entry || task.done || entry.inherited || reported.has(task) || holdsKey(plan.list, entry.token)) continue;
      reported.add(task);
      yield {
        span: entry.token ?? task.source.head,
        message: `${quote(entry.path)} names no folder, so it locks every file and keeps ${quote(alone.id)} and ${quote(other.id)} in separate waves. Start it with the folder that the task edits.`,
        task,
        related: [{ span: idSpan(other), message: `${quote(other.id)} was ready at the same time.` }],
      };
    }
  }
});

/** Each task that locks everything, with another that was ready while it waited or ran. */
function keptApart({ waves }: Level): [Task, Task][] {
  const pairs: [Task, Task][] = [];
  let earliestLater: { task: Task; readyIn: number } | undefined;
  for (const placement of flatten(waves).reverse()) {
    const { task, wave, readyIn, locks, reason } = placement;
    if (locksEverything(locks)) {
      if (reason.kind === "lock") pairs.push([task, reason.rival]);
      else if (earliestLater && earliestLater.readyIn <= wave) pairs.push([task, earliestLater.task]);
    }
    if (!earliestLater || readyIn <= earliestLater.readyIn) earliestLater = placement;
  }
  return pairs;
}
