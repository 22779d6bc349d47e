import assert from "node:assert/strict";
import { ConfigurationTarget, DiagnosticSeverity, languages, window, workspace } from "vscode";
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

  it("show a mistake in .orchplan.json once, whether the file is closed or open", async () => {
    await openFile("governed.md", UNSCOPED);
    const config = await writeFile(".orchplan.json", '{ "sevirity": {} }');
    const expectOne = (message) =>
      eventually(() =>
        assert.match(
          languages
            .getDiagnostics(config)
            .map((each) => each.message)
            .join("\n"),
          message,
        ),
      );
    try {
      await expectOne(/^"sevirity" is not a setting.*$/);
      await window.showTextDocument(config, { preview: false });
      await expectOne(/^Property sevirity is not allowed.*$/);
    } finally {
      await workspace.fs.delete(config);
    }
  });
});
