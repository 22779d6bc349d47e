import assert from "node:assert/strict";
import { quickFixes } from "../../../../server/src/planner/editing/codeActions";
import { completions } from "../../../../server/src/planner/editing/completion";
import { definitions } from "../../../../server/src/planner/editing/definition";
import { hover } from "../../../../server/src/planner/editing/hover";
import { links } from "../../../../server/src/planner/editing/links";
import { references } from "../../../../server/src/planner/editing/references";
import { rename } from "../../../../server/src/planner/editing/rename";
import { toPlainText } from "../../../../server/src/planner/editing/richText";
import { filesInMemory } from "../../../../server/src/planner/project/projectFiles";
import { markDone } from "../../../support/doneMarks";
import { CURSOR, edited, list, task } from "../../../support/engine";
import { analysisIn } from "../../../support/folderPlans";

const files = filesInMemory(["src/a.py", "src/b.py", "package.json"]);

/** One of the texts holds the cursor. */
function open(marked: Record<string, string>) {
  const [path, text] = Object.entries(marked).find(([, each]) => each.includes(CURSOR));
  const analysis = analysisIn({ ...marked, [path]: text.replace(CURSOR, "") }, path, { files });
  const offset = analysis.document.start + text.indexOf(CURSOR);
  return {
    analysis,
    offset,
    place: ({ start, end }) =>
      `${analysis.sources.fileAt(start).path.split("/").at(-1)}: ${analysis.text.slice(start, end)}`,
    hovered: async () => toPlainText((await hover(analysis, offset)).text),
    offered: (asked = false) => completions(analysis, offset, asked).map(({ edit }) => edit.text),
  };
}

const headed = (last) => ({
  "plan.md": `## Task 1: A\nFiles: \`src/a.py:3-9\`\n## Task C2: B\nFiles: none\n## Task 3: C\n${last}\n`,
});
const gsd = (id, title, after) => ({
  [`.planning/phases/01-a/${id}-PLAN.md`]: `---\nwave: 1\ndepends_on: ${after}\n---\n<objective>\n${title}\n</objective>\n`,
});
const card = (id, after) => ({
  [`backlog/tasks/task-${id} - A.md`]: `---\nid: TASK-${id}\ntitle: A\nstatus: To Do\ndependencies:${after}\n---\n`,
});

describe("editing a plan with task headings", () => {
  it("goes from a range to each of its tasks", () => {
    const { analysis, offset, place } = open(headed("Depends on: Tasks 1-‸C2"));
    assert.deepEqual(
      definitions(analysis, offset).map(({ id }) => place(id)),
      ["plan.md: 1", "plan.md: C2"],
    );
  });

  it("renames an id, but not to one that would hide the task", () => {
    const { analysis, offset } = open(headed("Depends on: Task ‸C2"));
    assert.match(edited(analysis.text, rename(analysis, offset, "2b")["edits"]), /Task 2b: B[^]*on: Task 2b\n/);
    assert.match(rename(analysis, offset, "parser")["refusal"], /would read differently/);
  });

  it("links a file at its line", () => {
    const [{ path, line }] = links(open(headed("‸")).analysis, (each) => files.exists(each));
    assert.deepEqual([path, line], ["src/a.py", 3]);
  });

  it("completes ids and paths under their labels, and nothing in prose", () => {
    assert.deepEqual(open(headed("**Depends on:** Task 1, Task C‸")).offered(), ["C2"]);
    assert.deepEqual(open(headed("**Files:**\n- Modify: `src/‸`")).offered().slice(0, 2), ["src/a.py", "src/b.py"]);
    for (const prose of ["It depends on the C‸", "- Edit `src/‸`", "**Depends on:** ‸"])
      assert.deepEqual(open(headed(prose)).offered(), []);
  });

  it("offers a comment that silences a finding", () => {
    const { analysis, offset } = open(headed("Depends on: Task ‸7"));
    const { edits } = quickFixes(analysis, { start: offset, end: offset }).find(({ title }) => /this task/.test(title));
    assert.deepEqual(open({ "plan.md": CURSOR + edited(analysis.text, edits) }).analysis.findings, []);
  });

  for (const steps of ["", "- [ ] One\n```\n- [ ] Example\n```"])
    it(`marks a task as done ${steps ? "by its steps" : "that has no steps"}`, () => {
      const { analysis } = open(headed(CURSOR + steps));
      const [{ list, tasks }] = analysis.plans;
      const { text } = markDone(analysis, list, tasks[2].source);
      assert.equal(open({ "plan.md": CURSOR + text }).analysis.plans[0].tasks[2].state, "done");
      assert.ok(!text.includes("[x] Example"));
    });
});

