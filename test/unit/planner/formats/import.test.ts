import fc from "fast-check";
import assert from "node:assert/strict";
import { importList } from "../../../../server/src/planner/output/selectList";
import { list, md, planOf, scoped, showWaves, warningsOf } from "../../../support/engine";
import { assertImportsEqually, exampleOf, paths } from "../../../support/formats";

describe("import", () => {
  for (const [kind, path] of Object.entries(paths))
    it(`gives the tasks, edges and waves of ${kind}`, () => {
      const text = exampleOf(kind);
      assertImportsEqually(text, path);
      assert.equal(showWaves(planOf(importList(text, path).text).top), showWaves(planOf(text, { path }).top));
    });

  it("writes a clean list, in which finished tasks stay finished", () => {
    const { text, notes } = importList(
      "# Tasks\n- [x] T001 Add src/a.ts\n- [ ] T002 Edit src/*.css (depends on T001)\n",
    );
    const expected = md`
      Use $select:
      skip_done: true

      - [x] Add src/a.ts
        - id: t001
        - scope: [´src/a.ts´]
      - [ ] Edit src/*.css (depends on T001)
        - id: t002
        - scope: [´src/*.css´]
        - depends_on: [t001]
    `;
    assert.deepEqual([text, notes, warningsOf(text)], [expected, [], []]);
  });

  it("says what it could not carry over", () => {
    const tasks = [
      { id: 1, title: "A", status: "in-progress", priority: "high", testStrategy: "Look." },
      { id: 2, title: "Add src/b.ts", description: "One\ntwo" },
    ];
    assert.deepEqual(importList(JSON.stringify({ tasks })).notes, [
      "These tasks name no path, so they need a scope: 1.",
      "A list cannot say that a task is under way, so these are open: 1.",
      "Priorities are left out, so tasks that compete for a wave may swap.",
      "Line breaks became spaces in 1 description.",
      "Left out: testStrategy.",
    ]);
    assert.match(
      importList("- [ ] T001 [P] A\n- [ ] T002 [P] B\n").notes[0],
      /calls these tasks parallel.*t001 and t002/,
    );
  });

  it("keeps text that looks like list syntax as text", () => {
    const parts = [
      "id: x",
      "cap: 1",
      "[x]",
      "Use $select:",
      "- scope: a",
      '"',
      "“",
      "'",
      "`",
      "```",
      "\\*",
      "**",
      "#",
      "|",
      ">",
      "é",
    ];
    const words = fc
      .array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 })
      .map((each) => each.join(" "))
      .filter((text) => !(text.includes("“") && text.includes("``")));
    const id = fc.constantFrom("none", "a b", "a,b", "_a_", "[a]", "1e3", "a*", "it's");
    const property = fc.property(words, words, id, (title, description, first) => {
      const tasks = [
        { id: first, title, description, status: "pending" },
        { id: 2, title, dependencies: [first] },
      ];
      assertImportsEqually(JSON.stringify({ tasks }), paths["task-master"]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("refuses what has nothing to import", () => {
    assert.throws(() => importList(list(scoped("a"))), /already/);
    assert.throws(() => importList("Prose.", "plan-2.md"), /no tasks/);
  });
});
