import { levelsOf } from "../schedule/plan";
import { plural } from "../../base/text/words";
import type { Rule } from "./rule";

export const assumedDisjoint: Rule = {
  code: "assumed_disjoint",
  severity: "info",
  *check(plan) {
    if (!plan.assumeDisjoint) return;
    const ids = levelsOf(plan)
      .flatMap(({ waves }) => waves.filter((wave) => wave.length > 1).flat())
      .filter(({ locks }) => locks.some(({ entry, holder }) => !entry && !holder.source.parallel))
      .map(({ task }) => task.id);
    if (ids.length === 0) return;
    yield {
      span: plan.list.anchor,
      message: `The plan assumes that ${plural(ids.length, "task")} without a scope can share a wave, and nothing has checked that. Name the files that each one edits.`,
      subjects: ids,
    };
  },
};
