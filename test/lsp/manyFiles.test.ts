import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { URI } from "vscode-uri";
import { eventually } from "../support/eventually";
import { backlogTask, filesOf } from "../support/planFixtures";
import { writeFiles } from "../support/scratch";
import { untilCodes, useEditor, watchingClient } from "./editor";

const first = backlogTask(1);
const second = backlogTask(2, { dependsOn: ["task-1"] });
const third = backlogTask(3);
const files = filesOf(first, second, third);
const renumbered = backlogTask(1, { id: "task-11" });

/** Closes what each test opened, and puts the files back. */
function usePlan(options) {
  const editor = useEditor({ files, ...options });
  const opened = new Set();
  afterEach(async () => {
    for (const uri of opened) await editor.server.close(uri);
    opened.clear();
    for (const [path, text] of Object.entries(files)) await editor.change(path, text);
  });
  return Object.assign(editor, {
    edit({ path, text }) {
      opened.add(editor.uriOf(path));
      return editor.open(text, editor.uriOf(path));
    },
    until: ({ path }, codes) => untilCodes(editor, editor.uriOf(path), codes),
  });
}

describe("a plan over many files", () => {
  const editor = usePlan({ capabilities: watchingClient });
  const lensOf = async (document) => (await document.ask("codeLens"))[0].command.title;
  const preview = (uri, text = "") => editor.server.request("orchplan/preview", { uri, text, list: 0 });

  it("is one plan in each of its members", async () => {
    for (const member of [second, first]) {
      const document = await editor.edit(member);
      assert.deepEqual(document.codes, []);
      assert.equal(await lensOf(document), "3 tasks · 2 waves · Preview");
      const names = (symbols) => symbols.flatMap(({ name, children }) => [name, ...names(children)]);
      const tasks = names(await document.ask("documentSymbol")).filter((name) => name.startsWith("task-"));
      assert.deepEqual(tasks, [member === first ? "task-1: Part 1" : "task-2: Part 2"]);
    }
  });

  it("shows an unsaved edit's effect in an open member, and takes it back when the edit is dropped", async () => {
    const dependant = await editor.edit(second);
    const { uri } = await editor.edit(renumbered);
    const [{ range }] = await editor.until(second, ["unknown_deps"]);
    assert.equal(dependant.textOf(range), "task-1");
    await editor.server.close(uri);
    await editor.until(second, []);
  });

  it("shows findings in closed members for as long as one member is open", async () => {
    await editor.change(second.path, backlogTask(2, { dependsOn: ["task-99"] }).text);
    const { uri } = await editor.edit(third);
    await editor.until(second, ["unknown_deps"]);
    await editor.server.close(uri);
    await editor.until(second, []);
  });

  it("follows members that change, go and come on disk", async () => {
    await editor.edit(second);
    await editor.change(first.path, renumbered.text);
    await editor.until(second, ["unknown_deps"]);
    await editor.change(first.path, first.text);
    await editor.until(second, []);
    await editor.change(first.path);
    await editor.until(second, ["unknown_deps"]);
    await editor.change(first.path, first.text);
    await editor.until(second, []);
  });

  it("goes to a definition and finds references in other files", async () => {
    const document = await editor.edit({ ...second, text: second.text.replace("[task-1", "[ta‸sk-1") });
    const [{ targetUri, targetSelectionRange }] = await document.ask("definition");
    assert.deepEqual([targetUri, targetSelectionRange.start], [editor.uriOf(first.path), { line: 1, character: 4 }]);
    const places = await document.ask("references", { context: { includeDeclaration: true } });
    assert.deepEqual(
      places.map(({ uri }) => uri),
      [first, second].map(({ path }) => editor.uriOf(path)),
    );
    assert.equal(
      document.marking((await document.ask("documentHighlight")).map(({ range }) => range)),
      second.text.replace("[task-1", "[«task-1»"),
    );
    assert.match((await document.ask("hover")).contents.value, /Part 1/);
  });

  it("fixes a finding in its own file", async () => {
    const document = await editor.edit({ ...second, text: second.text.replace("[task-1", "[ta‸ks-1") });
    const [{ edit }] = await document.ask("codeAction", { context: { diagnostics: [], only: ["quickfix"] } });
    assert.equal(document.edited(edit), second.text);
  });

  it("goes on around a broken member", async () => {
    const other = await editor.edit(second);
    const broken = await editor.edit({ ...third, text: third.text.replace("dependencies: []", "dependencies: [") });
    assert.deepEqual(broken.codes, ["invalid_syntax"]);
    assert.match(await lensOf(other), /2 waves/);
  });

  it("is previewed from its folder, with unsaved edits, and each card names its file", async () => {
    await editor.edit(backlogTask(3, { dependsOn: ["task-2"] }));
    const { plan, folder } = await preview(editor.uriOf("backlog"));
    assert.deepEqual([folder, plan.summary.waves], [editor.uriOf("backlog"), 3]);
    assert.deepEqual(
      plan.tasks.map(({ uri }) => uri),
      Object.keys(files).map(editor.uriOf),
    );
  });

  it("is previewed as it is on disk, even before the event for a change has come", async () => {
    assert.equal((await preview(editor.uriOf("backlog"))).plan.summary.waves, 2);
    writeFiles(editor.root, filesOf(backlogTask(3, { dependsOn: ["task-2"] })));
    assert.equal((await preview(editor.uriOf("backlog"))).plan.summary.waves, 3);
  });

  it("does not take a request's own text for the file's", async () => {
    await preview(editor.uriOf(first.path), renumbered.text);
    assert.deepEqual((await editor.edit(second)).codes, []);
  });
});

