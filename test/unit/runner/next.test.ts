import fc from "fast-check";
import assert from "node:assert/strict";
import { next, nextText } from "../../../server/src/runner/next";
import { findConflict, locksOf } from "../../../server/src/planner/schedule/locks";
import { findTask } from "../../../server/src/planner/schedule/plan";
import { list, md, planOf, scoped, task, team } from "../../support/engine";

const words = (text = "") => text.split(" ").filter(Boolean);
const idsOf = (tasks) => tasks.map(({ id }) => id);
const nextOf = (text, { done = "", running = "", ...options } = {}) =>
  next(planOf(text, options), words(done), words(running));
const ready = (text, state?) => idsOf(nextOf(text, state).ready).join(" ");
const reason = (text, id, state?) => nextOf(text, state).waiting.find((each) => each.id === id).reason;

describe("next", () => {
  const chains = list(scoped("a"), scoped("b"), scoped("a2", "depends_on: a"), scoped("b2", "depends_on: b"));

  it("starts a task without waiting for the rest of the wave", () => {
    assert.equal(ready(chains), "a b");
    assert.equal(ready(chains, { done: "a", running: "b" }), "a2");
  });

  it("says why the others wait", () => {
    const text = list(
      scoped("a"),
      task("x", "scope: a/x.ts"),
      task("loose"),
      scoped("z", "depends_on: a, x"),
      scoped("y"),
    );
    assert.equal(
      nextText(nextOf(text, { running: "a" })) + "\n",
      md`
        Start now:
          y: Do y
        Running: a
        Waiting:
          x: Its "a/x.ts" overlaps "a" of "a".
          z: It waits for "a" and "x".
          loose: It has no scope, so "loose" cannot run beside "a".
      `,
    );
  });

  it("lets a running task keep its locks against a better one", () => {
    const text = list(task("a", "scope: src/x.ts"), task("b", "scope: src/**", "role: contract"));
    assert.equal(ready(text), "b");
    assert.deepEqual(reason(text, "b", { running: "a" }), {
      kind: "lock",
      text: 'Its "src/**" overlaps "src/x.ts" of "a".',
      task: "a",
      entry: "src/**",
      otherEntry: "src/x.ts",
    });
  });

  it("starts nothing beside a task without a scope, unless told to assume it disjoint", () => {
    const text = list(task("a"), scoped("b"));
    assert.equal(reason(text, "b", { running: "a" }).text, '"a" has no scope, so "b" cannot run beside "a".');
    assert.equal(ready(text, { running: "a", assumeDisjoint: true }), "b");
  });

  it("counts running tasks against the cap", () => {
    const text = list(scoped("a"), scoped("b"), scoped("c", "role: contract"));
    assert.equal(ready(text, { running: "a", cap: 2 }), "c");
    assert.equal(reason(text, "b", { running: "a", cap: 2 }).kind, "cap");
    assert.equal(ready(text, { running: "a b", cap: 1 }), "");
  });

  it("takes ticked tasks as finished where the list says so", () => {
    const text = chains.replace("Do a\n", "[x] Do a\n");
    assert.equal(ready(text), "a b");
    const skipping = text.replace("\n", "\nskip_done: true\n");
    assert.equal(ready(skipping), "b a2");
    assert.throws(() => nextOf(skipping, { running: "a" }), /"a" is given as running, but the file marks it/);
  });

  it("takes a task that the file marks as under way for running, until it is given as done", () => {
    const status = ["done", "in-progress", "pending"];
    const tasks = status.map((status, id) => ({ id, title: `Edit src/a.ts`, status, dependencies: [] }));
    const [text, path] = [JSON.stringify({ tasks }), ".taskmaster/tasks/tasks.json"];
    assert.deepEqual(nextOf(text, { path }).running, ["1"]);
    assert.equal(reason(text, "2", { path }).kind, "lock");
    assert.equal(ready(text, { path, done: "1" }), "2");
  });

  it("tells a finished job from a stuck one", () => {
    assert.equal(nextText(nextOf(chains, { done: "a b a2 b2" })), "Every task is finished.");
    const stuck = nextOf(list(scoped("a", "depends_on: nope"), scoped("b", "depends_on: a")));
    assert.equal(stuck.finished, false);
    assert.deepEqual(
      stuck.waiting.map(({ reason }) => reason.kind),
      ["unknown_deps", "blocked_task"],
    );
  });

  it("frees the dependants of a faulty task that was done all the same", () => {
    assert.equal(ready(list(scoped("a", "depends_on: nope"), scoped("b", "depends_on: a")), { done: "a" }), "b");
    const cycle = list(scoped("a", "depends_on: c"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b"));
    assert.equal(reason(cycle, "c").kind, "cycle");
    assert.equal(ready(cycle, { done: "a" }), "b");
    assert.equal(reason(cycle, "c", { done: "a" }).text, 'It waits for "b".');
  });

  it("starts nothing that max_tasks left out", () => {
    assert.equal(reason(chains, "a2", { done: "a b", maxTasks: 2 }).kind, "max_tasks");
  });

  it("warns of running tasks that overlap", () => {
    const { warnings } = nextOf(list(scoped("a"), task("b", "scope: a/b")), { running: "a b" });
    assert.deepEqual(warnings, ['"a" and "b" are both running, but their scopes overlap.']);
  });

  it("reads ids as the list does, and refuses those that cannot be right", () => {
    assert.equal(ready(list(scoped("__proto__"), scoped("b", "depends_on: `__proto__`")), { done: "#__PROTO__" }), "b");
    assert.throws(() => nextOf(list(scoped("review")), { done: "reviw" }), /Did you mean "review"/);
    assert.throws(() => nextOf(chains, { done: "a", running: "a" }), /"a" is given as running, but also as done/);
  });

  describe("with subtasks", () => {
    const text = list(
      team("web", [scoped("x"), scoped("y"), scoped("z", "depends_on: x")]),
      task("rival", "scope: z/"),
      scoped("after", "depends_on: x"),
    );

    it("offers the orchestrator, and its subtasks once it runs", () => {
      assert.equal(ready(text), "web");
      assert.deepEqual(
        nextOf(text, { running: "web" }).ready.map(({ id, parent }) => `${parent}/${id}`),
        ["web/x", "web/y"],
      );
    });

    it("holds the orchestrator's locks from its first subtask to its last", () => {
      assert.equal(ready(text, { done: "x" }), "after y z");
      assert.equal(reason(text, "rival", { running: "y" }).task, "web");
      assert.equal(reason(text, "rival", { done: "x" }).task, "web");
    });

    it("finishes the orchestrator with its last subtask, unless it still runs", () => {
      assert.equal(ready(text, { done: "x y z" }), "rival after");
      assert.equal(ready(text, { done: "x y z", running: "web" }), "after");
      assert.equal(ready(text, { done: "web" }), "rival after");
    });

    it("keeps a subtask away from a running task of another level", () => {
      assert.equal(reason(text, "z", { done: "x", running: "rival" }).task, "rival");
    });
  });

  describe("on any list", () => {
    const row = fc.record({
      scope: fc.constantFrom("a/", "a/b/", "a/c/", "d/", "e/", "f/", "none"),
      needs: fc.array(fc.nat(), { maxLength: 2 }),
    });
    const plans = fc
      .tuple(fc.array(row, { minLength: 1, maxLength: 12 }), fc.constantFrom(1, 2, 3, Infinity))
      .map(([rows, cap]) => {
        const tasks = rows.map(({ scope, needs }, index) =>
          task(
            `t${index}`,
            `scope: ${scope}`,
            `depends_on: [${index > 0 ? needs.map((each) => `t${each % index}`) : ""}]`,
          ),
        );
        return planOf(list(...tasks), { cap });
      });
    const seeded = { seed: 6, numRuns: 200 };

    it("gives the plan's waves when whole waves finish", () => {
      const property = fc.property(plans, (plan) => {
        const done = [];
        for (const wave of plan.top.waves) {
          const ids = wave.map(({ task }) => task.id);
          assert.deepEqual(idsOf(next(plan, done).ready).sort(), ids.toSorted());
          done.push(...ids);
        }
      });
      fc.assert(property, seeded);
    });

    it("reaches the end safely in whatever order tasks finish", () => {
      const property = fc.property(plans, fc.nat(), (plan, luck) => {
        const [done, running] = [[], []];
        while (done.length < plan.tasks.length) {
          running.push(...idsOf(next(plan, done, running).ready));
          assert.ok(running.length > 0 && running.length <= plan.cap);
          const tasks = running.map((id) => findTask(plan, id));
          for (const [index, one] of tasks.entries()) {
            assert.ok(one.dependsOn.every(({ token }) => done.includes(token.value)));
            assert.ok(!tasks.slice(0, index).some((other) => findConflict(locksOf(one, false), locksOf(other, false))));
          }
          done.push(...running.splice(luck % running.length, 1));
        }
        assert.ok(next(plan, done).finished);
      });
      fc.assert(property, seeded);
    });
  });
});
