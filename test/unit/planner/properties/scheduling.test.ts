import fc from "fast-check";
import assert from "node:assert/strict";
import { orchPlanOf, planOf } from "../../../support/engine";
import { checkOrder, checkWaves, fewestWaves } from "../../../support/planChecks";
import { caps, plainStyle, seeded, styles, taskTrees, writeList } from "../../../support/randomLists";

function forAllPlans(check, runs = 200, shape = {}) {
  const property = fc.property(taskTrees({ faulty: true, ...shape }), caps, (tasks, cap) => {
    const text = writeList(tasks, plainStyle, cap);
    check(planOf(text), text);
  });
  fc.assert(property, seeded(runs));
}

describe("on random lists", () => {
  it("a wave is a maximal set of ready tasks without conflicting locks", () => forAllPlans(checkWaves));

  it("every dependency comes in an earlier wave", () => forAllPlans(checkOrder));

  it("both hold beyond the exact search", () =>
    forAllPlans((plan) => [checkWaves, checkOrder].forEach((check) => check(plan)), 30, {
      faulty: false,
      depth: 0,
      maxLength: 70,
    }));

  it("no task is lost, and no edge of the plan dangles", () =>
    forAllPlans((plan, text) => {
      const every = (tasks = []) => tasks.flatMap((task) => [task, ...every(task.subtasks)]);
      const { tasks, unscheduled } = orchPlanOf(text);
      const count = (sources) =>
        sources.reduce(
          (sum, { agent, subtasks }) => sum + 1 + (agent?.value === "orchestrator" ? count(subtasks) : 0),
          0,
        );
      const ids = [...every(tasks), ...every(unscheduled)].map(({ id }) => id);
      assert.equal(ids.length, count(plan.list.tasks));
      assert.equal(new Set(ids).size, ids.length);
      const scheduled = every(tasks).map(({ id }) => id);
      for (const task of every(tasks))
        for (const id of [...task.depends_on, ...(task.related_to ?? [])]) assert.ok(scheduled.includes(id));
    }));

  it("the number of waves is the one that trying everything finds", () =>
    forAllPlans(
      (plan) => assert.deepEqual([plan.top.waves.length, plan.top.floor], Array(2).fill(fewestWaves(plan))),
      400,
      { faulty: false, depth: 0, maxLength: 12 },
    ));

  it("the way a list is written does not change its plan", () => {
    const meaning = (text) => ({ ...orchPlanOf(text), warnings: undefined });
    const property = fc.property(taskTrees(), styles, (tasks, style) =>
      assert.deepEqual(meaning(writeList(tasks, style)), meaning(writeList(tasks))),
    );
    fc.assert(property, seeded(300));
  });
});
