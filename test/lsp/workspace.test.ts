import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, task } from "../support/engine";
import { eventually } from "../support/eventually";
import { richClient } from "../support/lsp";
import { emptyFiles, untilCodes, uriOf, useEditor } from "./editor";

const typo = list(task("a", "scope: src/comopnents"));
const named = (path) => list(`- Edit ${path}\n  - id: a`);

describe("a .gitignore with a line longer than any path", () => {
  const editor = useEditor({
    files: { ".gitignore": `${"a".repeat(200_000)}\nout/\n`, ...emptyFiles("src/components/a.ts", "out/reports/a.ts") },
  });

  it("still counts for its other lines", async () => {
    assert.deepEqual((await editor.open(typo)).codes, ["scope_typo"]);
    assert.deepEqual((await editor.open(list(task("a", "scope: out/reprots")))).codes, []);
  });
});

describe("files, with a client that watches them", () => {
  const editor = useEditor({
    files: emptyFiles("src/main.ts"),
    capabilities: { ...richClient, workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
  });
  const tell = (path, type) =>
    editor.server.connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: uriOf(editor.root, path), type }],
    });

  it("refresh diagnostics as they come, are ignored and go", async () => {
    const { uri, codes } = await editor.open(typo);
    assert.deepEqual(codes, []);
    await eventually(() =>
      assert.equal(editor.server.asked[0].parameters.registrations[0].method, "workspace/didChangeWatchedFiles"),
    );
    await editor.open(typo);

    mkdirSync(join(editor.root, "src/components/deep"), { recursive: true });
    await tell("src/components/deep", 1);
    await untilCodes(editor, uri, ["scope_typo"]);

    for (const [gitignore, expected] of [
      ["components/", []],
      ["other/", ["scope_typo"]],
    ]) {
      writeFileSync(join(editor.root, ".gitignore"), gitignore);
      await tell(".gitignore", 2);
      await untilCodes(editor, uri, expected);
    }

    rmSync(join(editor.root, "src"), { recursive: true });
    await tell("src", 3);
    await untilCodes(editor, uri, []);
  });
});

describe("files, with a client that does not watch them", () => {
  const editor = useEditor({
    files: { ".gitignore": "dist/", ...emptyFiles("src/components/a.ts", "dist/out.js", "Docs/Guide.md") },
  });

  it("give the diagnostics of the command line", async () => {
    symlinkSync(join(editor.root, "src"), join(editor.root, "linked"), "junction");
    const paths = [
      "src/components/a.ts",
      "src/components/b.ts",
      "src/components/a.ts/x",
      "dist/out.js",
      "linked/components/a.ts",
      "linked/no.ts",
      "docs/guide.md",
    ];
    const text = list(...paths.map((path) => `- Edit ${path}`), task("t", "scope: [src/comopnents, dsit/out.js]"));
    const { stdout } = orchplan(["check", "-", "--format", "json"], { cwd: editor.root, input: text });
    const codes = JSON.parse(stdout).map(({ code }) => code);
    assert.ok(["inferred_scope", "missing_scope", "scope_typo"].every((code) => codes.includes(code)));
    // On a busy machine, the first diagnostics do not wait for the folders.
    const diagnostics = await untilCodes(editor, (await editor.open(text)).uri, codes);
    assert.deepEqual(
      diagnostics.map(({ message }) => message),
      JSON.parse(stdout).map(({ message }) => message),
    );
  });

  it("are seen by the next keystroke", async () => {
    assert.deepEqual((await editor.open(named("src/new.ts"))).codes, ["missing_scope"]);
    writeFileSync(join(editor.root, "src/new.ts"), "");
    assert.deepEqual((await editor.open(named("src/new.ts"))).codes, ["inferred_scope"]);
  });

  it("are seen without one", async () => {
    const { uri } = await editor.open(typo);
    renameSync(join(editor.root, "src/components"), join(editor.root, "src/widgets"));
    await untilCodes(editor, uri, []);
  });
});

