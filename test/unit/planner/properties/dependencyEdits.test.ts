import fc from "fast-check";
import assert from "node:assert/strict";
import { reanalyze, requirePlan } from "../../../../server/src/planner/analysis";
import { formats } from "../../../../server/src/planner/formats/registry";
import { addDependency, removeDependency } from "../../../../server/src/planner/insight/dependencyEdits";
import { dependencyOffer } from "../../../../server/src/planner/preview/dependencyOffer";
import { findTask } from "../../../../server/src/planner/schedule/plan";
import { showWaves } from "../../../support/engine";
import { seeded } from "../../../support/randomLists";
import { analysisOfFiles, drafts, writers } from "../../../support/randomPlans";

/** "a b" for each task a that waits for b, directly or not. `added` is one more wait. */
function waitsOf({ tasks, graph }, added = []) {
  const waits = new Set();
  for (const task of tasks) {
    const reached = new Set([task]);
    for (const each of reached) {
      for (const { to } of graph.prerequisitesOf(each)) reached.add(to);
      if (each === added[0] && !added.some(({ done }) => done)) reached.add(added[1]);
    }
    for (const other of reached) if (other !== task) waits.add(`${task.id} ${other.id}`);
  }
  return [...waits].sort();
}

const pick = (plan, luck) => plan.tasks[luck % plan.tasks.length];
const sample = fc.sample(drafts(), { seed: 1, numRuns: 1 })[0];
const editable = formats.filter(
  ({ kind }) => writers[kind] && requirePlan(analysisOfFiles(writers[kind](sample))).list.editor,
);

describe("an edit changes only what it says", () => {
  it("is tried on every format that can be edited", () =>
    assert.deepEqual(editable.map(({ kind }) => kind).sort(), [
      "backlog-md",
      "cursor",
      "gsd",
      "headings",
      "list",
      "openspec",
      "ralph",
      "spec-kit",
      "steps",
    ]));

  for (const { kind, label } of editable)
    it(`in ${label}, a new dependency is the only new wait, and its removal restores the plan`, () => {
      let edited = 0;
      const check = (tasks, statesNoOrder, parallel, lineBreak, first, second) => {
        const written = writers[kind](tasks.map((task) => ({ ...task, parallel: task.parallel || statesNoOrder })));
        const files = Object.entries(written).map(([path, text]) => [path, text.replaceAll("\n", lineBreak)]);
        const before = analysisOfFiles(Object.fromEntries(files), { parallel });
        const plan = requirePlan(before);
        const [task, target] = [pick(plan, first), pick(plan, second)];
        const added = addDependency(plan, task, target);
        if ("refusal" in added) return assert.match(added.refusal, /already|cycle|finished/);
        edited++;
        const after = reanalyze(before, added.edits);
        const changed = requirePlan(after);
        assert.deepEqual(waitsOf(changed), waitsOf(plan, [task, target]));
        assert.deepEqual(requirePlan(reanalyze(after, [], { parallel: false })).cycles, []);
        assert.deepEqual(
          dependencyOffer(before, 1, { action: "add", task: task.id, dependency: target.id }).edits,
          added.edits,
        );

        const removed = removeDependency(changed, findTask(changed, task.id), findTask(changed, target.id));
        const restored = requirePlan(reanalyze(after, removed.edits));
        assert.deepEqual([waitsOf(restored), showWaves(restored.top)], [waitsOf(plan), showWaves(plan.top)]);
      };
      const lineBreaks = fc.constantFrom("\n", "\r\n");
      fc.assert(fc.property(drafts(), fc.boolean(), fc.boolean(), lineBreaks, fc.nat(), fc.nat(), check), seeded(120));
      assert.ok(edited > 15, `only ${edited} edits were made`);
    });
});
