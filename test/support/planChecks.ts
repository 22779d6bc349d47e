// What must hold for any plan, in whatever format it was written.
import assert from "node:assert/strict";
import { criticalPath } from "../../server/src/planner/insight/summary";
import { why } from "../../server/src/planner/insight/why";
import { levelsOf } from "../../server/src/planner/schedule/plan";
import { followedTasks, withSubtasks } from "../../server/src/planner/schedule/task";
import { entriesConflict, tasksConflict } from "./lockOracle";

const lineage = (task) => (task ? [...lineage(task.parent), task] : []);

export const awaitedBy = (task) =>
  [...task.dependsOn.flatMap(({ targets }) => targets), ...followedTasks(task)].filter(({ done }) => !done);

export function checkWaves(plan) {
  for (const { waves } of levelsOf(plan)) {
    waves.forEach((wave, index) => {
      assert.ok(wave.length > 0 && wave.length <= plan.cap);
      for (const a of wave)
        for (const b of wave)
          assert.ok(a === b || !tasksConflict(a.task, b.task), `${a.task.id} and ${b.task.id} conflict`);
      for (const later of waves.slice(index + 1).flat()) {
        const couldJoin =
          later.readyIn <= index &&
          !waves
            .slice(index + 1)
            .flat()
            .some(({ task }) => task !== later.task && task.state === "under-way" && tasksConflict(task, later.task)) &&
          wave.length < plan.cap &&
          wave.every(({ task }) => !tasksConflict(task, later.task));
        assert.ok(!couldJoin, `${later.task.id} would fit in wave ${index + 1}`);
      }
    });
  }
}

export function checkOrder({ placements }) {
  for (const task of placements.keys()) {
    for (const target of awaitedBy(task)) {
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
export function fewestWaves({ top, cap }) {
  const tasks = top.waves.flat().map(({ task }) => task);
  const setOf = (test) => tasks.reduce((set, task, bit) => (test(task) ? set | (1 << bit) : set), 0);
  const needs = tasks.map((task) =>
    setOf((other) =>
      withSubtasks(task)
        .filter(({ done }) => !done)
        .flatMap(awaitedBy)
        .some((target) => withSubtasks(other).includes(target) && other !== task),
    ),
  );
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

/** Adds the kinds of reason that it meets to `seen`. */
export function checkReasons(plan, seen = new Set()) {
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
        withSubtasks(task)
          .flatMap(awaitedBy)
          .some((target) => withSubtasks(other).includes(target)),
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
}
