import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { list, md, scoped, task, team } from "../support/engine";
import { emptyFiles, uriOf, useEditor } from "./editor";

describe("code actions", () => {
  const editor = useEditor({ files: emptyFiles("src/components/Button.tsx", "lib/deep/billing/invoice.ts") });

  async function offered(text, context = {}, uri = undefined) {
    const document = await editor.open(text, uri);
    const actions = (await document.ask("codeAction", { context: { diagnostics: [], ...context } })) ?? [];
    return { document, actions, titles: actions.map(({ title }) => title) };
  }

  async function applied(text, title, uri = undefined) {
    const { document, actions, titles } = await offered(text, {}, uri);
    const action = actions.find((each) => each.title === title);
    assert.ok(action, `no "${title}" among ${JSON.stringify(titles)}`);
    return document.edited(action.edit);
  }

  describe("that fix", () => {
    for (const [title, before, after] of [
      [
        'Change to "review"',
        [scoped("review"), scoped("b", "depends_on: [rev‸iw]")],
        [scoped("review"), scoped("b", "depends_on: [review]")],
      ],
      ['Add id "csv-exporter"', ["- Write the CSV‸ exporter"], ["- Write the CSV exporter\n  - id: csv-exporter"]],
      ["Add scope: lib/deep/billing/**", ["- Fix‸ billing"], ["- Fix billing\n  - scope: [`lib/deep/billing/**`]"]],
      [
        'Change to "src/components/**"',
        [task("a", "scope: [`src/comop‸nents/**`]")],
        [task("a", "scope: [`src/components/**`]")],
      ],
    ])
      it(`can ${title}`, async () => assert.equal(await applied(list(...before), title), list(...after)));

    it("name their diagnostic and version, and leave the cursor in an empty scope", async () => {
      const { document, actions } = await offered(list("- id: z‸z"));
      const { diagnostics, edit, command } = actions.find(({ title }) => title === "Add scope");
      assert.equal(diagnostics[0].code, "missing_scope");
      assert.equal(typeof edit.documentChanges[0].textDocument.version, "number");
      assert.deepEqual(command.arguments, [document.uri, { line: 2, character: 12 }]);
    });
  });

  describe("that disable", () => {
    const left = async (text, uri) => (await editor.open(text, uri)).diagnostics.map(({ range }) => range.start.line);

    it("silence one task", async () => {
      const text = await applied(list("- id: ‸a", "- id: b"), "Disable missing_scope for this task");
      assert.equal(text, list("- id: a <!-- orchplan-disable missing_scope -->", "- id: b"));
      assert.deepEqual(await left(text), [2]);
    });

    it("silence a list, adding to a comment that is there", async () => {
      const marker = (codes) => `Use $select: <!-- orchplan-disable ${codes} -->\r\n`;
      const text = await applied(`${marker("cycle")}- ‸A\r\n- B\r\n`, "Disable missing_scope for this list");
      assert.equal(text, `${marker("cycle missing_scope")}- A\r\n- B\r\n`);
      assert.deepEqual(await left(text), []);
    });

    it("work in Spec Kit's files", async () => {
      const uri = uriOf(editor.root, "specs/001-x/tasks.md");
      const text = "# Tasks: X\n\n- [ ] T001 Write a.ts (depends on T0‸08)\n- [ ] T002 Write b.ts (depends on T009)\n";
      assert.deepEqual(await left(await applied(text, "Disable unknown_deps for this task", uri), uri), [3]);
      assert.deepEqual(await left(await applied(text, "Disable unknown_deps for this list", uri), uri), []);
    });
  });

  it("fix all as check --fix does, and touch nothing else", async () => {
    const text =
      '# Plan\r\n\r\nUse $select:\r\n1. A\r\n- id: a\r\n- scope: ["lib/_.ts"]\r\n2. B\r\n   - scope: b\r\n   - scope: c\r\n\r\nEnd.\r\n';
    const { document, actions } = await offered(text, { only: ["source.fixAll"], triggerKind: 2 });
    assert.deepEqual(
      actions.map(({ kind }) => kind),
      ["source.fixAll.orchplan"],
    );
    const path = join(editor.root, "fixed.md");
    writeFileSync(path, text);
    orchplan(["check", "--fix", path]);
    assert.notEqual(readFileSync(path, "utf8"), text);
    assert.equal(document.edited(actions[0].edit), readFileSync(path, "utf8"));
    const replaced = actions[0].edit.documentChanges[0].edits.map(({ range }) => document.textOf(range)).join("");
    assert.doesNotMatch(replaced, /Plan|select|A|B|End/);
  });

  describe("that refactor", () => {
    const MARK = "Turn into a $select list";
    const GROUP = "Group under an orchestrator";

    it("mark a plain list", async () => {
      assert.equal(await applied("To do:\n1. A\n2. ‸B\n", MARK), "To do:\n\nUse $select to plan:\n\n1. A\n2. B\n");
      assert.equal(await applied("> - ‸A\r\n", MARK), "> Use $select to plan:\r\n>\r\n> - A\r\n");
    });

    it("mark a checkbox list, keeping what is done, what is nested and the order of groups", async () => {
      const before = md`
        - [x] A
        - [ ] B‸
          - a note
          - [ ] C
            - [ ] D
          - [ ] E
      `;
      const after = md`
        Use $select to plan:
        skip_done: true

        - [x] A
        - [ ] B
          - a note
          - agent: orchestrator
          - subtasks:
            - [ ] C
              - id: c
              - agent: orchestrator
              - subtasks:
                - [ ] D
            - [ ] E
              - depends_on: [c]
      `;
      assert.equal(await applied(before, MARK), after);
    });

    it("light no bulb on an ordinary list, or on a task that is fine", async () => {
      assert.deepEqual((await offered("- ‸A\n", { triggerKind: 2 })).titles, []);
      assert.deepEqual((await offered(list("- ‸A\n  - id: a\n  - scope: a", "- B"), { triggerKind: 2 })).titles, []);
      assert.deepEqual((await offered("```yaml\n- ‸a\n```\n")).titles, []);
    });

    it("give every task an id", async () => {
      assert.equal(
        await applied(list("- ‸Write docs", "- Write docs\n  - depends_on: [1]"), "Give every task an id"),
        list("- Write docs\n  - id: docs", "- Write docs\n  - id: docs-2\n  - depends_on: [docs]"),
      );
    });

    it("group tasks, and keep every reference on its task", async () => {
      const before = md`
        Use $select:
        1. Schema
        2. ‸Reader
           - depends_on: [1]
        3. Writer‸
           - id: writer
        4. Docs
        5. Release
           - depends_on: [t-2, 4]
      `;
      const after = md`
        Use $select:
        1. Schema
        2. Coordinate these tasks.
           - id: group
           - agent: orchestrator
           - subtasks:
             1. Reader
                - id: reader
                - depends_on: [t-1]
             2. Writer
                - id: writer
        3. Docs
           - id: docs
        4. Release
           - depends_on: [reader, docs]
      `;
      assert.equal(await applied(before, GROUP), after);
    });

    it("group subtasks, in a quote", async () => {
      const quoted = (text) => text.trimEnd().replace(/^/gm, "> ");
      const group = team("group", ["- A", "- B"]).replace("Do group", "Coordinate these tasks.");
      assert.equal(
        await applied(quoted(list(team("t", ["- ‸A", "- B‸", "- C"]))), GROUP),
        quoted(list(team("t", [group, "- C"]))),
      );
    });

    it("say in the title what a grouping costs", async () => {
      const text = list(
        scoped("schema"),
        scoped("api", "depends_on: schema").replace("Do", "‸Do"),
        scoped("form").replace("Do", "Do‸"),
        scoped("style", "depends_on: form"),
      );
      assert.ok((await offered(text)).titles.includes(`${GROUP} (2 waves would become 3)`));
    });

    it("say why grouping would close a cycle", async () => {
      const text = list("- id: ‸a", "- id: b‸\n  - depends_on: c", task("c", "depends_on: a"));
      const { disabled, edit } = (await offered(text)).actions.find(({ title }) => title === GROUP);
      assert.match(disabled.reason, /would close a cycle/);
      assert.equal(edit, undefined);
    });
  });
});
