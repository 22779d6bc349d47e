import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { diffOfWork, readWork, removeWork, watchCheckout } from "../../../server/src/hosts/git";
import { workingTree } from "../../support/git";
import { sceneWith, useTestGit } from "../../support/landing";
import { INDEX, needingShell } from "../../support/runs";

const factsOf = async ({ site }, { id, work, task }) =>
  (await readWork(site, [{ key: id, work: work(), task }])).work.get(id);

needingShell.describe("a task's commit", () => {
  useTestGit();

  const waysIn = {
    "it began with": async ({ shop, begin }) => (shop.commit({ "secret.txt": "KEY" }), begin("a")),
    "its agent merged": async ({ shop, begin }) => {
      const a = (await begin("a")).commit({ "src/a/first": "" });
      shop.commit({ "secret.txt": "KEY" });
      a.git("merge", "--no-edit", "main");
      return a;
    },
    "its agent rebased onto": async ({ shop, begin }) => {
      const a = (await begin("a")).commit({ "src/a/first": "" });
      shop.commit({ "secret.txt": "KEY" });
      a.git("rebase", "main");
      return a;
    },
  };
  for (const [way, bring] of Object.entries(waysIn)) {
    it(`lacks a commit that ${way} and that the user took back, and so does its worktree after a failure`, async () => {
      const scene = sceneWith();
      const a = (await bring(scene)).write({ "src/a/first": "", "src/a/f": "no" });
      scene.shop.git("reset", "--hard", "HEAD~1");
      const check = "grep -q ok src/a/f";
      assert.equal((await scene.land(a, { check })).failure.kind, "check");
      assert.equal(a.has("secret.txt"), false);
      assert.deepEqual(await scene.landed(a.write({ "src/a/f": "ok" }), { check }), ["src/a/f", "src/a/first"]);
      assert.equal(scene.shop.git("branch"), "* main\n");
    });
  }

  it("lacks the user's branch that the agent switched to, on which nothing is committed", async () => {
    const { shop, begin, land } = sceneWith();
    shop.git("switch", "--create", "wip");
    const half = shop.commit({ half: "half" }).tip();
    shop.git("switch", "main");
    const a = await begin("a");
    a.git("switch", "wip");
    const { failure, notes } = await land(a.write({ "src/a/f": "" }), { check: "test -f half" });
    assert.deepEqual([failure.kind, a.git("branch", "--show-current")], ["check", "orchplan/a\n"]);
    assert.match(notes[0], /1 commit that main lacks and the task did not make/);
    assert.deepEqual([(await land(a)).changed, shop.git("rev-parse", "wip").trim()], [["src/a/f"], half]);
  });

  it("has what the agent committed on a branch of its own making, or on none", async () => {
    const { begin, landed } = sceneWith();
    const [a, b] = [await begin("a"), await begin("b")];
    a.git("switch", "--create", "feature");
    b.git("switch", "--detach");
    assert.deepEqual(await landed([a.commit({ "src/a/f": "" }), b.commit({ "src/b/f": "" })]), ["src/a/f", "src/b/f"]);
  });

  it("lands a folder that became a link, and odd names", async () => {
    const { begin, landed } = sceneWith({ "src/a/d/x": "1", "src/a/e/x": "2" });
    const a = (await begin("a")).write({ 'src/a/"q\n *.txt': "", "src/a/-é": "" });
    a.sh("rm -r src/a/d; ln -s e src/a/d");
    assert.deepEqual(await landed(a), ['src/a/"q\n *.txt', "src/a/-é", "src/a/d", "src/a/d/x"]);
  });

  it("is no hand merge just because another task landed the same edit", async () => {
    const scene = sceneWith();
    const [a, b] = [await scene.begin("a"), await scene.begin("b")];
    b.write({ "index.txt": `zod\n${INDEX}` });
    await scene.landed(a.write({ "index.txt": `zod\n${INDEX}`, "src/a/f": "" }));
    scene.shop.commit({ "index.txt": `zod\n${INDEX}more\n` });
    assert.equal((await factsOf(scene, b)).isMerged, false);
  });

  it("is known to be on the base if its agent merged it there", async () => {
    const scene = sceneWith();
    const a = (await scene.begin("a")).commit({ "src/a/f": "" });
    scene.shop.git("merge", "orchplan/a");
    assert.deepEqual(
      [await a.seal()].map(({ kind, commit }) => [kind, commit]),
      [["merged", a.tip()]],
    );
  });

  it("shows as a patch, and names what was written in the user's checkout meanwhile", async () => {
    const { shop, site, begin } = sceneWith();
    const a = await begin("a");
    shop.write({ "src/a/mine": "Before." });
    const newlyDirty = watchCheckout(site);
    await pause(50);
    shop.write({ "src/a/theirs": "", "notes.txt": "Typed." });
    assert.deepEqual(await newlyDirty(a.task.isInWrittenScope), ["src/a/theirs"]);
    assert.match(await diffOfWork(site, a.write({ "src/a/f": "new\n" }).work()), /^\+\+\+ b\/src\/a\/f\n@@.*\n\+new$/m);
  });

  it("leaves a worktree that is kept with no change of its own, though the check rewrote the work", async () => {
    const scene = sceneWith();
    const a = (await scene.begin("a")).write({ "src/a/f": "untidy" });
    const { sealed } = await a.seal();
    scene.shop.commit({ "src/a/f": "neat" });
    await removeWork(scene.site, a.work(), { landed: sealed, keep: true });
    assert.deepEqual([a.read("src/a/f"), (await factsOf(scene, a)).changes], ["neat", []]);
    assert.deepEqual([await removeWork(scene.site, a.work()), scene.shop.git("branch")], [{ notes: [] }, "* main\n"]);
  });
});

