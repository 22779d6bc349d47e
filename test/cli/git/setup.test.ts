import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { checkBase, environmentOf, sealWork, suggestedCommands } from "../../../server/src/hosts/git";
import { sceneWith, useTestGit } from "../../support/landing";
import { INDEX, needingShell } from "../../support/runs";
import { folderWith } from "../../support/scratch";

const PROJECT = { ".gitignore": "node_modules\n.env\n", "package.json": "1\n", "package-lock.json": "1\n" };
const INSTALL = "mkdir -p node_modules; cp package.json node_modules/installed";

needingShell.describe("the set-up", () => {
  useTestGit();

  it("lands nothing that it made or that was copied in, whatever the agent adds", async () => {
    const setup = `${INSTALL}; echo TOKEN > .env.local`;
    const { shop, begin, landed } = sceneWith({ ...PROJECT, ".worktreeinclude": ".env" }, { setup });
    shop.write({ ".env": "A=1" });
    const [a, b] = [await begin("a"), await begin("b")];
    a.write({ "src/a/f": "", ".env.local": "Edited." }).git("add", "--force", ".");
    b.write({ ".gitignore": "" });
    assert.deepEqual(await landed([a.commit(), b], { check: "grep -q A=1 .env" }), ["src/a/f", ".gitignore"]);
  });

  it("lands nothing that it made before it was cut short", async () => {
    const { site, shell, begin, landed } = sceneWith(PROJECT);
    const a = await begin("a");
    site.setup = "echo TOKEN > .env.local";
    await assert.rejects(a.prepare(true, (...args) => shell(...args).then(() => assert.fail("Stopped."))));
    await a.prepare(true);
    assert.deepEqual(await landed(a.write({ "src/a/f": "" })), ["src/a/f"]);
  });

  it("is not taken for the agent where it changes a tracked file, even one that the agent edits too", async () => {
    const setup = "grep -q local index.txt || echo local >> index.txt; rm -f notes.txt";
    const { shop, begin, landed } = sceneWith(PROJECT, { setup });
    const [a, b] = [await begin("a"), await begin("b")];
    const check = "grep -q local index.txt";
    assert.deepEqual(await landed(a.commit({ "src/a/f": "" }), { check }), ["src/a/f"]);
    assert.deepEqual(await landed(b.write({ "index.txt": `b\n${b.read("index.txt")}` }), { check }), ["index.txt"]);
    assert.equal(shop.read("index.txt"), `b\n${INDEX}`);
  });

  it("lands the lockfile that it writes for a manifest that the task changed, and no other", async () => {
    const { shop, begin, landed } = sceneWith(PROJECT, { setup: "sed s/$/-locked/ package.json > package-lock.json" });
    const [a, b] = [await begin("a"), await begin("b")];
    assert.deepEqual(await landed(a.write({ "src/a/f": "" })), ["src/a/f"]);
    assert.deepEqual(await landed(b.write({ "package.json": "2\n" })), ["package-lock.json", "package.json"]);
    assert.equal(shop.read("package-lock.json"), "2-locked\n");
  });

  it("runs again for a new command, manifest or named input, and for nothing else", async () => {
    const { shop, site, ran, begin } = sceneWith(PROJECT, { setup: INSTALL, setupInputs: ["db/*.prisma"] });
    const a = await begin("a");
    const runsAfter = async (files) => {
      shop.commit(files);
      ran.length = 0;
      await a.prepare(true);
      return ran.length;
    };
    assert.deepEqual([await runsAfter({ "notes.txt": "New." }), a.read("notes.txt")], [0, "New."]);
    assert.equal(await runsAfter({ "packages/x/package.json": "" }), 1);
    assert.equal(await runsAfter({ "db/schema.prisma": "" }), 1);
    site.setup = "true";
    assert.deepEqual([await runsAfter({}), await runsAfter({})], [1, 0]);
  });

  it("goes to the agent only if it fails through the task's changes", async () => {
    const { site, begin, land } = sceneWith(PROJECT, { setup: "grep -q 1 package.json" });
    const a = (await begin("a")).write({ "package.json": "broken" });
    assert.equal((await land(a)).failure.kind, "install");
    assert.deepEqual(await a.prepare(), { notes: [] });
    site.setup = "false";
    assert.deepEqual([(await land(a)).failure.kind, (await begin("b")).prepared.failure.kind], ["setup", "setup"]);
  });

  it("stops nothing where the project has no manifest yet", async () => {
    const { site, shell, begin, landed } = sceneWith({ ".gitignore": "node_modules" }, { setup: INSTALL });
    const a = await begin("a");
    assert.match(a.prepared.notes[0], /no manifest yet/);
    assert.equal((await checkBase(site, { check: "true", shell })).kind, "setup");
    assert.deepEqual(await landed(a.write({ "package.json": "1" }), { check: "test -f node_modules/installed" }), [
      "package.json",
    ]);
  });

  it("is suggested, with a check, by the project's manifest", () => {
    const projects = [
      { "package.json": '{"scripts": {"test": "mocha"}}', "pnpm-lock.yaml": "" },
      { "package.json": String.raw`{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}` },
      { "go.mod": "" },
      { Makefile: "all:\ncheck: all\n" },
    ];
    assert.deepEqual(
      projects.map((files) => Object.values(suggestedCommands(folderWith(files)))),
      [
        ["pnpm install --frozen-lockfile", "pnpm test"],
        ["npm install", undefined],
        [undefined, "go test ./..."],
        [undefined, "make check"],
      ],
    );
  });
});

