import assert from "node:assert/strict";
import { tickEveryBox } from "../../../../server/src/planner/formats/checklist";
import { analysisOf, edited, list, showWaves, task, warningsOf } from "../../../support/engine";
import { planOfFiles } from "../../../support/randomPlans";

const codesOf = ({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`);

describe("input that is easily misread", () => {
  it("takes a drawn box for a checkbox, and ticks it", () => {
    const boxes = (...ids) =>
      ["[ ]", "☐", "☑"].map((box, index) => `- ${box} ${ids[index]} Edit ${index}.py`).join("\n");
    const plans = [
      { "specs/1/tasks.md": boxes("T001", "T002", "T003") },
      { ".kiro/specs/shop/tasks.md": boxes("1.", "2.", "3.") },
      { "openspec/changes/shop/tasks.md": boxes("1.1", "1.2", "1.3") },
    ];
    for (const files of plans)
      assert.deepEqual(
        planOfFiles(files).tasks.map(({ done }) => done),
        [false, false, true],
      );
    const text = "- ☐ 1.1 Edit a[0].py";
    assert.equal(edited(text, tickEveryBox(text, { start: 0, end: text.length })), "- ☑ 1.1 Edit a[0].py");
  });

  it("notes that the one task of a file waits for something outside it, and plans that task", () => {
    const plan = planOfFiles({
      "tasks/TASK-P3-03.md": "## TASK-P3-03: Part\n\n**Depends on**: TASK-P3-01\n\n**Files:** `a.ts`\n",
    });
    assert.deepEqual([showWaves(plan.top), codesOf(plan)], ["p3-03", ["info unread_dependency"]]);
  });

  it("tells a plan about a template from a template", () => {
    const count = (path, title) => analysisOf(`### Task 1: ${title}\n**Files:** \`a.html\`\n`, { path }).plans.length;
    const about = "docs/plans/invoice-template.md";
    assert.deepEqual(
      [count(about, "Invoice"), count(about, "[Component Name]"), count("docs/plans/plan-template.md", "Part")],
      [1, 0, 0],
    );
  });

  it("warns of a Backlog.md file without front matter", () => {
    const plan = planOfFiles({
      "backlog/tasks/task-1 - One.md": "---\nid: TASK-1\nstatus: To Do\n---\n",
      "backlog/tasks/task-2 - Two.md": "",
    });
    assert.deepEqual(codesOf(plan), ["warning invalid_value"]);
  });

  it("holds the types of beads that bd ready leaves out", () => {
    const issues = ["task", "merge-request", "rig"].map((issue_type) =>
      JSON.stringify({ id: issue_type, title: "Part", status: "open", issue_type }),
    );
    assert.equal(showWaves(planOfFiles({ ".beads/issues.jsonl": issues.join("\n") }).top), "task");
  });

  it("warns of the key depends_on in a task's own text", () =>
    assert.deepEqual(warningsOf(list(task("a", "scope: a/"), "- Two (depends_on: a)\n  - scope: b/")), [
      "unread_dependency",
    ]));

  it("locks both readings of a backslash before an underscore", () => {
    const waves = (other) =>
      planOfFiles({ "tasks.md": list(task("a", "scope: lib\\_util.py"), task("b", `scope: ${other}`)) }).top.waves
        .length;
    assert.deepEqual(["lib/_util.py", "lib_util.py", "lib/util.py"].map(waves), [2, 2, 1]);
  });
});
