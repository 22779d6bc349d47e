// The preview's side in the extension: what it does to real documents, tabs and cursors.
import assert from "node:assert/strict";
import { commands, Selection, Uri, window, workspace } from "vscode";
import { THREE } from "../browser/preview/samples";
import {
  editorShowing,
  eventually,
  expectText,
  openFile,
  rangeOf,
  replaceText,
  writeFile,
  writeFiles,
} from "../support/editor/api";
import { useScreen } from "../support/editor/screen";

const TIDY = "Use $select:\n- Tidy up\n  - id: tidy\n";

describe("the preview", () => {
  const screen = useScreen();
  let page;

  const inWave = (id: string, wave: number) =>
    eventually(() =>
      assert.equal(page.last("plan").preview.plan.tasks.find((task) => task.id === id)?.place, `Wave ${wave}`),
    );
  const expectSelected = (id: string) => eventually(() => assert.equal(page.last("cursor").task, id));
  const expectCursorLine = (editor, line) => eventually(() => assert.equal(editor.selection.active.line + 1, line));

  /** Returns once the plan has been drawn again, with `task` in `wave`. */
  async function edit(message, task: string, wave: number) {
    const { tone, text } = await page.ask({ revision: page.last("plan").revision, ...message }, "notice");
    assert.notEqual(tone, "refused", text);
    await inWave(task, wave);
  }
  const drag = (dependency, task, wave) =>
    edit({ type: "dependency", change: { action: "add", task, dependency } }, task, wave);

  async function preview(path: string, text = THREE) {
    const editor = await openFile(path, text);
    await commands.executeCommand("orchplan.preview");
    page = await screen.page();
    await eventually(() => assert.ok(page.last("plan").preview.plan));
    return editor;
  }

  it("undoes the dependency, not a letter that was typed and deleted since", async () => {
    const { document } = await preview("typed.md");
    await drag("csv", "json", 3);
    await replaceText(document, "plan:", "plan:x");
    await replaceText(document, "plan:x", "plan:");
    await edit({ type: "undo" }, "json", 2);
    await expectText(document, THREE);
  });

  it("undoes and redoes its edit after a look at another plan", async () => {
    const { document } = await preview("history.md");
    await drag("csv", "json", 3);
    await openFile("elsewhere.md", TIDY);
    await inWave("tidy", 1);
    await window.showTextDocument(document);
    await inWave("json", 3);
    await edit({ type: "undo" }, "json", 2);
    await edit({ type: "redo" }, "json", 3);
    await edit({ type: "undo" }, "json", 2);
    await expectText(document, THREE);
  });

  it("makes one edit, with Undo, for a double click on advice", async () => {
    const text = THREE.replace(/(id: json\n.*)\[format\]/, "$1[csv]");
    const { document } = await preview("advice.md", text);
    const { revision, outlook } = await eventually(() => page.last("outlook"));
    const click = { type: "apply", revision, offer: outlook.advice.find(({ offer }) => offer).offer };
    page.send(click);
    assert.equal((await page.ask(click, "notice")).tone, "edited");
    assert.equal(document.getText().match(/depends_on: \[\w/g).length, 1);
    assert.equal((await page.ask({ type: "undo" }, "notice")).tone, "undone");
    await expectText(document, text);
  });

  it("keeps the cursor and the selected card together", async () => {
    const editor = await preview("cursor.md");
    const { start } = rangeOf(editor.document, "id: csv");
    editor.selection = new Selection(start, start);
    await expectSelected("csv");
    page.send({ type: "reveal", id: "json" });
    await expectCursorLine(editor, 10);
  });

  it("leaves the cursor where a fix needs the person's words, in a file with Windows line endings", async () => {
    const text = THREE.replace('   - scope: ["src/export/csv.ts"]\n', "").replaceAll("\n", "\r\n");
    const { document } = await preview("fix.md", text);
    page.panel.reveal();
    await eventually(() => assert.ok(page.panel.active));
    const { revision, fixes } = await page.ask({ type: "askFixes", task: "csv" }, "fixes");
    const offer = fixes.flat().findLast(({ title }) => title.startsWith("Add scope"));
    await page.ask({ type: "apply", revision, offer }, "notice");
    await commands.executeCommand("type", { text: "lib" });
    await eventually(() => assert.match(document.getText(), /- scope: \[lib\]\r\n/));
    await inWave("csv", 2);
  });

  it("saves an export beside the file", async () => {
    const { document } = await preview("saved/export.md");
    const saved = page.ask({ type: "save", format: "svg", text: "<svg/>" }, "notice");
    const dialog = await screen.dialog(/export\.svg$/);
    dialog.answer(dialog.options.defaultUri);
    await saved;
    assert.equal(String(await workspace.fs.readFile(Uri.joinPath(document.uri, "../export.svg"))), "<svg/>");
  });

  it("follows a closed file on disk, and opens it again for a clicked card", async () => {
    await preview("closed.md");
    await commands.executeCommand("workbench.action.closeActiveEditor");
    await eventually(() => assert.deepEqual(window.visibleTextEditors, []));
    await writeFile("closed.md", THREE.replace("src/export/json.ts", "src/export"));
    await inWave("json", 3);
    page.send({ type: "reveal", id: "json" });
    await expectCursorLine(await editorShowing("closed.md"), 10);
  });

  it("plans again when the project's settings change", async () => {
    await preview("settings/tasks.md");
    await writeFile("settings/.orchplan.json", '{ "cap": 1 }');
    await inWave("json", 3);
  });

  it("opens for another tool's JSON, where tasks can be assumed disjoint", async () => {
    const tasks = [1, 2].map((id) => ({ id, title: `Task ${id}`, status: "pending", dependencies: [] }));
    await preview("disjoint/.taskmaster/tasks/tasks.json", JSON.stringify({ tasks }, null, 2));
    await inWave("2", 2);
    page.send({ type: "options", options: { list: 0, assumeDisjoint: true } });
    await inWave("2", 1);
  });

  it("shows a folder as one plan, in which a card and its own file lead to each other", async () => {
    const task = (id: number, dependencies = "") =>
      `---\nid: task-${id}\ntitle: Step ${id}\nstatus: To Do\ndependencies: [${dependencies}]\nmodified_files: [src/${id}.ts]\n---\n`;
    await writeFiles({
      "backlog/config.yml": "project_name: Steps\n",
      "backlog/tasks/task-2 - Two.md": task(2, "task-1"),
      "backlog/tasks/task-3.md": task(3),
    });
    const first = await preview("backlog/tasks/task-1.md", task(1));
    await inWave("task-2", 2);
    assert.equal(page.panel.title, "Plan: backlog");
    page.send({ type: "reveal", id: "task-2" });
    await editorShowing("task-2 - Two.md");

    await drag("task-2", "task-3", 3);
    assert.match((await editorShowing("task-3.md")).document.getText(), /id: task-3.*task-2/s);
    await edit({ type: "undo" }, "task-3", 1);

    await window.showTextDocument(first.document, 1);
    await expectSelected("task-1");
    await writeFile("backlog/tasks/task-4.md", task(4, "task-2"));
    await inWave("task-4", 3);
  });

  it("moves on to the next file with a list, and stays for one without", async () => {
    await preview("first.md");
    await openFile("prose.md", "# Notes\n");
    await openFile("second.md", TIDY);
    await inWave("tidy", 1);
    await openFile("more-prose.md", "# Notes\n");
    // The server answers in order, so it has been asked about the prose by then.
    await page.ask({ type: "askText", format: "yaml" }, "text");
    assert.equal(page.panel.title, "Plan: second.md");
  });
});