needingShell.describe("a conflict", () => {
  useTestGit();

  const styles = [
    ["merge", 7],
    ["diff3", 7],
    ["zdiff3", 32],
    ["merge", 4],
  ];
  for (const [style, size] of styles) {
    it(`lands in no part, in the style ${style} with markers of ${size}`, async () => {
      const { shop, begin, land } = sceneWith({ ".gitattributes": `* conflict-marker-size=${size}` });
      shop.git("config", "merge.conflictStyle", style);
      const a = (await begin("a")).write({ "index.txt": `export;\n${INDEX}` });
      shop.commit({ "index.txt": `main\n${INDEX}` });
      assert.match((await land(a)).failure.text, /The merge is open/);
      a.write({ "index.txt": a.read("index.txt").replace(/^[<>].*\n/gm, "") });
      assert.equal((await land(a)).failure.kind, "conflict");
      assert.equal((await land(a.commit())).failure.kind, "conflict");
      assert.deepEqual((await land(a.write({ "index.txt": `export;\nmain\n${INDEX}` }))).changed, ["index.txt"]);
    });
  }

  it("is not seen in markers that the base had, or in a heading's underline", async () => {
    const sample = "<<<<<<< ours\n=======\n>>>>>>> theirs\n";
    const { shop, begin, land } = sceneWith({ "guide.md": `top\n${INDEX}${sample}` });
    const a = (await begin("a")).write({ "guide.md": `Own\n=======\n${INDEX}${sample}`, "src/a/b.md": "A\n=======\n" });
    shop.commit({ "guide.md": `main\n${INDEX}${sample}` });
    assert.equal((await land(a)).failure.kind, "conflict");
    a.write({ "guide.md": `Own\n=======\nmain\n${INDEX}${sample}` });
    assert.deepEqual((await land(a)).changed, ["guide.md", "src/a/b.md"]);
  });

  it("is found between two migrations of one number, though git merges them", async () => {
    const { begin, land } = sceneWith({ "db/migrations/001_start.sql": "" });
    const a = (await begin("a")).write({ "db/migrations/002_users.sql": "a" });
    const b = (await begin("b")).write({ "db/migrations/002_orders.sql": "b" });
    assert.deepEqual((await land([a, b])).changed, ["db/migrations/002_users.sql"]);
    assert.match((await land(b)).failure.text, /002_orders\.sql" has the same migration number/);
    assert.ok(b.has("db/migrations/002_users.sql"));
  });
});

needingShell.describe("a submodule", () => {
  useTestGit();
  const setup = "git submodule update --init";

  it("stays at the user's bump, even after the agent's own merge and git add -A", async () => {
    const scene = sceneWith({}, { setup });
    const library = scene.addSubmodule();
    const a = await scene.begin("a");
    library.commit({ version: "2\n" });
    workingTree(join(scene.shop.path, "vendor/lib")).git("pull");
    scene.shop.commit();
    a.git("merge", "main");
    a.commit({ "src/a/f": "" });
    assert.deepEqual(await scene.landed(a, { check: "grep -q 2 vendor/lib/version" }), ["src/a/f"]);
    assert.equal(existsSync(a.path), false);
  });

  it("lands a commit only once the user's checkout can reach it", async () => {
    const scene = sceneWith({}, { setup });
    scene.addSubmodule();
    const a = (await scene.begin("a")).write({ "vendor/lib/version": "2\n" });
    assert.match((await scene.land(a)).failure.text, /changes inside vendor\/lib belong to another repository/);
    a.sh("cd vendor/lib; git commit -am Patch");
    assert.match((await scene.land(a)).failure.text, /nobody could check the result out/);
    assert.ok((await removeWork(scene.site, a.work())).kept);
    a.sh("cd vendor/lib; git push origin HEAD:refs/heads/patch");
    assert.deepEqual(await scene.landed(a), ["vendor/lib"]);
    scene.shop.git("submodule", "update");
    assert.equal(scene.shop.read("vendor/lib/version"), "2\n");
  });

  it("that is not checked out loses nothing that was written into its folder", async () => {
    const scene = sceneWith();
    scene.addSubmodule();
    const { notes } = await scene.land(
      (await scene.begin("a")).write({ "src/a/f": "", "vendor/lib/patch.c": "Work." }),
    );
    assert.equal(scene.shop.read(`${/\.git\/orchplan\/kept\/[\w-]+/.exec(notes.at(-1))}/vendor/lib/patch.c`), "Work.");
  });

  it("is not made of a repository that an agent created, added or not", async () => {
    const { begin, land } = sceneWith();
    const a = (await begin("a")).write({ "src/a/app/f": "" });
    a.sh("cd src/a/app; git init; git add .; git commit -m Start");
    assert.match((await land(a)).failure.text, /src\/a\/app is a repository of its own/);
    assert.match((await land(a.commit())).failure.text, /src\/a\/app is a repository of its own/);
  });
});
