import { remember } from "../../base/memo";
import type { Level } from "../schedule/level";
import { levelsOf, type Plan } from "../schedule/plan";
import { unusedIds } from "../schedule/renaming";
import type { Task } from "../schedule/task";
import { quote } from "../../base/text/words";
import { idSpan, selectRule } from "./rule";

export const missingCheckpoint = selectRule("missing_checkpoint", "hint", function* (plan, { editor }) {
  let ends: Map<Task, bigint> | undefined;
  for (const wave of levelsOf(plan).flatMap((level) => level.waves)) {
    const tasks = wave.map(({ task }) => task).filter(({ role }) => role === "implementation");
    const pair = tasks.length > 1 ? unjoinedPair(tasks, (ends ??= finalDependants(plan))) : undefined;
    if (!pair) continue;
    const [first, second] = pair;
    yield {
      span: second.source.role ?? second.source.head,
      message: `${quote(first.id)} and ${quote(second.id)} are built side by side and no task depends on both, so nothing checks that they fit together. Add a checkpoint.`,
      task: second,
      subjects: [first.id, second.id],
      related: [{ span: idSpan(first), message: `${quote(first.id)} is in the same wave.` }],
      fixes: () => {
        const ids = [...new Set(tasks.map(({ claimedId }) => claimedId))];
        const words = [
          ["id", unusedIds(plan).take("checkpoint")],
          ["role", "checkpoint"],
        ] as const;
        return [
          { title: "Add a checkpoint", edits: editor.appendTask("Check that the parts work together.", words, ids) },
        ];
      },
    };
  }
});

/** For each task, the set of last tasks that wait for it, directly or not. Two tasks are joined if their sets meet. */
function finalDependants(plan: Plan): Map<Task, bigint> {
  const ends = new Map<Task, bigint>();
  const bits = new Map<Task, bigint>();
  const bitOf = (task: Task): bigint => remember(bits, task, () => 1n << BigInt(bits.size));
  const visit = (level: Level | undefined, inherited: bigint): void => {
    for (const { task } of level?.waves.flat().reverse() ?? []) {
      const set = plan.graph
        .naming(task)
        .reduce((all, step) => all | (ends.get(step.task) || bitOf(step.task)), inherited);
      ends.set(task, set);
      visit(plan.inner.get(task), set);
    }
  };
  visit(plan.top, 0n);
  return ends;
}

function unjoinedPair(tasks: readonly Task[], ends: ReadonlyMap<Task, bigint>): [Task, Task] | undefined {
  const endsOf = (task: Task): bigint => ends.get(task) ?? 0n;
  if (tasks.reduce((common, task) => common & endsOf(task), -1n) !== 0n) return undefined;
  for (const second of tasks) {
    const first = tasks.find((task) => task === second || (endsOf(task) & endsOf(second)) === 0n);
    if (first && first !== second) return [first, second];
  }
  return undefined;
}
