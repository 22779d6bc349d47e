import assert from "node:assert/strict";
import { parse } from "yaml";
import { reanalyze, requirePlan } from "../../../../server/src/planner";
import { dependencyOffer } from "../../../../server/src/planner/preview/dependencyOffer";
import { markDone } from "../../../support/doneMarks";
import { analysisOf } from "../../../support/engine";
import { exampleOf, paths, readerOf } from "../../../support/formats";

const read = readerOf("cursor");
const plan = (...todos) => `---\nname: Cart\ntodos:\n${todos.join("\n")}\n---\n\n### Task 1: Body\n**Files:** a.ts\n`;
const todo = (id, ...fields) => [`  - id: ${id}`, `content: Edit src/${id}.ts`, ...fields].join("\n    ");
const todosIn = (text) => parse(text.split("---")[1]).todos;

describe("Cursor", () => {
  it("orders the example by its dependencies, and keeps its body as context", () => {
    const { waves, done, findings, plan } = read(exampleOf("cursor"));
    assert.deepEqual([waves, done, findings], ["service mail | route", "model", []]);
    assert.match(plan.list.context, /^Let a customer[^]*whole cents\.$/);
  });

  it("runs in the order of the file, unless a todo names another or Parallel is on", () => {
    const text = plan(todo("a", "dependencies: []"), todo("b", "dependencies: []"), todo("c"));
    assert.deepEqual([read(text).waves, read(text, { parallel: true }).waves], ["a | b | c", "a b c"]);
    assert.equal(read(plan(todo("a"), todo("b"), todo("c", "dependencies: [a]"))).waves, "a b | c");
    assert.equal(read(plan(todo("a", "dependencies: [b]"), todo("b"))).waves, "b | a");
  });

  it("reads every status, and holds a todo with an unknown one", () => {
    const statuses = ["Completed", "cancelled", "in-progress", "pending", "stuck"];
    const {
      plan: { tasks },
      findings,
    } = read(plan(...statuses.map((status, index) => todo(`t${index}`, `status: ${status}`))));
    assert.deepEqual(
      tasks.map(({ state }) => state),
      ["done", "done", "under-way", "open", "held"],
    );
    assert.deepEqual(findings, ["invalid_value: stuck"]);
  });

  for (const [written, title = written] of [
    ["Phase 1: Parse `a.ts` #3"],
    ["`a.ts` and @b"],
    ['"Save" button: wire it'],
    ['"Quoted: \\"text\\""', 'Quoted: "text"'],
    ["'It''s: fine'", "It's: fine"],
    ["One: line\n      and the next", "One: line and the next"],
    [">-\n      Folded: text\n      goes on", "Folded: text goes on"],
  ])
    it(`takes the content ${JSON.stringify(written)}`, () =>
      assert.equal(read(plan(`  - id: a\n    content: ${written}\n    status: pending`)).plan.tasks[0].title, title));

  it("reports what orders nothing", () => {
    const { findings } = read(plan(todo("a", "depends_on: b"), todo("b", "dependencies: [z]"), "  - [c]"));
    assert.deepEqual(findings.sort(), ["invalid_value: [c]", "unknown_deps: z", "unknown_key: b"]);
  });

  it("leaves a plan without todos to the other readers, and other front matter alone", () => {
    assert.equal(requirePlan(analysisOf(plan("  []"), { path: paths.cursor })).list.kind, "headings");
    assert.deepEqual(analysisOf("---\ntodos:\n  - milk\n---\n", { path: "diary.md" }).plans, []);
  });

  for (const written of [
    todo("a", "status: pending"),
    todo("a", 'status: "in_progress"'),
    todo("a", "status:"),
    todo("a"),
    "  - { id: a }",
    '  - "Do it"',
  ])
    it(`finishes ${JSON.stringify(written)}`, () => {
      const analysis = analysisOf(plan(written, todo("b")), { path: paths.cursor });
      const { list, tasks } = requirePlan(analysis);
      const { text } = markDone(analysis, list, tasks[0].source);
      assert.deepEqual(
        todosIn(text).map(({ status }) => status),
        ["completed", undefined],
      );
    });

  it("writes down the order of the file with the first dependency, and says so", () => {
    const analysis = analysisOf(plan(todo("a"), todo("B"), todo("c")), { path: paths.cursor });
    const { title, edits } = dependencyOffer(analysis, 1, { action: "add", task: "c", dependency: "a" });
    assert.match(title, /^"c" now waits for "a"\. .*what 2 tasks waited for is now written too\.$/);
    const written = todosIn(reanalyze(analysis, edits).text).map(({ dependencies }) => dependencies);
    assert.deepEqual(written, [undefined, ["a"], ["B", "a"]]);
  });
});
