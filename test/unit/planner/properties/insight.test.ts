import fc from "fast-check";
import assert from "node:assert/strict";
import { advise } from "../../../../server/src/planner/insight/advice";
import { replace } from "../../../../server/src/base/text/edit";
import { CURSOR, edited, planOf } from "../../../support/engine";
import { checkReasons } from "../../../support/planChecks";
import { caps, plainStyle, seeded, taskTrees, writeList } from "../../../support/randomLists";

const lists = fc.tuple(taskTrees(), caps).map(([tasks, cap]) => writeList(tasks, plainStyle, cap));

describe("on random lists", () => {
  it("each stated reason is true", () => {
    const seen = new Set();
    const property = fc.property(lists, (text) => {
      checkReasons(planOf(text), seen);
    });
    fc.assert(property, seeded(200));
    assert.deepEqual([...seen].sort(), ["cap", "dependency", "first", "lock", "missing_scope"]);
  });

  it("each advised edit gives the promised number of waves", () => {
    const seen = new Set();
    const property = fc.property(lists, (text) => {
      const plan = planOf(text);
      for (const { kind, sentence, entry, fix, before, after } of advise(plan)) {
        // Where the advice needs the person's words, they name files that no other task has.
        const edits = fix?.edits ?? [
          replace(entry.token, entry.prefixes.map((prefix) => `${prefix}private`).join("`, `")),
        ];
        const result = edited(text, edits).replace(CURSOR, "private");
        assert.equal(before, plan.top.waves.length);
        assert.ok(after < before);
        assert.equal(planOf(result).top.waves.length, after, `${sentence}\n${result}`);
        seen.add(kind);
      }
    });
    fc.assert(property, seeded(200));
    assert.deepEqual([...seen].sort(), ["cap", "dependency", "narrow", "scope", "share"]);
  });
});
