import fc from "fast-check";
import assert from "node:assert/strict";
import { importList as importAnalysis } from "../../../../server/src/planner/output/selectList";
import { analysisOf, list, md, planOf, scoped, showWaves, warningsOf } from "../../../support/engine";
import { analysisIn, textsUnder } from "../../../support/folderPlans";
import { assertImportsEqually, exampleOf, EXAMPLES, graphOf, paths } from "../../../support/formats";

const importList = (text, path?) => importAnalysis(analysisOf(text, { path }));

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
      "Left out: testStrategy.",
    ]);
    assert.match(
      importList("- [ ] T001 [P] A\n- [ ] T002 [P] B\n").notes[0],
      /calls these tasks parallel.*t001 and t002/,
    );
  });

  it("names held, cancelled and unread tasks", () => {
    const tasks = ["deferred", "cancelled"].map((status, index) => ({ id: index + 1, title: "Add src/a.ts", status }));
    assert.deepEqual(importList(JSON.stringify({ tasks })).notes, [
      "A list cannot hold back a deferred or blocked task, so these are open: 1.",
      "A list has only ticks, so these are ticked though nobody did them: 2 (cancelled).",
    ]);
    const { notes } = importList("- [ ] T001 Add src/a.ts\n\n## Later\n- [ ] Tidy up\n", paths["spec-kit"]);
    assert.match(notes.join(), /could not be read.*Tidy up/);
  });

  it("keeps a task's steps and code as they were written, and unclear files unclear", () => {
    const steps = "- [ ] Step 1\n  - scope: other\n\n```py\nif a:\n    b()\n```";
    const { text, notes } = importList(`## Task 1: A\n\n**Files:**\n- Modify: tests\n\n${steps}\n\n## Task 2: B\n`);
    assert.ok(text.includes(steps.replace(/^(?=.)/gm, "    ")), text);
    assert.deepEqual(warningsOf(text), ["unclear_scope", "missing_scope"]);
    assert.match(notes.join(), /as plain paths.*: 1\./);
  });

  it("takes a plan over many files whole", () => {
    const analysis = analysisIn(textsUnder(EXAMPLES), ".planning/phases/01-orders");
    assert.deepEqual(graphOf(planOf(importAnalysis(analysis).text)), graphOf(analysis.plans[0]));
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
    const rows = fc.constantFrom("# A", "---", "<!--", "```", "~~~~", "> a", "- subtasks:", "  - [ ] a", "1. a", "");
    const lines = fc.array(fc.oneof(words, rows), { minLength: 1, maxLength: 4 }).map((each) => each.join("\n"));
    const property = fc.property(words, lines, id, (title, description, first) => {
      const tasks = [
        { id: first, title, description, status: "pending" },
        { id: 2, title, dependencies: [first] },
      ];
      assertImportsEqually(JSON.stringify({ tasks }), paths["task-master"]);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("refuses what has nothing to import", () => {
    assert.throws(() => importList(list(scoped("a"))), /already/);
    assert.throws(() => importList("Prose.", "plan-2.md"), /no tasks/);
  });
});
