import assert from "node:assert/strict";
import { closingCommandOf, takesTicks, taskLike, ticksOf } from "../../../server/src/runner/planTicks";
import { isOwnTick } from "../../../server/src/runner/tick";
import { workspaceInMemory } from "../../../server/src/planner";
import { list, planOf } from "../../support/engine";
import { EXAMPLE_PLANS, EXAMPLES } from "../../support/examplePlans";
import { analysisIn } from "../../support/folderPlans";

function ticked(texts, path, ids, report?) {
  const analysis = analysisIn(texts, path);
  const [plan] = analysis.plans;
  const tasks = plan.tasks.filter(({ id }) => ids.includes(id)).map((task) => ({ task, report }));
  const changes = ticksOf(analysis, plan, tasks, new Date("2030-01-02T03:04:05Z"));
  return { ...texts, ...Object.fromEntries(changes.map((change) => [change.path, change.text])) };
}
const tickedText = (path, text, ...ids) => ticked({ [path]: text }, path, ids)[path];
const boxesOf = (text) => text.match(/(?<=\[)[ x](?=\])/g).join("");
const openWorkers = (texts, path) =>
  analysisIn(texts, path).plans[0].tasks.filter(({ done, subtasks }) => !done && subtasks.length === 0);

describe("a plan's ticks", () => {
  for (const path of EXAMPLE_PLANS.filter((each) => takesTicks(analysisIn(EXAMPLES, each).plans[0].list)))
    it(`finish one task at a time in ${path}`, () => {
      const open = openWorkers(EXAMPLES, path);
      let texts = EXAMPLES;
      for (const [index, task] of open.entries()) {
        const before = texts;
        texts = ticked(texts, path, [task.id]);
        assert.deepEqual(
          openWorkers(texts, path).map(({ id }) => id),
          open.slice(index + 1).map(({ id }) => id),
        );
        const options = { path, workspace: workspaceInMemory(new Map()) };
        if (path in texts) assert.ok(isOwnTick(task, before[path], texts[path], options), task.id);
      }
      assert.deepEqual(
        ticked(
          EXAMPLES,
          path,
          open.map(({ id }) => id),
        ),
        texts,
      );
    });

  it("tick a task's steps, and a group with its last task", () => {
    const text =
      "- [ ] 1. Group\r\n  - [ ] 1.1 A\r\n    - [ ] step\r\n  - [ ] 1.2 B\r\n- [ ] 2. Other\r\n  - [ ] 2.1 C\r\n";
    for (const path of [".kiro/specs/a/tasks.md", "openspec/changes/a/tasks.md"]) {
      const half = tickedText(path, text, "1.1");
      assert.deepEqual([boxesOf(half), boxesOf(tickedText(path, half, "1.2"))], [" xx   ", "xxxx  "]);
    }
    assert.equal(boxesOf(tickedText(".kiro/specs/a/tasks.md", "- [ ] 1. G\n- [ ] 1.1 A\n- [ ] 2. B\n", "1.1")), "xx ");
    assert.equal(boxesOf(tickedText("specs/a/tasks.md", "- [ ] T001 A\n  - [ ] T002 B\n", "t002")), " x");
  });

  it("tick a $select list only under skip_done", () => {
    const items = ["- [ ] Team", "  - agent: orchestrator", "  - subtasks:", "    - [ ] A", "      - id: a", "- [ ] B"];
    assert.equal(boxesOf(tickedText("t.md", list(...items), "a")), "   ");
    assert.equal(boxesOf(tickedText("t.md", list("skip_done: true", ...items), "a")), "xx ");
  });

  it("date a Backlog.md task, and leave its criteria", () => {
    const path = "backlog/tasks/task-1 - A.md";
    const file = (status, date) =>
      `---\nid: task-1\nstatus: ${status}\ncreated_date: '2029-01-01'\n${date}labels: []\n---\n- [ ] #1 Works\n`;
    for (const date of ["", "updated_date: '2029-02-02'\n"])
      assert.equal(tickedText(path, file("To Do", date), "task-1"), file("Done", "updated_date: '2030-01-02 03:04'\n"));
  });

  it("make a missing GSD summary from the report", () => {
    const texts = ticked(EXAMPLES, ".planning/phases/01-orders", ["01-02"], "I added the service.");
    assert.match(texts[".planning/phases/01-orders/01-02-SUMMARY.md"], /^# Plan 01-02[^]*I added the service\.\n$/);
  });

  it("leave beads alone, and name its command", () => {
    const texts = { ".beads/issues.jsonl": '{"id":"Shop-1","title":"A","status":"open"}\n' };
    const { plans, sources } = analysisIn(texts, ".beads/issues.jsonl");
    assert.deepEqual(ticked(texts, ".beads/issues.jsonl", ["shop-1"]), texts);
    assert.equal(closingCommandOf(plans[0].list, sources, plans[0].tasks), "bd close Shop-1");
  });

  it("find a task that was moved, and take no other for it", () => {
    const plan = planOf(list("- New", "- Old"));
    assert.equal(taskLike(plan, { id: plan.tasks[0].id, title: "Old" }), plan.tasks[1]);
    assert.equal(taskLike(plan, { id: plan.tasks[0].id, title: "Gone" }), undefined);
  });
});
