import fc from "fast-check";
import assert from "node:assert/strict";
import { reanalyze, requirePlan } from "../../../../server/src/planner/analysis";
import { formats } from "../../../../server/src/planner/formats/registry";
import { addDependency, removeDependency } from "../../../../server/src/planner/insight/dependencyEdits";
import { dependencyOffer } from "../../../../server/src/planner/preview/dependencyOffer";
import { findTask } from "../../../../server/src/planner/schedule/plan";
import { siblingAncestors } from "../../../../server/src/planner/schedule/task";
import { analysisOf, showWaves } from "../../../support/engine";
import { seeded, styles, taskTrees, writeList } from "../../../support/randomLists";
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

/** False if the dependency is refused, as it must be for a good reason. */
function addAndRemove(analyse, first, second) {
  const before = analyse();
  const plan = requirePlan(before);
  const [task, target] = [pick(plan, first), pick(plan, second)];
  const added = addDependency(plan, task, target);
  if ("refusal" in added) {
    assert.match(added.refusal, /already|cycle|finished/);
    return false;
  }
  const after = reanalyze(before, added.edits);
  const changed = requirePlan(after);
  const message = `${task.id} waits for ${target.id} in\n${after.text}`;
  assert.deepEqual(waitsOf(changed), waitsOf(plan, siblingAncestors(task, target)), message);
  assert.equal(requirePlan(reanalyze(after, [], { parallel: false })).cycles.length, plan.cycles.length, message);
  const offered = dependencyOffer(before, 1, { action: "add", task: task.id, dependency: target.id });
  assert.deepEqual(offered.edits, added.edits, message);

  const removed = removeDependency(changed, findTask(changed, task.id), findTask(changed, target.id));
  const restored = requirePlan(reanalyze(after, removed.edits));
  assert.deepEqual([waitsOf(restored), showWaves(restored.top)], [waitsOf(plan), showWaves(plan.top)], message);
  return true;
}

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

  const forAll = (analyses) => {
    let edited = 0;
    const check = (analysis, first, second) => void (edited += Number(addAndRemove(analysis, first, second)));
    fc.assert(fc.property(analyses, fc.nat(), fc.nat(), check), seeded(100));
    assert.ok(edited > 5, `only ${edited} edits were made`);
  };

  for (const { kind, label } of editable)
    it(`in ${label}, a new dependency is the only new wait, and its removal restores the plan`, () =>
      forAll(
        fc
          .tuple(drafts(), fc.boolean(), fc.boolean(), fc.constantFrom("\n", "\r\n"))
          .map(([tasks, statesNoOrder, parallel, lineBreak]) => {
            const written = writers[kind](tasks.map((task) => ({ ...task, parallel: task.parallel || statesNoOrder })));
            const files = Object.entries(written).map(([path, text]) => [path, text.replaceAll("\n", lineBreak)]);
            return () => analysisOfFiles(Object.fromEntries(files), { parallel });
          }),
      ));

  it("holds for a $select list in any style, with subtasks", () =>
    forAll(
      fc.tuple(taskTrees({ maxLength: 6 }), styles).map(
        ([tasks, style]) =>
          () =>
            analysisOf(writeList(tasks, style)),
      ),
    ));
});
