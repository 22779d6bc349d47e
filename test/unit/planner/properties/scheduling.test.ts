import fc from "fast-check";
import assert from "node:assert/strict";
import { levelsOf } from "../../../../server/src/planner/schedule/plan";
import { orchPlanOf, planOf } from "../../../support/engine";
import { tasksConflict } from "../../../support/lockOracle";
import { caps, plainStyle, seeded, styles, taskTrees, writeList } from "../../../support/randomLists";

function forAllPlans(check, runs = 200, shape = {}) {
  const property = fc.property(taskTrees({ faulty: true, ...shape }), caps, (tasks, cap) => {
    const text = writeList(tasks, plainStyle, cap);
    check(planOf(text), text);
  });
  fc.assert(property, seeded(runs));
}

const lineage = (task) => (task ? [...lineage(task.parent), task] : []);

function checkWaves(plan) {
  for (const { waves } of levelsOf(plan)) {
    waves.forEach((wave, index) => {
      assert.ok(wave.length > 0 && wave.length <= plan.cap);
      for (const a of wave)
        for (const b of wave)
          assert.ok(a === b || !tasksConflict(a.task, b.task), `${a.task.id} and ${b.task.id} conflict`);
      for (const later of waves.slice(index + 1).flat()) {
        const couldJoin =
          later.readyIn <= index &&
          wave.length < plan.cap &&
          wave.every(({ task }) => !tasksConflict(task, later.task));
        assert.ok(!couldJoin, `${later.task.id} would fit in wave ${index + 1}`);
      }
    });
  }
}

function checkOrder({ placements }) {
  for (const task of placements.keys()) {
    for (const target of task.dependsOn.flatMap(({ targets }) => targets)) {
      const [ours, theirs] = [lineage(task), lineage(target)];
      const fork = ours.findIndex((each, depth) => each !== theirs[depth]);
      assert.ok(placements.has(target));
      assert.ok(
        placements.get(theirs[fork]).wave < placements.get(ours[fork]).wave,
        `${target.id} is not before ${task.id}`,
      );
    }
  }
}

/** Breadth first over sets of finished tasks, trying every wave that is allowed. */
function fewestWaves({ top, cap }) {
  const tasks = top.waves.flat().map(({ task }) => task);
  const setOf = (test) => tasks.reduce((set, task, bit) => (test(task) ? set | (1 << bit) : set), 0);
  const needs = tasks.map((task) => setOf((other) => task.dependsOn.some(({ targets }) => targets.includes(other))));
  const rivals = tasks.map((task) => setOf((other) => other !== task && tasksConflict(task, other)));
  let states = new Set([0]);
  for (let waves = 0; ; waves++) {
    if (states.has((1 << tasks.length) - 1)) return waves;
    const next = new Set();
    const grow = (done, wave, size, from) => {
      next.add(done | wave);
      for (let bit = from; bit < tasks.length && size < cap; bit++) {
        if (!(done & (1 << bit)) && !(needs[bit] & ~done) && !(rivals[bit] & wave))
          grow(done, wave | (1 << bit), size + 1, bit + 1);
      }
    };
    for (const done of states) grow(done, 0, 0, 0);
    states = next;
  }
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
