import fc from "fast-check";
import assert from "node:assert/strict";
import { advise } from "../../../../server/src/planner/insight/advice";
import { criticalPath } from "../../../../server/src/planner/insight/summary";
import { why } from "../../../../server/src/planner/insight/why";
import { withSubtasks } from "../../../../server/src/planner/schedule/task";
import { replace } from "../../../../server/src/base/text/edit";
import { CURSOR, edited, planOf } from "../../../support/engine";
import { entriesConflict, tasksConflict } from "../../../support/lockOracle";
import { caps, plainStyle, seeded, taskTrees, writeList } from "../../../support/randomLists";

const lists = fc.tuple(taskTrees(), caps).map(([tasks, cap]) => writeList(tasks, plainStyle, cap));

describe("on random lists", () => {
  it("each stated reason is true", () => {
    const seen = new Set();
    const property = fc.property(lists, (text) => {
      const plan = planOf(text);
      for (const [task, { wave }] of plan.placements) {
        const { kind, other, ours, theirs } = why(plan, task);
        const before = (task.parent ? plan.inner.get(task.parent) : plan.top).waves[wave - 1]?.map(
          (placement) => placement.task,
        );
        const pathsOf = (holder) => withSubtasks(holder).flatMap(({ scope }) => scope.entries.map(({ path }) => path));
        const holds = {
          first: () => wave === 0,
          cap: () => before.length === plan.cap && before.every((each) => !tasksConflict(each, task)),
          dependency: () =>
            withSubtasks(task).some(({ dependsOn }) =>
              dependsOn.some(({ targets }) => withSubtasks(other).includes(targets[0])),
            ),
          lock: () => pathsOf(task).includes(ours) && pathsOf(other).includes(theirs) && entriesConflict(ours, theirs),
          missing_scope: () => [task, other].flatMap(withSubtasks).some(({ scope }) => scope.entries.length === 0),
        };
        assert.ok(holds[kind](), `${task.id}: ${kind}`);
        assert.ok(!other || before.includes(other));
        seen.add(kind);
      }
      assert.deepEqual(
        criticalPath(plan).map(({ wave }) => wave),
        [...plan.top.waves.keys()],
      );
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
