import assert from "node:assert/strict";
import { next } from "../../../../server/src/runner/next";
import { analysisOf } from "../../../support/engine";
import { exampleOf, paths, readerOf } from "../../../support/formats";

const read = readerOf("task-master");
const task = (id, dependencies = [], more = {}) => ({
  id,
  title: `Do ${id}`,
  status: "pending",
  dependencies,
  ...more,
});
const file = (...tasks) => JSON.stringify({ tasks, metadata: {} }, undefined, 2);

describe("Task Master", () => {
  it("plans a task with subtasks as an orchestrator", () => {
    const { waves, orchPlan } = read(exampleOf("task-master"));
    assert.equal(waves, "2 3 | 4");
    assert.deepEqual(
      orchPlan.tasks[0].waves.map(({ tasks }) => tasks),
      [["2.1"], ["2.2"]],
    );
  });

  it("gives one list for each tag", () => {
    const text = JSON.stringify({ master: { tasks: [task(1)] }, next: { tasks: [task(1), task(2)] } });
    const { plans, findings } = analysisOf(text, { path: paths["task-master"] });
    assert.deepEqual(
      plans.map(({ list, tasks }) => [list.name, tasks.length]),
      [
        ["master", 1],
        ["next", 2],
      ],
    );
    assert.deepEqual(findings, []);
  });

  it("takes ids as numbers or text, and done and cancelled as finished", () => {
    const text = file(
      task(1, [], { status: "done" }),
      task("Auth", [], { status: "cancelled" }),
      task("__proto__", ["1", "auth"]),
    );
    const { done, waves } = read(text);
    assert.deepEqual([done, waves], ["1 auth", "__proto__"]);
  });

  it("holds what is deferred, blocked or of an unknown status, and takes review for under way", () => {
    const tasks = ["review", "deferred", "blocked", "dnoe"].map((status, id) => task(id, [], { status }));
    const { orchPlan, plan, findings } = read(file(...tasks, task(4, [1])));
    assert.deepEqual(
      [orchPlan.unscheduled.map(({ reason }) => reason), next(plan).running, findings],
      [["held", "held", "held", "blocked_task"], ["0"], ["invalid_value: dnoe"]],
    );
  });

  it("holds the subtasks of a held task, and what waits for a task with a held subtask", () => {
    const deferred = { status: "deferred" };
    const { plan } = read(
      file(
        task(1, [], { ...deferred, subtasks: [task(1)] }),
        task(2, [], { subtasks: [task(1), task(2, [], deferred)] }),
        task(3, [2]),
      ),
    );
    assert.deepEqual(
      [...plan.omissions].map(([{ id }, { reason }]) => `${id} ${reason}`),
      ["1 held", "1.1 held", "2.2 held", "3 blocked_task"],
    );
  });

  it("takes the current tag for the default, and else master", () => {
    const text = JSON.stringify({ till: { tasks: [task(1)] }, master: { tasks: [task(2)] } });
    const defaultWith = (state) => {
      const workspace = { read: (path) => (path === ".taskmaster/state.json" ? state : undefined), list: () => [] };
      return analysisOf(text, { path: paths["task-master"], workspace }).plans.find(({ list }) => list.isDefault).list
        .name;
    };
    assert.deepEqual(['{"currentTag": "till"}', undefined, "{", "null"].map(defaultWith), [
      "till",
      "master",
      "master",
      "master",
    ]);
  });

  it("runs other work between two subtasks, and calls that no cycle", () => {
    const subtasks = [task(1), task(2, [7])];
    const text = file(task(1), task(3, [1], { status: "in-progress", subtasks }), task(7, ["3.1"]), task(8, [3]));
    const { waves, findings, plan } = readerOf("task-master", { imports: false })(text);
    assert.deepEqual([waves, findings], ["1 | 3.1 | 7 | 3.2 | 3 | 8", ["promoted_subtasks: 3"]]);
    const done = [];
    for (let step = next(plan); step.ready.length > 0; step = next(plan, done)) done.push(step.ready[0].id);
    assert.deepEqual(done, ["1", "3.1", "7", "3.2", "8"]);
  });

  it("reads a commented file under any name", () =>
    assert.equal(read(`// Ours\n${file(task(1))}`, { path: "tasks.json" }).waves, "1"));

  it("takes 1.0 for 1", () => assert.equal(read(file(task(1), task(2, [1])).replace(": 1,", ": 1.0,")).waves, "1 | 2"));

  it("reads a bare number as a sibling, else as a top-level task", () => {
    const subtasks = [task(1, [1]), task(2, [1, "2.1"]), task(4, [5, 3])];
    const { dependsOn, findings } = read(
      file(task(1), task(2, [], { subtasks: [task(1)] }), task(3, [], { subtasks }), task(5)),
    );
    assert.deepEqual([dependsOn["3.1"], dependsOn["3.2"], dependsOn["3.4"], findings], ["1", "3.1 2.1", "5", []]);
  });

  it("does not take an unknown number for the subtask that ends in it", () =>
    assert.deepEqual(read(file(task(1, [], { subtasks: [task(7)] }), task(2, [7]))).findings, ["unknown_deps: 7"]));

  it("takes the scope from the text, but not from code or what is only read", () => {
    const details = "Create src/a.ts, like src/b.ts.\n```js\nrequire(src/c.js)\n```\nUpdate README.md.";
    assert.equal(read(file(task(1, [], { details }))).scopes[1], "src/a.ts README.md");
  });

  it("runs tasks that name no path alone and by priority, unless they are assumed disjoint", () => {
    const text = file(task(1), task(2, [], { priority: "high" }));
    assert.deepEqual([read(text).waves, read(text).orchPlan.warnings], ["2 | 1", []]);
    const { waves, orchPlan } = read(text, { assumeDisjoint: true });
    assert.deepEqual([waves, orchPlan.warnings], ["1 2", ["assumed_disjoint: [1, 2]"]]);
  });
});
