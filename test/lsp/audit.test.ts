import assert from "node:assert/strict";
import { LSPErrorCodes } from "vscode-languageserver";
import { codexSkill, codexTask, relative } from "../support/audit/homes";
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

  it("reads the home folder that it names, and says which findings of a prompt are in other files", async () => {
    const home = folderWith(relative({ ...codexTask("t", "Report."), ...codexSkill("a", "Run $gone.") }));
    const server = await startServer();
    try {
      const { report } = await server.request("orchplan/auditSavedTasks", { workspaces: [], home });
      assert.deepEqual(
        report.tasks.map(({ key }) => key),
        ["codex:t"],
      );
      const edited = { workspaces: [], home, task: "codex:t", text: "Run $a. Run $lost and report." };
      const { problems } = await server.request("orchplan/checkPrompt", edited);
      assert.deepEqual(
        Object.fromEntries(problems.map(({ start, end, isElsewhere }) => [edited.text.slice(start, end), isElsewhere])),
        { $a: true, $lost: false },
      );
    } finally {
      await server.stop();
    }
  });
});
