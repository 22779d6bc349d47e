import fc from "fast-check";
import assert from "node:assert/strict";
import { formats } from "../../../../server/src/planner/formats/registry";
import { advise } from "../../../../server/src/planner/insight/advice";
import { toOrchPlan } from "../../../../server/src/planner/output/orchPlan";
import { next } from "../../../../server/src/runner/next";
import { findTask } from "../../../../server/src/planner/schedule/plan";
import { tasksConflict } from "../../../support/lockOracle";
import { awaitedBy, checkOrder, checkReasons, checkWaves, fewestWaves } from "../../../support/planChecks";
import { seeded } from "../../../support/randomLists";
import { drafts, planOfFiles, planOptions, writers } from "../../../support/randomPlans";

const idsOf = (tasks) => tasks.map(({ id }) => id);
const leavesOf = ({ tasks }) => tasks.filter(({ source }) => source.subtasks.length === 0);
const everyOf = (tasks = []) => tasks.flatMap((task) => [task, ...everyOf(task.subtasks)]);
const unstarted = (tasks) => tasks.map((task) => ({ ...task, state: task.state === "done" ? "done" : "open" }));

for (const { kind, label } of formats.filter(({ traits }) => !traits.isContext))
  describe(`on random plans of ${label}`, () => {
    const planned = (tasks, options) => {
      assert.ok(writers[kind], `test/support/randomPlans.ts has no writer for "${kind}"`);
      const plan = planOfFiles(writers[kind](tasks), options);
      assert.deepEqual([plan.list.kind, leavesOf(plan).length], [kind, tasks.length]);
      return plan;
    };
    const forAll = (check, runs = 15, maxLength = 8) =>
      fc.assert(fc.property(drafts(maxLength), planOptions, fc.nat(), check), seeded(runs));

    it("waves are safe, full and in order, for reasons that are true, and no task is lost", () =>
      forAll(
        (tasks, options) => {
          const plan = planned(tasks, options);
          [checkWaves, checkOrder, checkReasons].forEach((check) => check(plan));
          const exported = toOrchPlan(plan, { locator: "", createdAt: new Date(0) });
          const scheduled = idsOf(everyOf(exported.tasks));
          assert.deepEqual([...scheduled, ...idsOf(everyOf(exported.unscheduled))].sort(), idsOf(plan.tasks).sort());
          for (const id of everyOf(exported.tasks).flatMap((task) => task.depends_on))
            assert.ok(scheduled.includes(id));
        },
        10,
        30,
      ));

    it("no plan has fewer waves", () =>
      forAll((tasks, options) => {
        const plan = planned(unstarted(tasks), options);
        if (plan.tasks.every(({ state }) => state !== "under-way"))
          assert.equal(plan.top.waves.length, fewestWaves(plan));
      }));

    it("--done equals ticking", () =>
      forAll((tasks, options, luck) => {
        const plan = planned(tasks, options);
        const isChosen = (_, index) =>
          (luck >> (index + 3)) & (luck >> (index + 11)) & 1 || index === luck % tasks.length;
        const ticked = tasks.map((task, index) => (isChosen(task, index) ? { ...task, state: "done" } : task));
        assert.deepEqual(next(plan, idsOf(leavesOf(plan).filter(isChosen))), next(planned(ticked, options)));
      }));

    it("next offers the plan's first wave", () =>
      forAll((tasks, options) => {
        const plan = planned(tasks, options);
        const first = (plan.top.waves[0] ?? []).map(({ task }) => task);
        // The plan cannot start work under way that is out of turn, overlaps other such work or exceeds the cap.
        if (plan.tasks.some((task) => task.state === "under-way" && !task.parent && !first.includes(task))) return;
        const offered = next(plan).ready.filter(({ parent }) => !parent);
        assert.deepEqual(idsOf(offered).sort(), idsOf(first.filter(({ state }) => state === "open")).sort());
      }));

    it("next reaches the end safely in whatever order tasks finish", () =>
      forAll((tasks, options, luck) => {
        const plan = planned(unstarted(tasks), options);
        const [done, running] = [[], []];
        for (let step = next(plan); !step.finished; step = next(plan, done, running)) {
          for (const task of step.ready.map(({ id }) => findTask(plan, id))) {
            const work =
              task.subtasks.find(
                ({ id, done: ticked }) =>
                  !ticked &&
                  !done.includes(id) &&
                  awaitedBy(findTask(plan, id)).every((each) => done.includes(each.id)),
              ) ?? task;
            assert.ok(
              awaitedBy(work).every(({ id }) => done.includes(id)),
              `${work.id} starts early`,
            );
            assert.ok(
              running.every((id) => !tasksConflict(findTask(plan, id), work)),
              `${work.id} conflicts`,
            );
            running.push(work.id);
          }
          assert.ok(running.length > 0, "it is stuck");
          done.push(...running.splice(luck % running.length, 1));
        }
      }, 8));

    it("advice to drop a dependency comes true", () =>
      forAll((tasks, options) => {
        const plan = planned(tasks, options);
        const numberOf = (id) => leavesOf(plan).findIndex((task) => task.id === id) + 1;
        for (const { sentence, after } of advise(plan).filter((advice) => advice.kind === "dependency")) {
          const [waiter, target] = [...sentence.matchAll(/"(.*?)"/g)].map(([, id]) => numberOf(id));
          const edited = tasks.map((task) =>
            task.number === waiter ? { ...task, needs: task.needs.filter((need) => need !== target) } : task,
          );
          assert.equal(planned(edited, options).top.waves.length, after, sentence);
        }
      }, 8));
  });
