import assert from "node:assert/strict";
import { ConfigurationTarget, DiagnosticSeverity, workspace } from "vscode";
import { diagnosticsOf, eventually, expectCodes, openFile, writeFile } from "../support/editor/api";

const UNSCOPED = "Use $select:\n1. Tidy up.\n";

const setSeverity = (value) =>
  workspace.getConfiguration("orchplan").update("severity", value, ConfigurationTarget.Global);

describe("settings", () => {
  afterEach(() => setSeverity(undefined));

  it("change an open document's diagnostics at once", async () => {
    const { uri } = (await openFile("settings.md", UNSCOPED)).document;
    const expectSeverities = (expected) =>
      eventually(() =>
        assert.deepEqual(
          diagnosticsOf(uri).map(({ severity }) => severity),
          expected,
        ),
      );
    await expectSeverities([DiagnosticSeverity.Warning]);
    await setSeverity({ missing_scope: "error" });
    await expectSeverities([DiagnosticSeverity.Error]);
    await setSeverity({ missing_scope: "off" });
    await expectSeverities([]);
  });

  it("follow .orchplan.json as it appears and goes", async () => {
    const { uri } = (await openFile("configured.md", UNSCOPED)).document;
    await expectCodes(uri, ["missing_scope"]);
    const config = await writeFile(".orchplan.json", '{ "severity": { "missing_scope": "off" } }');
    try {
      await expectCodes(uri, []);
    } finally {
      await workspace.fs.delete(config);
    }
    await expectCodes(uri, ["missing_scope"]);
  });
});
