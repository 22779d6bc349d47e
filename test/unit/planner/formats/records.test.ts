import assert from "node:assert/strict";
import { analyze, recordOf } from "../../../../server/src/planner";
import { markDone } from "../../../support/doneMarks";
import { exampleOf, paths } from "../../../support/formats";

function ticked(text, path, id) {
  const analysis = analyze(text, { path });
  const [{ list, tasks }] = analysis.plans;
  return markDone(analysis, list, tasks.find((task) => task.id === id).source).text;
}

describe("a task's record", () => {
  it("is its text as written", () => {
    const record = "- [ ] T001 Add `a.py`\n  - with a note";
    const analysis = analyze(`## Phase 1\n${record}\n- [ ] T002 Add b.py\n`, { path: paths["spec-kit"] });
    assert.equal(recordOf(analysis, analysis.plans[0].tasks[0].source).text, record);
  });

  it("gets a box if it is an item without one, and its subtasks' boxes stay", () => {
    const text = "Use $select:\r\n1. [Guide](a.md)\r\n   - id: a\r\n   - [ ] Proofread\r\n";
    assert.equal(ticked(text, "tasks.md", "a"), text.replace("1. ", "1. [x] "));
  });

  it("gets a status if it has none", () => {
    assert.deepEqual(JSON.parse(ticked('{"tasks": [{"id": 1, "title": "One"}]}', paths["task-master"], "1")).tasks, [
      { status: "done", id: 1, title: "One" },
    ]);
  });

  for (const kind of ["spec-kit", "kiro", "task-master", "beads", "slices", "headings", "openspec"]) {
    it(`is ticked in ${kind} without a change to any other leaf`, () => {
      const finished = (text) =>
        analyze(text, { path: paths[kind] }).plans[0].tasks.flatMap(({ id, state, subtasks }) =>
          subtasks.length === 0 ? [[id, state === "done"]] : [],
        );
      const before = finished(exampleOf(kind));
      assert.ok(before.some(([, isDone]) => !isDone));
      for (const [id] of before) {
        const expected = before.map(([other, isDone]) => [other, isDone || other === id]);
        assert.deepEqual(finished(ticked(exampleOf(kind), paths[kind], id)), expected);
      }
    });
  }
});
