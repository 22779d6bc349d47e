import assert from "node:assert/strict";
import { markDone } from "../../../support/doneMarks";
import { analysisIn, readFolder } from "../../../support/folderPlans";

const pathOf = (id, folder = "tasks") => `backlog/${folder}/${id} - Part.md`;
const text = (id, status, ...fields) =>
  ["---", `id: ${id}`, "title: Part", `status: ${status}`, "assignee: @me", ...fields, "---", ""].join("\n");
const card = (id, status = "To Do", ...fields) => ({ [pathOf(id)]: text(id, status, ...fields) });
const read = (...files) => readFolder(Object.assign({}, ...files), "backlog");

describe("Backlog.md", () => {
  it("finds an id in any case, with or without zeros, and by its number under the configured prefix", () => {
    const { waves, findings } = read(
      { "backlog/config.yml": 'editor: "a "b"\ntask_prefix: "back"\n' },
      card("BACK-010", "To Do", "dependencies: [back-2.01]"),
      card("back-2.1"),
      card("back-1", "To Do", "dependencies:", "  - 10"),
    );
    assert.deepEqual([waves, findings], ["back-2.1 | back-010 | back-1", []]);
  });

  it("finishes a task by the last status or by `completed`, and leaves drafts and the archive out", () => {
    const elsewhere = ["completed", "drafts", "archive/tasks"].map((folder, index) => ({
      [pathOf(`task-${index + 5}`, folder)]: text(`task-${index + 5}`, "To Do"),
    }));
    const { states } = read(
      { "backlog/config.yml": "statuses:\n  - Ideas\n  - Blocked\n  - In Review\n  - Shipped\n" },
      { "backlog/tasks/readme.md": "# Tasks\n" },
      ...["Ideas", "Blocked", "In Review", "shipped"].map((status, index) => card(`task-${index + 1}`, status)),
      ...elsewhere,
    );
    assert.deepEqual(Object.values(states), ["open", "held", "under-way", "done", "done"]);
  });

  it("takes the scope from modified_files, or else from the text", () => {
    const { scopes } = read(card("task-1", "To Do", "modified_files:", "  - a.py (new: empty)"), {
      [pathOf("task-2")]: `${text("task-2", "To Do")}## Description\n\nAdd \`src/b.py\`.\n`,
    });
    assert.deepEqual(scopes, { "task-1": "a.py", "task-2": "src/b.py" });
  });

  it("starts with the higher priority, and with subtasks before their parent", () => {
    const { waves } = read(
      card("task-1"),
      card("task-1.1", "To Do", "parent_task_id: task-1"),
      card("task-2", "To Do", "priority: High"),
    );
    assert.equal(waves, "task-2 | task-1.1 | task-1");
  });

  it("reports a duplicate in its own file, and holds what depends on it", () => {
    const { findings, states } = read(
      card("task-01", "Done"),
      card("task-1", "Done"),
      card("task-2", "To Do", "dependencies: [task-1]"),
    );
    assert.deepEqual([findings, states["task-2"]], [["task-1 - Part.md duplicate_id: task-1"], "held"]);
  });

  it("corrects an unknown dependency to the id as its task writes it", () => {
    const { findings, fixed } = read(card("TASK-12"), card("TASK-30", "To Do", "dependencies: [TSAK-12]"));
    assert.deepEqual(findings, ["TASK-30 - Part.md unknown_deps: TSAK-12"]);
    assert.equal(fixed('Change to "task-12"')[pathOf("TASK-30")], text("TASK-30", "To Do", "dependencies: [TASK-12]"));
  });

  it("plans on around a broken file", () => {
    const { findings, waves } = read(
      card("task-1", "[To Do"),
      card("task-2"),
      card("task-3", "To Do", "dependencies: [1]"),
    );
    assert.deepEqual(
      [findings.map((each) => each.split(":")[0]), waves],
      [["task-1 - Part.md invalid_syntax"], "task-2"],
    );
  });

  it("is marked done with the project's last status", () => {
    const { analysis, plan } = read({ "backlog/config.yml": "statuses: [Open, Shipped]" }, card("task-1", "Open"));
    assert.equal(markDone(analysis, plan.list, plan.tasks[0].source).text, text("task-1", "Shipped"));
  });

  it("is not any folder that is called backlog", () => {
    assert.deepEqual(analysisIn({ "backlog/tasks/q3-ideas.md": "# Ideas\n" }, "backlog").plans, []);
  });
});
