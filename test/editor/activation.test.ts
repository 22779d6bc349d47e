import assert from "node:assert/strict";
import { commands } from "vscode";
import { openFile } from "../support/editor/api";

describe("activation", () => {
  it("registers its commands", async () => {
    const editor = await openFile("a.md", "x‸");
    await editor.edit((edit) => edit.insert(editor.selection.active, "y"));
    assert.ok((await commands.getCommands()).includes("orchplan.restartServer"));
    await commands.executeCommand("orchplan.restartServer");
  });
});
