import assert from "node:assert/strict";
import { applyEdits } from "../../../../server/src/base/text/edit";
import { planOf, showWaves } from "../../../support/engine";
import { exampleOf, paths } from "../../../support/formats";
import { filesOf, gsdPlan } from "../../../support/planFixtures";
import { previewOf, viewOf } from "../../../support/preview";

const offer = (text, action, task, dependency, more = {}) =>
  previewOf("orchplan/preview/dependency", { uri: paths.headings, text, action, task, dependency, ...more });

const task = (id, ...lines) => `### Task ${id}: Part\n**Files:** \`src/${id}.ts\`\n${lines.join("\n")}\n`;

describe("a dependency from the preview", () => {
  it("adds to the order of a plan of headings, and leaves no trace when it is removed", () => {
    const before = exampleOf("headings");
    const { title, edits } = offer(before, "add", "4", "1");
    const after = applyEdits(before, edits);
    const wavesOf = (text) => showWaves(planOf(text, { path: paths.headings }).top);
    assert.deepEqual([title, wavesOf(after)], ['"4" now waits for "1".', wavesOf(before)]);
    assert.equal(applyEdits(after, offer(after, "remove", "4", "1").edits), before);
  });

  it("keeps a wait for all before the task", () => {
    const before =
      task(1, "**Depends on:** none") + task(2, "**Depends on:** all previous tasks") + task(3, "**Depends on:** none");
    const after = applyEdits(before, offer(before, "add", "2", "3").edits);
    assert.equal(showWaves(planOf(after, { path: paths.headings }).top), "1 3 | 2");
  });

  it("is not removed from a line that speaks for other tasks too", () => {
    const text = `${task(1)}## Task 2: Group\n**Depends on:** Task 1\n${task("2.1", "**Depends on:** none")}${task("2.2", "**Depends on:** none")}`;
    assert.match(offer(text, "remove", "2.1", "1").refusal, /would also stop "2\.2" from waiting for "1"/);
  });

  it("names the true cause of a wait that stays, in its notice and on its arrow", () => {
    const text =
      task(1) + task("2 (depends on Task 1)", "\nUse `src/1.ts`.").replace("src/2 (depends on Task 1)", "src/2");
    const { title, edits } = offer(text, "remove", "2", "1", { parallel: true });
    const cause = 'Its text names "src/1.ts", which "1" writes.';
    assert.equal(title, `The dependency is gone, but "2" still waits for "1". ${cause}`);
    const { graph } = viewOf(applyEdits(text, edits), { uri: paths.headings, parallel: true });
    assert.equal(graph.edges[0].description, `2 comes after 1. ${cause}`);
  });

  it("cannot name a task that has no id", () =>
    assert.match(
      offer("- [ ] Plan it\n- [ ] 1.1 Do it\n", "add", "1.1", "t-1", { uri: paths.openspec }).refusal,
      /no id for "Plan it"/,
    ));

  it("closes no cycle that only Parallel hides", () =>
    assert.match(offer(task(1) + task(2), "add", "1", "2", { parallel: true }).refusal, /without Parallel/));

  for (const [kind, waiter, awaited, label] of [
    ["kiro", "2.2", "2.1", "Kiro"],
    ["beads", "shop-3", "shop-2", "beads"],
  ])
    it(`says why ${label} is not edited`, () =>
      assert.match(
        offer(exampleOf(kind), "add", waiter, awaited, { uri: paths[kind] }).refusal,
        new RegExp(`does not edit ${label} plans`),
      ));

  it("names every file that it changes", () => {
    const plans = [gsdPlan("01-01"), gsdPlan("01-02"), gsdPlan("01-03", { wave: 2, dependsOn: ["01-02"] })];
    const { title } = offer(plans[0].text, "add", "01-02", "01-01", { uri: plans[0].path, files: filesOf(...plans) });
    assert.match(title, /This changed 01-02-PLAN\.md and 01-03-PLAN\.md\.$/);
  });
});
