import fc from "fast-check";
import assert from "node:assert/strict";
import { refactorings } from "../../../../server/src/planner/editing/codeActions";
import { importList } from "../../../../server/src/planner/output/selectList";
import { analysisOf, CURSOR, edited, list, md, planOf, scoped, showWaves, warningsOf } from "../../../support/engine";

const imported = (text) => importList(analysisOf(text));

/** "Turn into a $select list" at one cursor mark, or between two. */
function turned(marked) {
  const text = marked.replaceAll(CURSOR, "");
  const start = marked.indexOf(CURSOR);
  const end = Math.max(marked.lastIndexOf(CURSOR) - 1, start);
  const [action] = refactorings(analysisOf(text), { start, end }, true);
  return action && { text: edited(text, action.edits), notice: action.notice };
}

const leavesOf = (text) => planOf(text).tasks.filter(({ subtasks }) => subtasks.length === 0);

describe("ordinary checklists", () => {
  it("make no task of a file that is listed right above their checkboxes", () => {
    const { text } = imported(md`
      ## Phase 1: Core

      Files to change:
      - ´src/a.ts´

      - [ ] Write it

      ## Phase 2: Rest
      - [ ] Ship it
    `);
    assert.deepEqual(
      leavesOf(text).map(({ title }) => title),
      ["Write it", "Ship it"],
    );
    assert.match(planOf(text).tasks[0].source.description, /Files to change: `src\/a\.ts`/);
  });

  it("become one list, with phases in order, notes, files and dependencies by title", () => {
    const { text, notes } = imported(md`
      # Launch

      ## Phase 1: Server
      - [x] Choose a host
      - [ ] **Build the backend** with care
        - Files: ´src/api.py´, ´src/db.py´
        - Note: keep it small

      ´´´sh
      make
      ´´´

      - [ ] Seed the data
        - Files: data/
        - Depends on: Build the backend

      ## Phase 2: Client
      - [-] Draw the page
    `);
    const expected = md`
      Use $select to plan:
      skip_done: true

      - Phase 1: Server
        - id: phase-1
        - agent: orchestrator
        - subtasks:
          - [x] Choose a host
          - [ ] **Build the backend** with care
            - id: backend-care
            - scope: [´src/api.py´, ´src/db.py´]
            - Note: keep it small

            ´´´sh
            make
            ´´´
          - [ ] Seed the data
            - scope: [´data/´]
            - depends_on: [backend-care]
      - Phase 2: Client
        - id: phase-2
        - depends_on: [phase-1]
        - agent: orchestrator
        - subtasks:
          - [ ] Draw the page
    `;
    assert.equal(text, expected);
    assert.deepEqual(notes, [
      "2 phases run in the order of the file. Inside a phase, only dependencies and scopes order the tasks.",
      "Text and code between the items became part of the task or phase above them.",
      'A list knows only ticked and open boxes, so these are open: "Draw the page".',
      'These tasks name no file that exists, so they run alone until they have a scope: "Draw the page".',
      "Left out: the text before and after the checklist.",
    ]);
  });

  it("name a dependency that is no task, and keep it unknown", () => {
    const { text, notes } = imported("- [ ] Add src/a.ts\n  - Depends on: legal review\n");
    assert.ok(warningsOf(text).includes("unknown_deps"));
    assert.match(notes[0], /No task has these names.*"legal review"/);
  });

  it("take no task for an unknown number", () =>
    assert.match(imported("- [ ] A\n- [ ] B\n  - Blocked by: #1\n").text, /depends_on: \[missing-1\]/));

  it("take a phase of plain bullets among phases of checkboxes", () => {
    const { text } = imported("## Phase 1\n- [ ] A\n## Phase 2\n- B\n## Notes\n- No task\n## Phase 3\n- [ ] C\n");
    assert.equal(showWaves(planOf(text).top), "phase-1 | phase-2 | phase-3");
    assert.equal(leavesOf(text).length, 3);
  });

  it("name nested checkboxes, and those that a tick above them finishes", () =>
    assert.deepEqual(imported("- [x] A\n  - [ ] B\n    - Files: b.ts\n").notes, [
      'The checkboxes under these tasks became their subtasks: "A".',
      'These tasks are open, but count as finished under a ticked one: "B".',
    ]));

  const wavesOf = (text) =>
    planOf(imported(text).text).top.waves.map((wave) => wave.map(({ task }) => task.title).join());
  const under = (name) => `  - [ ] Write it\n    - Files: ${name}.ts\n`;

  it("keep the order of phases that are items, named so or not", () => {
    assert.deepEqual(wavesOf(`- [ ] Phase 1\n${under("a")}- [ ] Phase 2\n${under("b")}`), ["Phase 1", "Phase 2"]);
    const text = `- Setup\n${under("a")}- Core\n${under("b")}- [ ] C\n  - Files: c.ts\n- [ ] D\n  - Files: d.ts\n`;
    assert.deepEqual(wavesOf(text), ["Setup", "Core", "C,D"]);
    assert.deepEqual(wavesOf("- [ ] Step 1\n  - Files: a.ts\n- [ ] Step 2\n  - Files: b.ts\n"), ["Step 1", "Step 2"]);
  });

  it("follow written dependencies between items that only hold others", () =>
    assert.deepEqual(wavesOf(`- [ ] A\n  - Depends on: B\n${under("a")}- [ ] B\n${under("b")}`), ["B", "A"]));

  for (const aside of [
    "## Out of scope\n### Later\n",
    "**Non-goals**\n",
    "Out of scope:\n",
    "## Phase 9 (future)\n",
    "- Won't do\n  ",
  ])
    it(`make no work of ${JSON.stringify(aside)}, wherever it stands`, () => {
      const phases = ["## One\n- [ ] ‸A\n\n", "## Two\n- [ ] B\n\n"];
      for (const place of [0, 1, 2]) {
        const marked = phases.toSpliced(place, 0, `${aside}- [ ] Excel\n\n`).join("");
        const [outside, inEditor] = [imported(marked.replace(CURSOR, "")), turned(marked)];
        for (const { text } of [outside, inEditor])
          assert.deepEqual(
            leavesOf(text).map(({ title }) => title),
            ["A", "B"],
          );
        assert.match(outside.notes.join(), /what is not to be done/);
        assert.match(inEditor.text, /\[ \] Excel/);
      }
    });

  it("name the sections without checkboxes", () => {
    const { notes } = imported(
      "## 1. Setup\n- [ ] A\n## 2. Wait\n- Sleep\n## 3. Core\n- [ ] B\n## 4. Release\n- Tag it\n",
    );
    assert.match(notes.join(" "), /text and no tasks: "2\. Wait".*Left out: .*, with "4\. Release"\.$/);
  });

  it("keep a model's fields and packages as text", () => {
    const fields = ["id: uuid", "title: shown in the list", "role: admin", "location: a city", "Dependencies: `zod`"];
    const { text, notes } = imported(
      `- [ ] Add the model\n${fields.map((field) => `  - ${field}\n`).join("")}  - Files: a.ts\n`,
    );
    const [{ id, title, source }] = planOf(text).tasks;
    assert.deepEqual([id, title, source.location, warningsOf(text)], ["t-1", "Add the model", [], []]);
    for (const field of fields) assert.ok(source.description.includes(field), field);
    assert.deepEqual(notes, ['These dependencies name no task, so they stay text and order nothing: "zod".']);
  });

  it("say only of tasks without a scope that they lack one, and without markup", () => {
    const text = "- [ ] Edit `src/a.ts`\n- [ ] **Think** about `it`\n- [ ] Add\n  - Files to create: `b.ts`\n";
    assert.deepEqual(importList(analysisOf(text, { files: ["src/a.ts"] })).notes, [
      'These tasks name no file that exists, so they run alone until they have a scope: "Think about it".',
    ]);
  });

  it("are offered where a list of files makes the headings a plan", () => {
    const marked = "# Plan\n## Task 1\n- [ ] ‸A\n\nFiles to change:\n- `a.ts`\n\n## Task 2\n- [ ] B\n";
    assert.match(turned(marked).notice, /^The file is no longer read as a plan of task headings\./);
    assert.equal(turned(marked.replace(CURSOR, "").replace("a.ts", `${CURSOR}a.ts`)), undefined);
  });

  it("convert from any cursor, or only what is selected, and never across a plan", () => {
    const phases = "**Setup**\n- [ ] A\n\n**Build**\n- [ ] ‸B\n";
    assert.equal(showWaves(planOf(turned(phases).text).top), "setup | build");
    const { text, notice } = turned("## One\n- [ ] ‸A\n- [ ] B‸\n\n## Two\n- [ ] C\n");
    assert.deepEqual([leavesOf(text).length, text.endsWith("## Two\n- [ ] C\n")], [2, true]);
    assert.match(notice, /leaves out 1 item outside the selection/);
    const around = turned(`- [ ] ‸A\n\n# Plan\n${list(scoped("b"))}\n# More\n- [ ] C\n`).text;
    assert.deepEqual(
      analysisOf(around).plans.map(({ tasks }) => tasks.length),
      [1, 1],
    );
  });

  it("lose nothing, and give the same list by import and in the editor", () => {
    // Each % becomes a word of its own, which must be found again.
    const under = fc.constantFrom(
      ...["- Note: %", "%", "- %\n  - %", "- Files: src/%.ts", "Files:\n- Read: `src/%.ts` (%)", "- Verify: %"],
      ...["```\n- [ ] %\n```", "> %", "- Depends on: %", "- [ ] TASK%", "- role: %", "<!-- % -->", "\n%"],
    );
    const between = fc.constantFrom("", "\n", "\n%\n", "\n```sh\n%\n```\n", "\n---\n", "- Note: %", "\n### %\n%\n");
    const item = fc
      .tuple(fc.constantFrom("- [ ]", "* [x]", "1. [ ]", "-[ ]", "- [~]"), fc.array(under, { maxLength: 2 }), between)
      .map(([mark, lines, gap]) => [gap, `${mark} TASK%`, ...lines.map((each) => each.replace(/^(?=.)/gm, "   "))]);
    const phase = fc.tuple(
      fc.constantFrom("## Phase 1: %", "**%**", "Step 2: %", "%\n---"),
      fc.array(item, { minLength: 1, maxLength: 3 }),
    );
    const document = fc.tuple(fc.array(phase, { minLength: 2, maxLength: 3 }), fc.constantFrom("\n", "\r\n"));
    const property = fc.property(document, ([phases, eol]) => {
      let count = 0;
      const lines = phases.flatMap(([label, items]) => ["", label, ...items.flat().filter(Boolean)]);
      const source = `${lines.join("\n")}\n`.replace(/%/g, () => `w${++count}x`).replaceAll("\n", eol);
      const { text, notes } = imported(source);
      const inEditor = turned(source.replace("TASK", `${CURSOR}TASK`)).text;
      for (const word of source.match(/w\d+x/g)) {
        assert.ok(inEditor.includes(word), `${word} vanished from\n${inEditor}`);
        assert.ok(text.includes(word) || notes.some((note) => note.startsWith("Left out")), word);
      }
      const tasksOf = (result) => planOf(result).tasks.flatMap(({ title }) => /^TASKw\d+x/.exec(title) ?? []);
      assert.deepEqual(tasksOf(text), source.match(/TASKw\d+x/g), text);
      assert.deepEqual(tasksOf(inEditor), tasksOf(text), inEditor);
      assert.deepEqual(planOf(text).cycles, []);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
