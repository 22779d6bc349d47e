import assert from "node:assert/strict";
import { CURSOR, list, md, scoped, task, team } from "../support/engine";
import { emptyFiles, useEditor } from "./editor";

const TYPING = { context: { triggerKind: 2 } };

describe("completion", () => {
  const editor = useEditor({
    files: {
      ".gitignore": "dist/\n*.log\n",
      ...emptyFiles("README.md", "run.log", "dist/a.js", "src/main.ts", "src/api/users.ts", "src/__tests__/a.ts"),
      ...emptyFiles("app/[id]/page.tsx", "app/$route.tsx", "app/my notes.md"),
    },
  });
  const labels = async (text, context) =>
    (await (await editor.open(text)).ask("completion", context))?.items.map(({ label }) => label) ?? null;

  /** The text after accepting an item, with the cursor where the editor would leave it. */
  async function accept(text, label) {
    const document = await editor.open(text);
    const { items } = await document.ask("completion");
    const { textEdit, insertTextFormat, command } = items.find((item) => item.label === label);
    const typed = command?.command === "type" ? command.arguments[0].text : "";
    const plain =
      insertTextFormat === 2
        ? textEdit.newText.replace(
            /\\(.)|\$\{\d:([^}]*)\}|\$(\d)/g,
            (_, escaped, words, stop) => escaped ?? words ?? (stop === "0" ? CURSOR : ""),
          )
        : textEdit.newText + typed + CURSOR + (typed === "[" ? "]" : "");
    return document.edited([{ ...textEdit, newText: plain }]);
  }

  describe("of keys", () => {
    it("offers those not yet given, with their meaning", async () => {
      const { items } = await (await editor.open(list(scoped("a", "‸")))).ask("completion", TYPING);
      assert.deepEqual(
        items.slice(0, 3).map(({ label }) => label),
        ["depends_on", "role", "agent"],
      );
      assert.equal(items.length, 11);
      assert.match(items[0].documentation, /must finish before/);
      assert.equal(items[0].detail, "tasks it waits for");
      assert.equal(items[0].command.command, "editor.action.triggerSuggest");
    });

    for (const [name, before, key, after] of [
      ["a list key", task("a", "dep‸"), "depends_on", task("a", "depends_on: [‸]")],
      ["a word key", task("a", "r‸"), "role", task("a", "role: ‸")],
      ["in bare style", task("a", "scope: a/", "‸"), "location", task("a", "scope: a/", "location: ‸")],
      ["in bold style", "- A\n  - **Id:** a\n  - ro‸", "role", "- A\n  - **Id:** a\n  - **Role:** ‸"],
      ["on an empty line", `${task("a")}\n  ‸`, "role", task("a", "role: ‸")],
      ["over a key that has a value", task("a", "sc‸ope: x"), "location", task("a", "location‸: x")],
      ["in a subtask", team("a", [task("b", "sc‸")]), "scope", team("a", [task("b", "scope: [‸]")])],
    ])
      it(`writes ${name}`, async () => assert.equal(await accept(list(before), key), list(after)));

    it("works in a quote with CRLF", async () => {
      const quoted = (line) => `> Use $select:\r\n> 1. A\r\n>    - ${line}\r\n`;
      assert.equal(await accept(quoted("i‸"), "id"), quoted("id: ‸"));
    });
  });

  it("offers roles and agents", async () => {
    assert.deepEqual(await labels(list(task("a", "role: ‸")), TYPING), [
      "contract",
      "implementation",
      "integration",
      "checkpoint",
    ]);
    assert.equal(
      await accept(list(task("a", "agent: or‸ch")), "orchestrator"),
      list(task("a", "agent: orchestrator‸")),
    );
    assert.equal(await accept(list(task("a", "agent:‸")), "worker"), list(task("a", "agent: worker‸")));
  });

  it("offers directives, also while one parts the marker from its list", async () => {
    assert.deepEqual(await labels("Use $select:\ncap: 2\nm‸\n- A\n", TYPING), [
      "max_tasks",
      "mode",
      "review",
      "skip_done",
      "shared",
    ]);
    assert.deepEqual(await labels("Use $select:\nreview: ‸\n- A\n", TYPING), ["auto", "required", "off"]);
    assert.equal(await accept("Use $select ‸\n- A\n", "cap"), "Use $select cap: ‸\n- A\n");
  });

  describe("of ids", () => {
    it("leaves out the task, those it names, and those that would close a cycle", async () => {
      const text = (key) =>
        list(task("a"), task("b", `${key}: [a, ‸]`), task("c", "depends_on: b"), task("d", "depends_on: c"), "- E");
      assert.deepEqual(await labels(text("depends_on"), TYPING), ["t-5"]);
      assert.deepEqual(await labels(text("related_to"), TYPING), ["c", "d", "t-5"]);
    });

    it("finds an id by a later word", async () => {
      assert.deepEqual(await labels(list(task("export-csv"), task("b", "depends_on: [cs‸]")), TYPING), ["export-csv"]);
    });

    it("knows cycles across levels", async () => {
      const text = list(
        team("t", [task("x", "depends_on: [‸]"), task("y")]),
        team("u", [task("z", "depends_on: y"), task("w")]),
        task("v"),
      );
      assert.deepEqual(await labels(text), ["y", "v"]);
    });

    for (const [before, after] of [
      ["[‸]", "[alpha‸]"],
      ["[al‸", "[alpha‸"],
      ['["‸"]', '["alpha‸"]'],
      ['["a‸', '["alpha"‸'],
      ["‸", "alpha‸"],
      ["\n    - a‸", "\n    - alpha‸"],
      ["\n    - ‸", "\n    - alpha‸"],
      ["[\n    ‸\n    ]", "[\n    alpha‸\n    ]"],
    ]) {
      const text = (value) => list(task("alpha"), task("b", `depends_on: ${value}`));
      it(`fills ${JSON.stringify(before)}`, async () => assert.equal(await accept(text(before), "alpha"), text(after)));
    }
  });

  describe("of paths", () => {
    it("goes a folder at a time, without what git ignores", async () => {
      assert.deepEqual(await labels(list(task("a", "scope: [‸]")), TYPING), [
        "app/",
        "src/",
        ".gitignore",
        "README.md",
      ]);
      assert.deepEqual(await labels(list(task("a", "scope: [./src/‸]")), TYPING), [
        "**",
        "__tests__/",
        "api/",
        "main.ts",
        "*.ts",
      ]);
      assert.deepEqual(await labels(list(task("a", "location: src/api/‸"))), ["users.ts", "**", "*.ts"]);
      assert.equal(await labels(list(task("a", "scope: [new/‸]"))), null);
    });

    for (const [before, label, after] of [
      ["[s‸]", "src/", "[src/‸]"],
      ['["src/‸"]', "main.ts", '["src/main.ts‸"]'],
      ['["src/‸"]', "**", "[`src/**`‸]"],
      ["[src/‸]", "__tests__/", "[`src/__tests__/‸`]"],
      ['["a", ‸]', "README.md", '["a", "README.md"‸]'],
      ["app/‸", "my notes.md", '"app/my notes.md"‸'],
      ["[app/[id]/‸]", "page.tsx", "[app/[id]/page.tsx‸]"],
      ["[app/‸]", "$route.tsx", "[app/$route.tsx‸]"],
    ])
      it(`writes ${label} into ${before}`, async () =>
        assert.equal(await accept(list(task("a", `scope: ${before}`)), label), list(task("a", `scope: ${after}`))));
  });

  describe("of snippets", () => {
    it("writes a list", async () => {
      const text = await accept("# Plan\n\nUse $sel‸", "$select list");
      assert.match(text, /^# Plan\n\nUse \$select to plan:\n\n1\. First task\n {3}- id: \n {3}- scope: \[\]\n2\./);
    });

    it("writes the next task", async () => {
      const start = "Use $select:\n9. A\n   - id: a\n";
      assert.equal(await accept(`${start}‸`, "task"), `${start}10. Title\n    - id: \n    - scope: [‸]`);
    });

    it("writes an orchestrator", async () => {
      const expected = md`
        > Use $select:
        > - Title
        >   - id: 
        >   - agent: orchestrator
        >   - subtasks:
        >     - Subtask
        >       - id: 
        >       - scope: [‸]`;
      assert.equal(await accept("> Use $select:\n> - orch‸", "orchestrator"), expected);
    });
  });

  for (const [place, text] of [
    ["prose", `Some ‸\n\n${list(task("a"))}`],
    ["an unmarked list", "- A\n  - ‸\n"],
    ["a title", list("- Write the ‸")],
    ["a description", list(task("a", "description: see src/‸"))],
    ["a command", list(task("a", "validation: [‸]"))],
    ["nested code", list(task("a"), "  ```", "  - ‸", "  ```")],
    ["the end of a closed list", list(task("a"), task("b", "depends_on: [] ‸"))],
    ["an OData query", "GET /users?$select=‸"],
  ])
    it(`is silent in ${place}`, async () => assert.equal(await labels(text), null));

  for (const [place, text] of [
    ["a new title", list("- t‸")],
    ["a wrapped title", list("- Write\n  s‸")],
    ["a note that no key begins with", list(task("a", "No‸"))],
    ["the space after a list key", list(task("a"), task("b", "depends_on: ‸"))],
    ["a whole word", list(task("a", "agent: worker‸"))],
    ["a whole id that begins another", list(task("a"), task("ab"), task("b", "depends_on: a‸"))],
    ["a whole folder", list(task("a", "scope: src/api‸"))],
    ["the marker's sentence", "Use $select ‸\n- A\n"],
  ])
    it(`does not open by itself in ${place}`, async () => assert.equal(await labels(text, TYPING), null));
});
