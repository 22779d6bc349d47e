import assert from "node:assert/strict";
import { commands, EventEmitter, FileType, languages, Uri, window, workspace } from "vscode";
import { diagnosticsOf, eventually, expectCodes, openFile, writeFile } from "../support/editor/api";
import { bead, BEADS_PATH, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../support/planFixtures";

const FAULTY = "Use $select:\n1. Docs\n   - depends_on: [review]\n   - scope: [docs]\n";

/** A file system in which every file holds the faulty list. */
const faultyFiles = {
  onDidChangeFile: new EventEmitter().event,
  watch: () => ({ dispose: () => undefined }),
  stat: () => ({ type: FileType.File, ctime: 0, mtime: 0, size: FAULTY.length }),
  readFile: () => Buffer.from(FAULTY),
  readDirectory: () => [],
  ...Object.fromEntries(["createDirectory", "writeFile", "delete", "rename"].map((name) => [name, assert.fail])),
};

describe("where lists are checked", () => {
  for (const [path, language] of [
    ["tasks.md", "markdown"],
    ["tasks.prompt.md", "prompt"],
    ["tasks.instructions.md", "instructions"],
    ["tasks.agent.md", "chatagent"],
    ["skills/tasks/SKILL.md", "skill"],
  ]) {
    it(`in ${path}`, async () => {
      const { document } = await openFile(path, FAULTY);
      assert.equal(document.languageId, language);
      await expectCodes(document.uri, ["unknown_deps"]);
    });
  }

  for (const [path, text] of [
    [TASK_MASTER_PATH, taskMasterFile(taskMasterTag(["pending", 7]))],
    [BEADS_PATH, bead("bd-1", "bd-7")],
  ]) {
    it(`in ${path}`, async () => {
      const editor = await openFile(path, text.replace("7", "‸7"));
      await expectCodes(editor.document.uri, ["unknown_deps"]);
      await editor.edit((edit) => edit.insert(editor.selection.active, '"'));
      await eventually(() => assert.doesNotMatch(diagnosticsOf(editor.document.uri)[0].message, /7/));
    });
  }

  it("in an untitled document, until it stops being markdown", async () => {
    const document = await workspace.openTextDocument({ language: "markdown", content: FAULTY });
    await window.showTextDocument(document);
    await expectCodes(document.uri, ["unknown_deps"]);
    await languages.setTextDocumentLanguage(document, "plaintext");
    await expectCodes(document.uri, []);
  });

  it("in a notebook's markdown cell", async () => {
    const cells = [{ cell_type: "markdown", metadata: {}, source: FAULTY }];
    const file = await writeFile(
      "tasks.ipynb",
      JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 2 }),
    );
    const notebook = await workspace.openNotebookDocument(file);
    await expectCodes(notebook.cellAt(0).document.uri, ["unknown_deps"]);
  });

  it("in a virtual file system, but not in a read-only copy", async () => {
    const providers = [
      workspace.registerFileSystemProvider("old-revision", faultyFiles, { isReadonly: true }),
      workspace.registerFileSystemProvider("virtual", faultyFiles),
    ];
    const [copy, original] = [Uri.parse("old-revision:/tasks.md"), Uri.parse("virtual:/tasks.md")];
    await window.showTextDocument(copy, { preview: false });
    await window.showTextDocument(original);
    await expectCodes(original, ["unknown_deps"]);
    assert.deepEqual(diagnosticsOf(copy), []);
    for (const provider of providers) provider.dispose();
  });

  it("in the example, which opens once however often it is asked for", async () => {
    await commands.executeCommand("orchplan.openExample");
    const { document } = window.activeTextEditor;
    await eventually(() => {
      const warnings = diagnosticsOf(document.uri).filter(({ severity }) => severity <= 1);
      assert.deepEqual(
        warnings.map(({ range }) => document.getText(range)),
        ["fromat"],
      );
    });
    await commands.executeCommand("orchplan.openExample");
    assert.equal(window.activeTextEditor.document, document);
  });
});
