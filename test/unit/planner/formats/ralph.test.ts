import assert from "node:assert/strict";
import { reanalyze, requirePlan } from "../../../../server/src/planner";
import { dependencyOffer } from "../../../../server/src/planner/preview/dependencyOffer";
import { markDone } from "../../../support/doneMarks";
import { analysisOf } from "../../../support/engine";
import { exampleOf, paths, readerOf } from "../../../support/formats";

const read = readerOf("ralph");
const prd = (...userStories) => JSON.stringify({ name: "Shop", userStories }, null, 2);
const story = (id, fields = {}) => ({ id, title: `Edit src/${id}.ts`, passes: false, ...fields });

describe("Ralph", () => {
  it("reads the example", () => {
    const { waves, done, scopes, findings, plan } = read(exampleOf("ralph"));
    assert.deepEqual([waves, done, findings], ["us-002 | us-003", "us-001", []]);
    assert.deepEqual([scopes["us-002"], plan.tasks[1].scope.origin], ["src/services/orders.py", "written"]);
    assert.equal(plan.tasks[1].source.description, "Acceptance criteria:\n\n- The total is never below zero");
  });

  it("runs one story at a time, the lowest priority first", () => {
    const text = prd(story("a"), story("b", { priority: 10 }), story("c", { priority: 2, dependsOn: [] }));
    assert.deepEqual([read(text).waves, read(text).scopes.a], ["c | b | a", "src/a.ts"]);
  });

  it("follows dependsOn against the priorities", () => {
    const text = prd(
      story("a", { priority: 1, dependsOn: ["C"] }),
      story("b", { priority: 2 }),
      story("c", { priority: 3 }),
    );
    assert.equal(read(text).waves, "b c | a");
  });

  it("holds a story of which it is unclear whether it passes", () => {
    const { plan, findings } = read(
      prd(story("a", { passes: "yes" }), story("b", { passes: undefined, status: "done" })),
    );
    assert.deepEqual(
      plan.tasks.map(({ state }) => state),
      ["held", "held"],
    );
    assert.deepEqual(findings, ["invalid_value: yes", "invalid_value: done"]);
  });

  it("reports what orders nothing", () =>
    assert.deepEqual(read(prd(story("a", { priority: "high" }), story("b", { dependencies: "a" }))).findings, [
      "invalid_value: high",
      "unknown_key: a",
    ]));

  it("leaves other requirements alone", () =>
    assert.deepEqual(analysisOf(prd("As a guest I want a cart", { asA: "guest" }), { path: "prd.json" }).plans, []));

  for (const first of [story("a"), story("a", { passes: "false" }), story("a", { passes: undefined }), {}, "Do it"])
    it(`finishes ${JSON.stringify(first)}`, () => {
      const analysis = analysisOf(prd(first, story("b")), { path: paths.ralph });
      const { list, tasks } = requirePlan(analysis);
      const finished = { ...(typeof first === "string" ? { title: first } : first), passes: true };
      assert.deepEqual(JSON.parse(markDone(analysis, list, tasks[0].source).text).userStories, [finished, story("b")]);
    });

  it("edits dependsOn in the file's layout, with ids as the stories write them", () => {
    const file = (...dependsOn) => prd(story("US-1"), story("US-2"), story("US-3", { dependsOn }));
    const edited = (text, action) => {
      const analysis = analysisOf(text, { path: paths.ralph });
      return reanalyze(analysis, dependencyOffer(analysis, 1, { action, task: "us-3", dependency: "us-2" }).edits).text;
    };
    assert.equal(edited(file("US-1"), "add"), file("US-1", "US-2"));
    assert.equal(edited(file("US-2", "US-1"), "remove"), file("US-1"));
    assert.equal(edited(file("US-2"), "remove"), file());
  });
});