needingShell.describe("a task's worktree", () => {
  useTestGit();

  it("gets the ignored files that .worktreeinclude names, and their later versions unless it has edited them", async () => {
    const { shop, begin } = sceneWith({
      ".gitignore": ".env\nlocal/\nnode_modules\n*.log",
      ".worktreeinclude": ".env\r\nlocal/*.pem\r\nloose.txt\r\n",
    });
    const names = [".env", "app/.env", "local/key.pem", "local/other", "node_modules/x/.env", "a.log", "loose.txt"];
    shop.write(Object.fromEntries(names.map((name) => [name, "1"])));
    const a = await begin("a");
    assert.deepEqual(names.filter(a.has), [".env", "app/.env", "local/key.pem"]);
    shop.write({ ".env": "22", "app/.env": "22" });
    await a.write({ "app/.env": "Own." }).prepare();
    assert.deepEqual([a.read(".env"), a.read("app/.env")], ["22", "Own."]);
  });

  it("gets an ignored plan with its context, and gives the task's record back", async () => {
    const planFiles = [".planning/phases/01/01-PLAN.md"];
    const { shop, begin, land } = sceneWith(
      { ".gitignore": ".planning/" },
      { planFile: ".planning/phases/01", planFiles },
    );
    shop.write({ [planFiles[0]]: "Plan.", ".planning/PROJECT.md": "Shop." });
    const summary = ".planning/phases/01/01-SUMMARY.md";
    const a = await begin("a", { recordFiles: [summary] });
    const { changed, notes } = await land(a.write({ "src/a/f": "", [summary]: a.read(".planning/PROJECT.md") }));
    assert.deepEqual([changed, notes, shop.read(summary)], [["src/a/f"], [], "Shop."]);
  });

  it("leaves a copy of the ignored files in its scope, and of no package or cache", async () => {
    const { shop, begin, land } = sceneWith({ ".gitignore": "*.local\nnode_modules\n__pycache__" });
    const files = ["src/a/f", "src/a/db.local", "src/a/node_modules/x", "src/a/__pycache__/f.pyc", "other.local"];
    const { notes } = await land((await begin("a")).write(Object.fromEntries(files.map((name) => [name, name]))));
    assert.match(notes.join(), /^"a" wrote src\/a\/db\.local, which git does not take/);
    assert.equal(shop.read(`${/\.git\/orchplan\/kept\/[\w-]+/.exec(notes[0])}/src/a/db.local`), "src/a/db.local");
  });

  it("has ten ports that no other has", async () => {
    const { site, begin } = sceneWith();
    const workers = await Promise.all(["a", "b", "c"].map((id) => begin(id)));
    const ports = workers.map(({ work }) => Number(environmentOf(site, work()).ORCHPLAN_PORT));
    assert.deepEqual([new Set(ports).size, ports.map((port) => port % 10)], [3, [0, 0, 0]]);
  });

  it("is found again after the repository was moved", async () => {
    const { shop, site, begin } = sceneWith();
    const a = (await begin("a")).write({ "src/a/f": "" });
    const checkout = `${shop.path}-moved`;
    renameSync(shop.path, checkout);
    const moved = { ...site, checkout, anyFolder: checkout, commonFolder: `${checkout}/.git` };
    assert.deepEqual((await sealWork(moved, a.work(), a.task)).sealed.changed, ["src/a/f"]);
  });
});