for (const [name, path, first, second, renamed] of [
  ["OpenSpec", "openspec/changes/a/tasks.md", "1.1", "1.2", "1.5"],
  ["spec-kit", "specs/001-a/tasks.md", "T001", "T002", "T005"],
])
  describe(`editing a plan of ${name}`, () => {
    const plan = (id, reference) =>
      `- [ ] ${id} Add src/a.py\n- [ ] ${second} Add src/b.py (depends on ${reference})\n`;

    it("explains, finds and renames an id", async () => {
      const { analysis, offset, place, hovered } = open({ [path]: plan(first, CURSOR + first) });
      assert.match(await hovered(), /Add src\/a\.py/);
      assert.equal(place(definitions(analysis, offset)[0].id), `tasks.md: ${first}`);
      assert.equal(edited(analysis.text, rename(analysis, offset, renamed)["edits"]), plan(renamed, renamed));
    });

    it("completes an id", () => assert.deepEqual(open({ [path]: plan(first, first[0] + CURSOR) }).offered(), [first]));
  });

describe("editing a plan over many files", () => {
  it("goes to the title of a plan whose id is its file's name, and back", async () => {
    const from = open({ ...gsd("01-01", "Model", "[]"), ...gsd("01-02", "View", "[01-‸01]") });
    assert.equal(from.place(definitions(from.analysis, from.offset)[0].id), "01-01-PLAN.md: Model");
    assert.match(rename(from.analysis, from.offset, "01-09")["refusal"], /name of its file/);
    const to = open({ ...gsd("01-01", "Mo‸del", "[]"), ...gsd("01-02", "View", "[01-01]") });
    assert.deepEqual(
      references(to.analysis, to.offset).map(({ span }) => to.place(span)),
      ["01-01-PLAN.md: Model", "01-02-PLAN.md: 01-01"],
    );
    assert.match(await to.hovered(), /Unlocks 01-02/);
  });

  it("completes the ids of other files as they are written there", () => {
    assert.deepEqual(open({ ...card(1, " []"), ...card(2, "\n  - ta‸") }).offered(), ["TASK-1"]);
    assert.deepEqual(open({ ...gsd("01-01", "A", "[]"), ...gsd("01-02", "B", "[‸]") }).offered(), ["01-01"]);
  });
});

describe("the shared directive", () => {
  const withShared = (value, scope) => ({ "tasks.md": list(`shared: ${value}`, task("a", `scope: ${scope}`)) });

  it("completes paths", () => assert.deepEqual(open(withShared("[pack‸]", "src")).offered(), ["src/", "package.json"]));

  it("is named in the hover of an entry that it frees", async () =>
    assert.match(await open(withShared("[package.json]", "[src, pack‸age.json]")).hovered(), /is shared/));
});

describe("editing a plan of records", () => {
  const todos = (last) => ({
    "a.plan.md": `---\ntodos:\n  - id: model\n  - id: mail\n  - id: page\n    ${last}\n---\n`,
  });
  const stories = (last) => ({
    "prd.json": `{"userStories": [\n{"id": "US-1", "title": "A"},\n{"id": "US-2", "title": "B"},\n{"id": "US-3",\n${last}\n}]}`,
  });

  it("completes ids and paths in their lists, and nothing in a task's text", () => {
    assert.deepEqual(open(todos("dependencies: [model, m‸]")).offered(), ["mail"]);
    assert.deepEqual(open(todos("dependencies:\n      - model\n      - m‸")).offered(), ["mail"]);
    assert.deepEqual(open(stories('"dependsOn": ["US-1", "‸"]')).offered(), ["US-2"]);
    assert.deepEqual(open(stories('"dependsOn": [\n  "US-1",\n  "‸"\n]')).offered(), ["US-2"]);
    assert.deepEqual(open(stories('"filesToModify": [\n  "src/‸"\n]')).offered().slice(0, 2), ["src/a.py", "src/b.py"]);
    for (const prose of [todos("content: Update dependencies of m‸"), stories('"acceptanceCriteria": [\n  "U‸"\n]')])
      assert.deepEqual(open(prose).offered(), []);
  });

  it("renames an id where it is defined and named", () => {
    for (const marked of [todos("dependencies: [‸model]"), stories('"dependsOn": ["‸US-1"]')]) {
      const { analysis, offset } = open(marked);
      assert.equal(
        edited(analysis.text, rename(analysis, offset, "base")["edits"]),
        analysis.text.replace(/model|US-1/g, "base"),
      );
    }
  });
});
