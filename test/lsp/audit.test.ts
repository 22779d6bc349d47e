import assert from "node:assert/strict";
import { LSPErrorCodes } from "vscode-languageserver";
import { startServer } from "../support/lsp";
import { folderWith } from "../support/scratch";

describe("a request about a saved task", () => {
  it("fails with the audit's own words if there is no such task", async () => {
    const home = folderWith();
    const server = await startServer({}, { env: { HOME: home, USERPROFILE: home, PATH: "" } });
    try {
      await assert.rejects(server.request("orchplan/readSavedPrompt", { workspaces: [], task: "nightly" }), {
        code: LSPErrorCodes.RequestFailed,
        message: /^no saved task is named "nightly"/,
      });
    } finally {
      await server.stop();
    }
  });
});