describe("a document's project", () => {
  const second = folderWith({ ".orchplan.json": '{ "severity": { "inferred_scope": "error" } }', "two.ts": "" });
  const repository = folderWith(emptyFiles(".git/HEAD", "three.ts"));
  const editor = useEditor({
    files: emptyFiles("one.ts", "inner/four.ts"),
    capabilities: { ...richClient, workspace: { workspaceFolders: true } },
    params: (root) => ({ workspaceFolders: [root, second].map((path) => ({ uri: `${uriOf(path)}/`, name: path })) }),
  });
  const text = named("one.ts two.ts three.ts four.ts");
  const found = (diagnostics) => /\w+\.ts/.exec(diagnostics[0].message)?.[0];
  const cell = (...path) => `${uriOf(...path).replace("file:", "vscode-notebook-cell:")}#W1sZmlsZQ%3D%3D`;

  for (const [name, uri, file, severity] of [
    ["its own folder", () => uriOf(second, "docs/a b.md"), "two.ts", 1],
    ["the first folder, if it is untitled", () => "untitled:Untitled-1", "one.ts", 3],
    ["its notebook's folder, if it is a cell", () => cell(second, "n.ipynb"), "two.ts", 1],
    ["its repository, outside every folder", () => uriOf(repository, "docs/a.md"), "three.ts", 3],
  ])
    it(`is ${name}`, async () => {
      const { diagnostics } = await editor.open(text, uri());
      assert.deepEqual([found(diagnostics), diagnostics[0].severity], [file, severity]);
    });

  it("changes when a nearer folder is added", async () => {
    const { uri, diagnostics } = await editor.open(text, uriOf(editor.root, "inner/a.md"));
    assert.equal(found(diagnostics), "one.ts");
    const next = editor.server.nextDiagnostics(uri);
    const event = { added: [{ uri: uriOf(editor.root, "inner"), name: "inner" }], removed: [] };
    await editor.server.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
    assert.equal(found(await next), "four.ts");
  });
});

describe("a virtual workspace", () => {
  const ROOT = "memory://host/repo";
  const texts = { "/.gitignore": "secret/", "/.orchplan.json": '{ "severity": { "scope_typo": "error" } }' };
  const folders = {
    "": [".gitignore", "src/", "secret/"],
    "/src": ["components/", "main.ts"],
    "/src/components": ["a.ts"],
  };
  const editor = useEditor({
    capabilities: { ...richClient, experimental: { orchplan: { files: true } } },
    params: () => ({ workspaceFolders: [{ uri: ROOT, name: "repo" }] }),
    answers: {
      "orchplan/readFile": ({ uri }) => texts[uri.slice(ROOT.length)],
      "orchplan/readDirectory": ({ uri }) =>
        folders[uri.slice(ROOT.length)]?.map((name) => ({
          name: name.replace("/", ""),
          kind: name.endsWith("/") ? "folder" : "file",
        })),
    },
  });
  const open = (text) => editor.open(text, `${ROOT}/tasks.md`);

  it("is read through the client, and only as far as needed", async () => {
    assert.deepEqual((await open(named("src/main.ts"))).codes, ["inferred_scope"]);
    assert.deepEqual(
      (await open(typo)).diagnostics.map(({ severity }) => severity),
      [1],
    );
    const read = editor.server.asked.filter(({ method }) => method === "orchplan/readDirectory");
    assert.deepEqual(
      read.map(({ parameters }) => parameters.uri),
      [ROOT, `${ROOT}/src`],
    );
  });

  it("has completion and hovers", async () => {
    const { items } = await (await open(list(task("a", "scope: [‸]")))).ask("completion");
    assert.deepEqual(
      items.map(({ label }) => label),
      ["src/", ".gitignore"],
    );
    assert.match((await (await open(list(task("a", "scope: ‸src")))).ask("hover")).contents.value, /Matches 2 files/);
  });
});

describe("a workspace whose folders are slow", () => {
  let release;
  const arrival = new Promise((resolve) => (release = resolve));
  const editor = useEditor({
    capabilities: { experimental: { orchplan: { files: true } } },
    params: () => ({ workspaceFolders: [{ uri: "memory:/", name: "repo" }] }),
    answers: { "orchplan/readDirectory": () => arrival },
  });

  it("gets the other diagnostics meanwhile, and the rest later", async () => {
    const { uri, codes } = await editor.open(list(task("a", "scope: comopnents", "role: boss")), "memory:/a.md");
    assert.deepEqual(codes, ["unknown_role"]);
    release([{ name: "components", kind: "folder" }]);
    await untilCodes(editor, uri, ["scope_typo", "unknown_role"]);
  });
});