describe("a plan over many files, for a client that announces nothing", () => {
  const editor = usePlan({ capabilities: {} });

  it("follows unsaved edits, and the disk with no event", async () => {
    await editor.edit(renumbered);
    await editor.until(second, ["unknown_deps"]);
    writeFiles(editor.root, filesOf(backlogTask(2, { dependsOn: ["task-11"] })));
    await editor.until(second, []);
  });
});

describe("a plan over many files that only the client can read", () => {
  const root = () => `virtual:${URI.file(editor.root).path}`;
  const onDisk =
    (read) =>
    ({ uri }) => {
      try {
        return read(URI.parse(uri).with({ scheme: "file" }).fsPath);
      } catch {
        return null;
      }
    };
  const editor = useEditor({
    files,
    capabilities: { experimental: { orchplan: { files: true, plans: true } } },
    params: () => ({ workspaceFolders: [{ uri: root(), name: "virtual" }] }),
    answers: {
      "orchplan/readFile": onDisk((path) => readFileSync(path, "utf8")),
      "orchplan/readDirectory": onDisk((path) =>
        readdirSync(path, { withFileTypes: true }).map((each) => ({
          name: each.name,
          kind: each.isFile() ? "file" : "folder",
        })),
      ),
    },
  });
  const uriOf = ({ path }) => URI.parse(`${root()}/${path}`).toString();

  it("is listed once, shows no finding before all its files have come, and reads none again for a keystroke", async () => {
    assert.deepEqual((await editor.open(second.text, uriOf(second))).codes, []);
    await editor.open(first.text, uriOf(first));
    await eventually(() => {
      const { plans } = editor.server.notified.get("orchplan/plansChanged");
      assert.deepEqual(
        plans.map(({ name, tasks }) => [name, tasks]),
        [["backlog", 3]],
      );
    });
    const readsOfThird = () => editor.server.asked.filter(({ parameters }) => parameters.uri === uriOf(third)).length;
    const before = readsOfThird();
    await editor.open(renumbered.text, uriOf(first));
    await untilCodes(editor, uriOf(second), ["unknown_deps"]);
    assert.equal(readsOfThird(), before);
  });
});
