import assert from "node:assert/strict";
import { commands, env, lm, window } from "vscode";
import { editorShowing, eventually, openFile, writeFile } from "../support/editor/api";
import { useScreen } from "../support/editor/screen";

const LISTS = `Use $select:
1. Build the pages.
   - id: pages
   - agent: orchestrator
   - subtasks:
     - Add the form.
       - id: form‸
       - scope: [web/form]

# Later

Use $select:
1. Write the guide.
   - id: guide
   - scope: [docs]
`;

const TASK_MASTER = JSON.stringify({
  tasks: [
    { id: 1, title: "Add src/a.ts", status: "pending", dependencies: [] },
    { id: 2, title: "Add src/b.ts", status: "pending", dependencies: [1] },
  ],
});

async function copiedBrief(...args) {
  await commands.executeCommand("orchplan.copyWorkerBrief", ...args);
  return env.clipboard.readText();
}

describe("Copy Worker Brief", () => {
  const screen = useScreen();

  it("asks for the task if the cursor is in none, and shows an id as the text that it is", async () => {
    const id = "[a](command:b) $(zap)";
    await openFile("pick.md", `# Plan\n\nUse $select:\n- Do web\n  - id: web\n- Odd\n  - id: "${id}"\n`);
    const copied = copiedBrief();
    const pick = await screen.pick(/which task/);
    assert.match(pick.labels[0], /web.*wave 1.*Do web/);
    pick.choose("zap");
    assert.match(await copied, /Odd/);
    const { text } = await screen.notification(/Copied the brief/);
    assert.equal(text.replaceAll("\u200b", ""), `Copied the brief for "${id}".`);
    for (const shown of [text, pick.labels[1]]) assert.doesNotMatch(shown, /[\]$]\(/);
  });

  it("takes the innermost task under the cursor, as it stands unsaved", async () => {
    const editor = await openFile("plans/brief.md", LISTS);
    await editor.edit((edit) => edit.insert(editor.selection.active, "s"));
    assert.match(
      await copiedBrief(),
      /^# Task `forms`: Add the form\.[^]*orchplan verify --root . plans\/brief\.md forms/,
    );
  });

  it("takes the task that the preview names, in a file that is not shown", async () => {
    const uri = (await writeFile("hidden.md", LISTS)).toString();
    assert.match(
      await copiedBrief({ uri, list: 1, id: "guide" }),
      /orchplan verify --root . --list 2 hidden\.md guide/,
    );
  });

  it("leaves the clipboard alone if there is no list", async () => {
    await env.clipboard.writeText("mine");
    await openFile("notes.md", "# Notes\n");
    assert.equal(await copiedBrief(), "mine");
  });
});

describe("Import Task File", () => {
  const screen = useScreen();

  it("asks for a file and for its tag, and says what was lost", async () => {
    const tagged = (title) => ({
      tasks: [{ id: 1, title, status: "in-progress", priority: "high", dependencies: [] }],
    });
    const tags = JSON.stringify({ master: tagged("Old work"), next: tagged("New work") });
    const source = await writeFile("import/tasks.json", tags);
    const imported = commands.executeCommand("orchplan.import");
    (await screen.dialog(/Import/)).answer([source]);
    (await screen.pick(/which list/)).choose("next");
    await imported;
    assert.match(window.activeTextEditor.document.getText(), /Use \$select[^]*New work/);
    (await screen.notification(/Imported import\/tasks\.json\..*under way/)).choose("Show the Original");
    await editorShowing("import/tasks.json");
  });

  it("takes the checklist that is open", async () => {
    await openFile("chores.md", "- [-] Add src/a.ts\n");
    await commands.executeCommand("orchplan.import");
    await screen.notification(/Imported chores\.md.*open boxes/);
    assert.equal(window.activeTextEditor.document.getText(), "Use $select to plan:\n\n- [ ] Add src/a.ts\n");
  });

  it("opens the active file's tasks as an untitled list", async () => {
    await openFile("import/.taskmaster/tasks/tasks.json", TASK_MASTER);
    await commands.executeCommand("orchplan.import");
    const { document } = window.activeTextEditor;
    assert.deepEqual([document.isUntitled, document.languageId], [true, "markdown"]);
    assert.match(document.getText(), /Use \$select[^]*src\/b\.ts[^]*depends_on: \[1\]/);
  });
});

describe("the agent skill", () => {
  it("is known to the editor's chat", () =>
    eventually(async () => {
      const files = await commands.executeCommand<{ type; uri }[]>("_listExtensionPromptFiles");
      assert.ok(files.some(({ type, uri }) => type === "skill" && uri.path.endsWith("/skills/orchplan/SKILL.md")));
    }));
});

describe("the MCP server", () => {
  it("is started by the editor, and answers a tool call", async () => {
    await writeFile("mcp.md", LISTS.replace("‸", ""));
    const tool = await eventually(async () => {
      await commands.executeCommand("workbench.mcp.startServer", "*", { waitForLiveTools: true });
      const found = lm.tools.find(({ name }) => /orchplan.*next$/.test(name));
      assert.ok(found, `no tool among ${lm.tools.map(({ name }) => name)}`);
      return found;
    });
    const input = { file: "mcp.md", running: ["pages"] };
    const { content } = await lm.invokeTool(tool.name, { input, toolInvocationToken: undefined });
    assert.equal(JSON.parse(content[0]["value"]).ready[0].id, "form");
  });
});
