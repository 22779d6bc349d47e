import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { list, scoped, task } from "../support/engine";
import { eventually } from "../support/eventually";
import { richClient } from "../support/lsp";
import { uriOf, useEditor } from "./editor";

const unscoped = list(task("a"));
const pair = list(scoped("a"), scoped("b"));
const lensOf = async (document) => (await document.ask("codeLens"))?.[0].command.title;
const lastCodes = ({ server }, uri) =>
  server.published.findLast((message) => message.uri === uri)?.diagnostics.map(({ code }) => code);

describe("editor settings", () => {
  let settings = {};
  const editor = useEditor({
    files: { "team/.orchplan.json": '{ "cap": "auto", "severity": { "missing_scope": "hint" } }' },
    capabilities: {
      ...richClient,
      workspace: {
        configuration: true,
        didChangeConfiguration: { dynamicRegistration: true },
        codeLens: { refreshSupport: true },
        inlayHint: { refreshSupport: true },
      },
    },
    answers: { "workspace/configuration": () => [settings] },
  });
  function set(changed) {
    settings = changed;
    return editor.server.connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
  }

  it("checks again when a severity changes, and asks the client to redraw", async () => {
    const { uri, diagnostics } = await editor.open(unscoped);
    assert.equal(diagnostics[0].severity, 2);
    const next = editor.server.nextDiagnostics(uri);
    await set({ severity: { missing_scope: "error" } });
    assert.equal((await next)[0].severity, 1);
    const methods = () => editor.server.asked.map(({ method }) => method);
    await eventually(() => assert.ok(methods().includes("workspace/inlayHint/refresh")));
    assert.ok(methods().includes("workspace/codeLens/refresh") && methods().includes("client/registerCapability"));
  });

  it("applies the cap only where the list gives none", async () => {
    await set({ cap: 1 });
    assert.equal(await lensOf(await editor.open(pair)), "2 tasks · 2 waves · Preview");
    assert.equal(await lensOf(await editor.open(pair.replace("\n", " cap: auto\n"))), "2 tasks · 1 wave · Preview");
  });

  it("gives no diagnostics in ignored files", async () => {
    await set({ ignore: ["drafts/", "!keep.md"] });
    assert.deepEqual((await editor.open(unscoped, uriOf(editor.root, "drafts/a.md"))).codes, []);
    assert.deepEqual((await editor.open(unscoped)).codes, ["missing_scope"]);
  });

  it("turns the lens and each hint off", async () => {
    const hints = async () =>
      (await (await editor.open(`‸${list("- A")}‸`)).ask("inlayHint"))?.map(({ label }) => label);
    await set({ codeLens: false, inlayHints: { waves: false } });
    assert.deepEqual(await hints(), ["id: t-1"]);
    assert.equal(await lensOf(await editor.open(pair)), undefined);
    await set({ inlayHints: { defaultIds: false } });
    assert.deepEqual(await hints(), ["wave 1"]);
  });

  it("leaves Spec Kit's files alone when told to", async () => {
    const text = "## Phase 1: Setup\n\n- [ ] T001 [P] Write src/a.ts\n- [ ] T001 [P] Write src/b.ts\n";
    const uri = uriOf(editor.root, "specs/001-x/tasks.md");
    assert.ok((await editor.open(text, uri)).codes.includes("duplicate_id"));
    await set({ specKit: false });
    const document = await editor.open(text, uri);
    assert.deepEqual([document.codes, await lensOf(document)], [[], undefined]);
  });

  it("yields to the project file", async () => {
    await set({ cap: 1, severity: { missing_scope: "error" } });
    const uri = uriOf(editor.root, "team/docs/tasks.md");
    assert.equal((await editor.open(unscoped, uri)).diagnostics[0].severity, 4);
    assert.equal(await lensOf(await editor.open(pair, uri)), "2 tasks · 1 wave · Preview");
  });

  it("uses the default for a value of the wrong kind", async () => {
    await set({ cap: -1, severity: "loud", ignore: 3, inlayHints: null });
    assert.deepEqual((await editor.open(unscoped)).codes, ["missing_scope"]);
  });
});

describe("settings from a client that cannot be asked", () => {
  const editor = useEditor({ capabilities: {}, params: () => ({ initializationOptions: { orchplan: { cap: 1 } } }) });

  it("come at the start, or with the notification", async () => {
    assert.equal(await lensOf(await editor.open(pair)), "2 tasks · 2 waves");
    const settings = { orchplan: { severity: { missing_scope: "off" } } };
    await editor.server.connection.sendNotification("workspace/didChangeConfiguration", { settings });
    assert.deepEqual((await editor.open(unscoped)).codes, []);
  });
});

describe("the project file", () => {
  const editor = useEditor({
    files: {
      ".orchplan.json": '\uFEFF// Ours\r\n{ "ignore": ["./old"], "severity": { "missing_scope": "info", }, }',
      "tasks.md": unscoped,
      "old/tasks.md": unscoped,
    },
  });
  const path = () => join(editor.root, ".orchplan.json");
  const check = () => JSON.parse(orchplan(["check", ".", "--format", "json"], { cwd: editor.root }).stdout);

  it("means the same to the editor and the command line", async () => {
    assert.equal((await editor.open(unscoped)).diagnostics[0].severity, 3);
    assert.deepEqual((await editor.open(unscoped, uriOf(editor.root, "old/tasks.md"))).codes, []);
    assert.deepEqual(
      check().map(({ file, severity }) => [file, severity]),
      [["tasks.md", "info"]],
    );
  });

  it("is reported when it breaks, though it is not open, and defaults apply", async () => {
    writeFileSync(path(), '{ "ignore": ["old"] "cap": 2 }');
    await eventually(() => assert.deepEqual(lastCodes(editor, uriOf(path())), ["invalid_config"]));
    await eventually(() => assert.deepEqual(lastCodes(editor, uriOf(editor.root, "old/tasks.md")), ["missing_scope"]));
    const broken = check().find(({ code }) => code === "invalid_config");
    assert.deepEqual([broken?.file, broken?.column, broken?.severity], [".orchplan.json", 21, "error"]);
  });

  it("is checked as it is typed, and as it was saved once it is closed", async () => {
    const document = await editor.open('{ "cpa": 2, "cap": 0, "severity": { "cycel": "off" } }', uriOf(path()));
    assert.deepEqual(
      document.diagnostics.map(({ range, message }) => [document.textOf(range), message]),
      [
        ['"cpa"', '"cpa" is not a setting, so it has no effect. Did you mean "cap"?'],
        ["0", '"cap" must be a whole number from 1, or "auto", so its default applies.'],
        ['"cycel"', '"cycel" is not a diagnostic code, so it has no effect. Did you mean "cycle"?'],
      ],
    );
    await editor.server.close(document.uri);
    await eventually(() => assert.deepEqual(lastCodes(editor, document.uri), ["invalid_config"]));
  });

  it("loses its diagnostics when it goes", async () => {
    rmSync(path());
    await eventually(() => assert.deepEqual(lastCodes(editor, uriOf(path())), []));
  });
});

describe("a task file that is not open on the server", () => {
  const editor = useEditor({ files: { ".orchplan.json": '{ "cap": 1 }' } });

  it("is planned with the project's settings, as on the command line", async () => {
    const text = ["a", "b"].map((id) => JSON.stringify({ id, title: `Edit src/${id}.ts`, status: "open" })).join("\n");
    const uri = uriOf(editor.root, ".beads/issues.jsonl");
    const { result } = await editor.server.request("orchplan/handoff/lists", { uri, text });
    assert.equal(result[0].headline, "2 tasks · 2 waves");
  });
});
