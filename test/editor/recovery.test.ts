import assert from "node:assert/strict";
import { commands, Position } from "vscode";
import { expectCodes, extension, openFile } from "../support/editor/api";

const LIST = "Use $select:\n1. Docs\n   - depends_on: [review]\n   - scope: [docs]\n";

/** Tests run in the extension host, whose child the server is. */
const serverProcess = () =>
  process
    ._getActiveHandles()
    .find(
      ({ spawnargs, exitCode, signalCode }) =>
        exitCode === null &&
        signalCode === null &&
        spawnargs?.some((arg) => arg.startsWith(extension.extensionPath) && arg.endsWith("server.cjs")),
    );

async function checksTypingAfter(path, replaceServer) {
  const editor = await openFile(path, LIST);
  await expectCodes(editor.document.uri, ["unknown_deps"]);
  const old = serverProcess();
  await Promise.all([new Promise((resolve) => old.once("exit", resolve)), replaceServer(old)]);
  await editor.edit((edit) => edit.insert(new Position(4, 0), "2. Review\n   - id: review\n   - role: contract\n"));
  await expectCodes(editor.document.uri, ["missing_scope"]);
  assert.notEqual(serverProcess().pid, old.pid);
}

describe("the language server", () => {
  it("comes back after it is killed, though messages were on their way", () =>
    checksTypingAfter("killed.md", (server) => {
      server.kill("SIGKILL");
      for (let write = 0; write < 5; write++) server.emit("error", new Error("write EPIPE"));
    }));

  it("is replaced by Restart Language Server", () =>
    checksTypingAfter("restarted.md", () => commands.executeCommand("orchplan.restartServer")));
});
