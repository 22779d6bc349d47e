import type { Level } from "../schedule/level";
import { numberLocks } from "../schedule/locks";
import { selectRule } from "./rule";

export const linearGraph = selectRule("linear_graph", "hint", function* ({ top, inner, list }) {
  for (const [task, level] of [[undefined, top] as const, ...inner]) {
    if (!isNeedlessChain(level)) continue;
    yield {
      span: task?.source.head ?? list.anchor,
      message: `These ${level.waves.length} tasks touch different files but form one chain, so only one runs at a time. Drop each dependency that only records the order in which you thought of them.`,
      task,
      subjects: level.waves.flat().map((placement) => placement.task.id),
    };
  }
});

function isNeedlessChain({ waves }: Level): boolean {
  if (waves.length < 3 || !waves.every(([only, other], index) => !other && only?.readyIn === index)) return false;
  const locks = waves.flat().map((placement) => placement.locks);
  const { enclosing } = numberLocks(locks);
  return enclosing.length === locks.flat().length && enclosing.every((outer) => outer.length === 0);
}
