import fc from "fast-check";
import assert from "node:assert/strict";
import { workspaceInMemory } from "../../../../server/src/planner/formats/workspace";
import { analysisOf, edited, fixed, md } from "../../../support/engine";
import { exampleOf, paths, readerOf } from "../../../support/formats";

const path = paths.headings;
const read = (text, options) => readerOf("headings", { imports: !options })(text, { path, ...options });
const headed = (id, ...lines) => [`### Task ${id}: Part ${id}`, "", ...lines, ""].join("\n");
const writing = (id, ...lines) => headed(id, `**Files:** \`src/${id}.py\``, ...lines);

describe("plans with task headings", () => {
  it("keeps the file's order, or under `parallel` the order that the text shows", () => {
    const example = exampleOf("headings");
    assert.deepEqual([read(example).waves, read(example).findings], ["1 | 2 | 3 | 4 | 5 | 6", []]);
    assert.equal(read(example, { parallel: true }).waves, "1 5 | 2 3 | 4 | 6");
  });

  it("keeps the order around a task with no files when that is finished out of turn", () =>
    assert.equal(
      read(writing(1) + headed(2, "**Files:** none", "", "- [x] Check") + writing(3), { parallel: true }).waves,
      "1 | 3",
    ));

  it("reads a link to a path with parentheses", () =>
    assert.equal(read(headed(1, "**Files:** [the page](app/(shop)/page.tsx)")).scopes[1], "app/(shop)/page.tsx"));

  it("reads ids and titles at any level, in any language, and never in code", () => {
    const { ids, plan } = read(md`
      ## Task 1: One
      **Files:** none
      ´´´´md
      ´´´sh
      ´´´
      ## Task 9: Example
      ´´´´
      ## Task 1 notes
      #### **Task C1 — Two**
      ## 任务 2B：三
      ## Task 10a
    `);
    assert.deepEqual([ids, plan.tasks.map(({ title }) => title)], ["1 c1 2b 10a", ["One", "Two", "三", "10a"]]);
  });

  it("loses no task to a fence that is never closed", () =>
    assert.equal(read(writing(1, "```sh", "make") + writing(2)).ids, "1 2"));

  const fileLists = [
    ["**Files:**\n- Create: `a/b.py`\n- Modify: `a/c.py:1-9` (`parse`)\n- Test: a/d.py", "a/b.py a/c.py a/d.py", ""],
    ["**Files:** Create `a/b.py`; read `a/c.py`, `d/e.py`", "a/b.py", "a/c.py d/e.py"],
    ["- **Files:**\n  - `a/b.py`\n- **Tests:**\n  - `a/c.py`", "a/b.py", ""],
    ["#### Files\n\n| File | Change |\n|---|---|\n| `a/b.py` | new |", "a/b.py", ""],
    ["**Files to read:**\n- `a/b.py`\n\n**Files to modify:**\n- `Makefile`", "Makefile", "a/b.py"],
    ["Files: `a/b.py`,\n`c/d.py`\n\nSee `e/f.py`.", "a/b.py c/d.py", ""],
    ["**Files:**\n- Modify: `ui/A.xaml`, `B.xaml` + `.xaml.cs`", "ui/A.xaml B.xaml ui/B.xaml ui/B.xaml.cs", ""],
    ["**Files:**\n- Check: all new files\n- [ ] **Step 1:** Edit `a/b.py`", "", ""],
    ["**Files:** none (see `a/b.py`)", "", ""],
    ["**文件：**\n- 修改：`a/b.py`（`parse`）", "a/b.py", ""],
  ];
  for (const [list, scope, location] of fileLists)
    it(`sorts the paths of ${JSON.stringify(list)}`, () => {
      const { scopes, plan, findings } = read(headed(1, list));
      const reads = plan.tasks[0].source.location.map(({ value }) => value).join(" ");
      assert.deepEqual([scopes[1], reads, findings], [scope, location, []]);
    });

  for (const [row, words] of [
    ["- Modify: every caller", "every caller"],
    ["- Modify: tests", "tests"],
    ["- Modify: `a/b.py` and its tests", "its tests"],
  ])
    it(`lets a task run alone if it lists "${words}"`, () => {
      const { waves, findings } = read(headed(1, "**Files:**", row) + writing(2), { parallel: true });
      assert.deepEqual(
        [waves, findings.filter((each) => /^unclear/.test(each))],
        ["1 | 2", [`unclear_scope: ${words}`]],
      );
    });

  for (const [line, expected] of [
    ["Task 1", "1"],
    ["Tasks 1, 2, and 3", "1 2 3"],
    ["1–3", "1 2 3"],
    ["T2 (the model), #3", "2 3"],
    ["the parser (Task 2)", "2"],
    ["Task 1; independent of Task 2", "1"],
    ["None (parallel with Tasks 1-3)", ""],
    ["all previous tasks", "1 2 3"],
    ["\n- Task 1\n- Task 3", "1 3"],
  ])
    it(`reads "Depends on: ${line.trim()}"`, () => {
      const { dependsOn, findings } = read(
        [1, 2, 3].map((id) => writing(id)).join("") + writing(4, `**Depends on:** ${line}`),
      );
      assert.deepEqual([dependsOn[4], findings], [expected, []]);
    });

  it("waits for all earlier tasks, and says so, if a dependency names none", () => {
    const { waves, findings } = read(writing(1) + writing(2) + writing(3, "**Depends on:** the new API"));
    assert.deepEqual([waves, findings], ["1 2 | 3", ["unread_dependency: the new API"]]);
  });

  it("reads a dependency in a title, and notes checkboxes outside the tasks", () => {
    const { dependsOn, findings } = read(`${writing(1)}### Task 2: B (depends on Task 1)\n## Later\n- [ ] Tidy up\n`);
    assert.deepEqual([dependsOn[2], findings], ["1", ["unread_item: - [ ] Tidy up"]]);
  });

  it("tells hyphenated ids apart", () => {
    const { ids, dependsOn, findings } = read(writing("2-1") + writing("2-2") + writing(3, "Depends on: Task 2-1"));
    assert.deepEqual([ids, dependsOn[3], findings], ["2-1 2-2 3", "2-1", []]);
  });

  it("reads references by the plan's own word, and takes an unknown phase for one of another plan", () => {
    const text = writing(7, "Depends on: Phase 6") + writing(8) + writing(9, "Depends on: Phase 7 (model), phase 8");
    const { dependsOn, findings } = read(text.replaceAll("Task", "Phase"));
    assert.deepEqual([dependsOn[9], findings], ["7 8", ["unread_dependency: Phase 6"]]);
  });

  it("notes files in words once, however many tasks share them, and keeps those tasks apart", () => {
    const text = `## Views\nFiles: every view\n${headed(1)}${headed(2)}`;
    const { plan, waves } = read(text, { parallel: true });
    const unclear = plan.findings.filter(({ code }) => code === "unclear_scope");
    assert.deepEqual([waves, unclear.map(({ severity }) => severity)], ["1 | 2", ["info"]]);
  });

  it("goes on past a heading in indented code", () =>
    assert.equal(read(writing(1, "- [x] One", "", "    ## Example", "", "- [ ] Two")).done, ""));

  it("leaves spec-kit's design and a summary of finished work alone", () => {
    const phases = (writing(1) + writing(2)).replaceAll("Task", "Phase");
    assert.deepEqual(analysisOf(phases, { path: "specs/001-orders/plan.md" }).plans, []);
    assert.deepEqual(analysisOf(writing(1), { path: "phases/01-01-SUMMARY.md" }).plans, []);
  });

  it("reads every task that looks like one, or has a fix that makes it one", () => {
    const heading = fc.constantFrom(
      ...["### Task %: A", "### Task % - A", "### **Task %: A**", "  ### Task %. A", "### Task %：A ###"],
      ...["###Task %: A", "**Task %: A**", "**Task %:** A", "Task %: A"],
    );
    const body = fc.constantFrom("", "Files: none", "- [ ] Step", "```\n### Task 99: Example\n```", "---");
    const plan = fc.tuple(fc.array(fc.tuple(heading, body), { maxLength: 4 }), fc.constantFrom("\n", "\r\n"));
    const property = fc.property(plan, ([tasks, eol]) => {
      const more = tasks.map((task, index) => `${task.join("\n\n").replace("%", `${index + 2}`)}\n\n`);
      const text = [`${writing(1)}- [ ] Step\n\n`, ...more].join("").replaceAll("\n", eol);
      const edits = analysisOf(text, { path }).findings.flatMap(({ fixes }) => fixes?.()[0]?.edits ?? []);
      const { tasks: found } = analysisOf(edited(text, edits), { path }).plans[0];
      assert.deepEqual(
        found.map(({ id }) => Number(id)),
        [1, ...tasks.map((_, index) => index + 2)],
      );
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("does not take packages for an order", () =>
    assert.equal(read(writing(1, "**Dependencies:** zod 3") + writing(2, "**Dependencies:** none")).waves, "1 | 2"));

  it("keeps a closing task without files last, beside written dependencies", () =>
    assert.equal(read(writing(1) + writing(2, "Depends on: Task 1") + writing(3) + headed(4)).waves, "1 3 | 2 | 4"));

  it("invents no cycle where a task depends on a later one", () =>
    assert.equal(read(writing(1, "Depends on: Task 2") + headed(2)).waves, "2 | 1"));

  it("gives a group's files and dependencies to its tasks", () => {
    const text = `${writing(1)}${writing(2, "Depends on: 1")}#### Task 2.1: A\n#### Task 2.2: B\n${writing(3, "Depends on: Task 2")}`;
    const { dependsOn, scopes } = read(text);
    assert.deepEqual([dependsOn, scopes["2.2"]], [{ 1: "", 2.1: "1", 2.2: "1", 3: "2.1 2.2" }, "src/2.py"]);
  });

  it("sees no duplicates where each phase counts from 1", () => {
    const { dependsOn, findings } = read(`## A\n${writing(1)}## B\n${writing(1)}${writing(2, "Depends on: Task 1")}`);
    assert.deepEqual([dependsOn, findings], [{ 1.1: "", 2.1: "", 2.2: "2.1" }, []]);
  });

  it("takes a task for finished by its boxes, or by the ledger of this plan", () => {
    const text = writing(1, "- [x] a", "- [x] b") + writing(2, "- [x] a", "- [ ] b") + writing(3);
    const doneWith = (owner) => {
      const ledger = `# SDD ledger — plan: ${owner}\nTask 2: fix round 1/5\nTask 3: complete (review clean)\n`;
      const workspace = workspaceInMemory(new Map([["C:/repo/.superpowers/sdd/order-export/progress.md", ledger]]));
      return read(text, { path: `C:\\repo\\${path}`, workspace }).done;
    };
    assert.deepEqual([doneWith(path), doneWith("old/order-export.md")], ["1 3", "1"]);
  });

  it("fixes ids and dependencies in the plan's own style", () => {
    const text = writing(1) + writing(2, "**Depends on:** Tasks 1 and 7") + writing(2);
    assert.match(fixed(text, "unknown_deps", "Remove", { path }), /\*\*Depends on:\*\* Task 1\n/);
    assert.match(fixed(text, "duplicate_id", "", { path }), /Task 2b: Part 2/);
    for (const line of ["", "**Depends on:** none", "**Depends on:**", "**Depends on:** Task 2"]) {
      const before = writing("A1") + writing(2) + writing(3, line);
      const { list, tasks } = read(before).plan;
      const after = edited(before, list.editor.addDependency(tasks[2].source, "a1"));
      assert.match(after, line ? /\*\*Depends on:\*\* (Task 2, )?Task A1\n/ : /Part 3 \(depends on Task A1\)\n/);
      assert.match(read(after).dependsOn[3], /a1$/);
    }
  });

  it("reads other numbered headings only in a plan, and leaves tutorials and templates alone", () => {
    const steps = "## U1. A\nFiles: `a/b.py`\n## U2. B\nFiles: `a/c.py`\n";
    assert.equal(read(steps).ids, "u1 u2");
    const others = { "guide.md": steps, [path]: "## Task 1: In\n## Task 1: Out\n", "plan-template.md": writing(1) };
    for (const [name, text] of Object.entries(others)) assert.deepEqual(analysisOf(text, { path: name }).plans, []);
  });
});
