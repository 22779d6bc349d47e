import assert from "node:assert/strict";
import { analysisOf, edited, fixed, md } from "../../../support/engine";
import { paths, readerOf } from "../../../support/formats";

const path = paths.openspec;
const read = (text, options) => readerOf("openspec", { imports: !options })(text, { path, ...options });

describe("OpenSpec", () => {
  it("reads every checkbox as a task, a group or a step", () => {
    const { waves, done, plan, scopes } = read(md`
      ## 1. Core
      - [x] 1.1 Model
      - [ ] 1.2 Views in src/views.py
        - [ ] 1.2.1 List
          - [ ] 1.2.1.1 Rows
        - [ ] **1.2.2a** Detail
      - [x] 1.3 Mail
        - [ ] Proofread
      -[ ] 3 tests pass
    `);
    assert.deepEqual([done, waves, scopes["1.2.2a"]], ["1.1", "1.2.1.1 | 1.2.2a | 1.3 | t-5", "src/views.py"]);
    assert.deepEqual(
      plan.tasks.slice(2, 4).map(({ source }) => [source.workstream, source.description]),
      [
        ["1. Core", "Part of: 1.2 Views in src/views.py"],
        ["1. Core", "- [ ] Proofread"],
      ],
    );
  });

  it("keeps under `parallel` only the order that the text shows", () => {
    const text = md`
      - [ ] 1.1 Add src/a.py
      - [ ] 1.2 Add src/b.py
      - [ ] 1.3 After task 1.2, add src/c.py
      - [ ] 1.4 Add src/d.py (depends on 1.1)
      - [ ] 1.5 Release
    `;
    assert.equal(read(text).waves, "1.1 | 1.2 | 1.3 | 1.4 | 1.5");
    assert.equal(read(text, { parallel: true }).waves, "1.1 1.2 | 1.3 1.4 | 1.5");
  });

  it("reports and fixes a duplicate id, but not in the archive", () => {
    const text = "- [ ] 1.1 A\n- [ ] 1.1 B\n";
    assert.deepEqual(read(text).findings, ["duplicate_id: 1.1"]);
    assert.equal(fixed(text, "duplicate_id", "", { path }), "- [ ] 1.1 A\n- [ ] 1.1b B\n");
    assert.deepEqual(read(text, { path: "openspec/changes/archive/2030-01-01-a/tasks.md" }).findings, []);
  });

  it("adds and removes a dependency", () => {
    const text = "- [ ] 1.1 A\n- [ ] 1.2 B\n";
    const { list, tasks } = read(text).plan;
    const added = edited(text, list.editor.addDependency(tasks[1].source, "1.7"));
    assert.equal(added, "- [ ] 1.1 A\n- [ ] 1.2 B (depends on 1.7)\n");
    assert.equal(fixed(added, "unknown_deps", "Remove", { path }), text);
  });

  it("notes a dependency that names no task", () =>
    assert.deepEqual(read("- [ ] 1.1 A (depends on the API)\n").findings, ["unread_dependency: depends on the API"]));

  it("offers a checkbox to a numbered item that has none", () => {
    const text = "- [ ] 1.1 A\n  - 1.5 times as fast\n- 1.2 B\n- A remark\n";
    assert.deepEqual(read(text).findings, ["unread_item: - 1.2 B"]);
    assert.equal(read(fixed(text, "unread_item", "Add a checkbox", { path })).ids, "1.1 1.2");
  });

  it("leaves the tool's template alone", () =>
    assert.deepEqual(analysisOf("- [ ] 1.1 A\n", { path: "openspec/schemas/a/templates/tasks.md" }).plans, []));
});
