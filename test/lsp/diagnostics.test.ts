import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { list, scoped, task } from "../support/engine";
import { uriOf, useEditor } from "./editor";

describe("diagnostics", () => {
  const editor = useEditor();

  it("follow each change", async () => {
    const document = await editor.open(list(scoped("review"), scoped("docs", "depends_on: [reviw]")));
    const { range, source, severity, message } = document.diagnostics.find(({ code }) => code === "unknown_deps");
    assert.deepEqual([document.textOf(range), source, severity], ["reviw", "orchplan", 2]);
    assert.match(message, /Did you mean "review"/);
    assert.deepEqual((await editor.open(list(scoped("review")))).codes, []);
  });

  it("count columns in UTF-16, after an incremental change", async () => {
    const { uri } = await editor.open(list("- id: a\n  - scope: [🙂, b]"), uriOf(editor.root, "wide.md"));
    const next = editor.server.nextDiagnostics(uri);
    const end = { line: 2, character: 18 };
    await editor.server.connection.sendNotification("textDocument/didChange", {
      textDocument: { uri, version: 2 },
      contentChanges: [{ range: { start: end, end }, text: " oops" }],
    });
    assert.deepEqual((await next)[0].range.start, { line: 2, character: 19 });
  });

  it("link to their explanation and to related places", async () => {
    const document = await editor.open(list(scoped("a"), task("a", "scope: b/")));
    const [{ code, codeDescription, relatedInformation }] = document.diagnostics;
    assert.equal(code, "duplicate_id");
    assert.match(codeDescription.href, /^file:.*\/dist\/diagnostics\/duplicate_id\.md$/);
    assert.deepEqual(
      [relatedInformation[0].location.uri, relatedInformation[0].location.range.start.line],
      [document.uri, 2],
    );
  });

  it("are none for the example in an explanation", async () => {
    const [{ codeDescription }] = (await editor.open(list(task("a")))).diagnostics;
    const page = readFileSync(new URL(codeDescription.href), "utf8");
    assert.deepEqual((await editor.open(page)).codes, ["missing_scope"]);
    assert.deepEqual((await editor.open(page, codeDescription.href)).codes, []);
  });

  it("are given for an untitled document, and cleared when it closes", async () => {
    const { uri, codes } = await editor.open(list(task("a")), "untitled:Untitled-1");
    assert.deepEqual(codes, ["missing_scope"]);
    const cleared = editor.server.nextDiagnostics(uri);
    await editor.server.close(uri);
    assert.deepEqual(await cleared, []);
  });

  it("are none for markdown without a list, where every feature is silent", async () => {
    const document = await editor.open(
      "# API\n\nUse `$select=name` to pick fields.\n\n- i‸d: the identifier\n  - more\n",
    );
    assert.deepEqual(document.codes, []);
    const features = `completion hover definition references documentHighlight prepareRename documentSymbol foldingRange
      documentLink semanticTokens/full inlayHint codeLens codeAction`;
    for (const feature of features.split(/\s+/))
      assert.equal(await document.ask(feature, { context: { triggerKind: 2, diagnostics: [] } }), null, feature);
  });

  it("are never stale in a burst of typing", async () => {
    const uri = uriOf(editor.root, "burst.md");
    const tasks = Array.from({ length: 300 }, (_, index) => scoped(`n${index}`));
    const textAt = (version) => list(...tasks, scoped("last", `depends_on: missing-${version}`));
    await editor.server.write(uri, textAt(1));
    for (let version = 2; version < 100; version++) editor.server.write(uri, textAt(version));
    await editor.server.write(uri, textAt(100));

    const published = editor.server.published.filter((message) => message.uri === uri);
    const versions = published.map(({ version }) => version);
    assert.deepEqual(
      versions,
      versions.toSorted((a, b) => a - b),
    );
    assert.ok(versions.length < 100, "it published for every keystroke");
    for (const { version, diagnostics } of published)
      assert.ok(diagnostics.some(({ message }) => message.includes(`"missing-${version}"`)));
  });

  it("are one refusal past a limit", async () => {
    assert.deepEqual((await editor.open(list(task("a", `scope: ${"{a,b}".repeat(40)}`)))).codes, ["limit_exceeded"]);
  });

  it("leave a document that was never opened unanswered", async () => {
    assert.equal(await editor.server.request("textDocument/codeLens", { textDocument: { uri: "git:/old.md" } }), null);
  });
});
