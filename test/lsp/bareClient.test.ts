import assert from "node:assert/strict";
import { list, scoped, task } from "../support/engine";
import { emptyFiles, uriOf, useEditor } from "./editor";

const context = { diagnostics: [] };

describe("a client that announces nothing", () => {
  const editor = useEditor({
    capabilities: {},
    files: emptyFiles("src/components/a.ts"),
    params: (root) => ({ workspaceFolders: undefined, rootUri: uriOf(root) }),
  });

  it("gets plain diagnostics, against its root", async () => {
    const { diagnostics, codes } = await editor.open(list(scoped("a"), task("a", "scope: src/comopnents")));
    assert.deepEqual(codes, ["duplicate_id", "scope_typo"]);
    assert.deepEqual(Object.keys(diagnostics[0]).sort(), ["code", "message", "range", "severity", "source"]);
  });

  it("gets the oldest form of every answer", async () => {
    const document = await editor.open(list("- *A*\n  - id: a", task("b", "depends_on: ‸a")));
    const { contents } = await document.ask("hover");
    assert.deepEqual([contents.kind, contents.value.split("\n")[0]], ["plaintext", "a *A*"]);
    assert.deepEqual(Object.keys((await document.ask("definition"))[0]), ["uri", "range"]);
    assert.deepEqual(Object.keys(await document.ask("rename", { newName: "c" })), ["changes"]);
    assert.equal((await document.ask("documentSymbol"))[1].containerName, "Task list");
    assert.equal((await document.ask("codeLens"))[0].command.command, "");
    assert.equal(await document.ask("codeAction", { context }), null);
  });

  it("gets no snippets, commands or late kinds in completion", async () => {
    const { items } = await (await editor.open(list(task("a", "sc‸")))).ask("completion");
    const { textEdit, insertTextFormat, command } = items.find(({ label }) => label === "scope");
    assert.deepEqual([textEdit.newText, insertTextFormat, command], ["scope: [", undefined, undefined]);
    assert.equal((await (await editor.open(list(task("a", "scope: [‸")))).ask("completion")).items[0].kind, 17);
    assert.equal(await (await editor.open(list("- ‸"))).ask("completion"), null);
  });

  it("is promised and asked nothing that it cannot do", () => {
    const { renameProvider, codeActionProvider, semanticTokensProvider } = editor.server.initialized.capabilities;
    assert.deepEqual([renameProvider, codeActionProvider, semanticTokensProvider], [true, undefined, undefined]);
    assert.deepEqual(editor.server.asked, []);
  });
});

describe("a client with a few capabilities", () => {
  const editor = useEditor({
    capabilities: {
      workspace: { applyEdit: true },
      textDocument: { completion: { completionItem: { snippetSupport: true } } },
    },
    answers: { "workspace/applyEdit": () => ({ applied: true }) },
  });

  it("gets fixes as commands", async () => {
    const document = await editor.open(list("- Write ‸docs\n  - scope: a"));
    const [{ title, ...command }] = await document.ask("codeAction", { context });
    assert.equal(title, 'Add id "docs"');
    await editor.server.request("workspace/executeCommand", command);
    assert.equal(
      document.edited(editor.server.asked[0].parameters.edit),
      list("- Write docs\n  - id: docs\n  - scope: a"),
    );
  });

  it("gets snippets that leave indenting to it", async () => {
    const { items } = await (await editor.open("  Use $select:\n  - ‸")).ask("completion");
    assert.equal(items[0].textEdit.newText, "${1:Title}\n  - id: $2\n  - scope: [$0]");
  });
});
