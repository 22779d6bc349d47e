import { plural } from "../../base/text/words";
import type { Rule } from "./rule";

export const assumedParallel: Rule = {
  code: "assumed_parallel",
  severity: "info",
  *check({ options, list, top }) {
    if (!options.parallel || !list.orderIsAssumed) return;
    const ids = top.waves.flatMap((wave) => (wave.length > 1 ? wave.map(({ task }) => task.id) : []));
    if (ids.length === 0) return;
    yield {
      span: list.anchor,
      message: `The plan runs ${plural(ids.length, "task")} side by side that the file lists one after another, since their text shows no order. Check that none needs another's result.`,
      subjects: ids,
    };
  },
};
