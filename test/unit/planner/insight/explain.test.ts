import assert from "node:assert/strict";
import { addDependency, removeDependency } from "../../../../server/src/planner/insight/dependencyEdits";
import { summarize } from "../../../../server/src/planner/insight/summary";
import { explain } from "../../../../server/src/planner/output/explanation";
import { findTask } from "../../../../server/src/planner/schedule/plan";
import { edited, list, planOf, scoped, task, team } from "../../../support/engine";

describe("explaining a plan", () => {
  const reasons = [
    [list(scoped("a"), scoped("z", "depends_on: a")), 'It depends on "a", which is in wave 1.'],
    [
      list(team("t", [scoped("a")]), team("z", [scoped("b", "depends_on: a")])),
      'Its subtask "b" depends on "a" inside "t", which is in wave 1.',
    ],
    [
      list(team("t", [task("a", "scope: x/**")]), task("z", "scope: x/y")),
      'It was ready, but its "x/y" overlaps "x/**" (from the subtask "a") of "t" in wave 1.',
    ],
    [list(scoped("a"), task("z")), 'It was ready, but it has no scope, so it cannot run beside "a" in wave 1.'],
    [list("cap: 1", scoped("a"), scoped("z")), "It was ready, but wave 1 is full: cap is 1."],
    [list(scoped("z", "depends_on: z")), "It is caught in a cycle: z → z."],
  ];
  for (const [text, sentence] of reasons)
    it(`says: ${sentence}`, () => assert.equal(explain(planOf(text), "Z").tasks[0].reason.text, sentence));

  it("gives the best advice first, and asks about dependencies", () => {
    const text = list(
      task("api", "scope: src/**", "location: src/api.ts"),
      task("a", "scope: src/a"),
      task("b", "scope: src/b", "depends_on: a"),
      task("docs"),
    );
    assert.deepEqual(
      explain(planOf(text)).advice.map((advice) => advice.text),
      [
        'Narrow "src/**" on "api" to "src/api.ts": 4 → 3 waves',
        'Give "docs" a scope that overlaps no other: 4 → 3 waves',
        'Does "b" need the result of "a"? If not, it need not wait: 4 → 3 waves',
      ],
    );
  });

  it("claims the fewest waves only with proof", () => {
    const oddRing = (count) =>
      list(
        ...Array.from({ length: count }, (_, index) => task(`n${index}`, `scope: e${index}, e${(index + 1) % count}`)),
      );
    const claims = [19, 21]
      .map((count) => summarize(planOf(oddRing(count))))
      .map(({ waves, fewestPossible }) => [waves, fewestPossible]);
    assert.deepEqual(claims, [
      [3, true],
      [3, false],
    ]);
  });
});

describe("editing dependencies", () => {
  const text = list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: b"));
  const plan = planOf(text);
  const [a, b, c] = ["a", "b", "c"].map((id) => findTask(plan, id));

  it("adds and removes one", () => {
    assert.equal(edited(text, addDependency(plan, c, a).edits), text.replace("depends_on: b", "depends_on: b, a"));
    assert.equal(edited(text, removeDependency(plan, b, a).edits), text.replace("\n  - depends_on: a", ""));
  });

  it("refuses a cycle with its path", () =>
    assert.deepEqual(addDependency(plan, a, c), { refusal: "That would close a cycle: a → c → b → a." }));
});
