import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../support/eventually";
import { sceneWith, useTestGit } from "../../support/landing";
import { needingShell } from "../../support/runs";

const branchesOf = (shop) => shop.git("for-each-ref", "--format=%(refname:short)", "refs/heads").trim().split("\n");

needingShell.describe("a landing in a repository as people have them", () => {
  useTestGit();

  it("takes no file for changed that was committed against its attributes", async () => {
    const { shop, begin, landed } = sceneWith({ "old.bat": "x\r\n", "edited.bat": "x\r\n" });
    shop.write({ ".gitattributes": "* text eol=lf\n" }).git("add", ".gitattributes");
    shop.git("commit", "--message=Attributes");
    const a = (await begin("a")).write({ "old.bat": "x\r\n", "edited.bat": "y\r\n" });
    assert.deepEqual((await a.seal()).sealed.changed, ["edited.bat"]);
    assert.deepEqual(await landed(a.write({ "edited.bat": "x\r\n", "src/a/f": "" })), ["src/a/f"]);
  });

  it("counts what the post-checkout hook does as the set-up's", async () => {
    const { shop, begin, landed } = sceneWith();
    shop.hook("post-checkout", "echo 1 > version; echo more >> index.txt");
    assert.deepEqual(await landed((await begin("a")).write({ "src/a/f": "" }), { check: "cat version" }), ["src/a/f"]);
  });

  it("gives a branch to a hook that asks for one, and leaves none", async () => {
    const { shop, landNew } = sceneWith();
    shop.hook("prepare-commit-msg", "git symbolic-ref --short HEAD");
    await landNew("a");
    assert.deepEqual(branchesOf(shop), ["main"]);
  });

  it("blames no agent for a pre-commit hook that refuses whatever is staged", async () => {
    const { shop, begin, land } = sceneWith();
    const a = (await begin("a")).write({ "src/a/f": "" });
    shop.hook("pre-commit", "echo Log in first.; exit 1");
    assert.equal((await land(a)).failure.kind, "checkout");
    shop.hook("pre-commit", "git diff --cached --name-only; exit 1");
    assert.equal((await land(a)).failure.kind, "commit");
  });

  it("shows the check what a task wrote outside a sparse checkout", async () => {
    const { shop, begin, landed } = sceneWith({ "docs/guide": "", "huge/file": "" });
    shop.git("sparse-checkout", "set", "docs");
    const a = (await begin("a")).write({ "src/a/f": "" });
    assert.deepEqual(await landed(a, { check: "test -f src/a/f -a ! -e huge" }), ["src/a/f"]);
  });

  it("reads its trailers whatever encoding the log is set to", async () => {
    const { shop, begin, landed, landings } = sceneWith();
    for (const name of ["commitEncoding", "logOutputEncoding"]) shop.git("config", `i18n.${name}`, "GBK");
    await landed((await begin("a")).write({ "src/a/f": "" }), { facts: { id: "导出" } });
    assert.equal((await landings()).landings[0].id, "导出");
    assert.match(shop.git("log", "-1", "--encoding=UTF-8"), /导出: Write a/);
  });

  it("does not pass on what an earlier check built from a file that is gone, and keeps a tool's cache", async () => {
    const { begin, land, landNew } = sceneWith({ ".gitignore": "dist/\n.cache/\n" });
    await landNew("a", { check: "mkdir dist .cache; cp src/a/f dist; touch .cache/warm" });
    const b = await begin("b");
    b.sh("rm src/a/f");
    const { failure } = await land(b, { check: "ls .cache; test -f dist/f" });
    assert.deepEqual([failure?.kind, failure?.output], ["check", "warm"]);
  });

  for (const [lack, check, wayOut] of [
    ["the user's .env", "echo DATABASE_URL is not set; false", /your \.env, name that in \.worktreeinclude/],
    ["installed packages", "node_modules/.bin/test", /node_modules, give a --setup/],
    ["a submodule", "cat vendor/lib/version", /git submodule update/],
  ])
    it(`asks a person if the base fails for lack of ${lack}, and else the agent`, async () => {
      const { shop, begin, land, addSubmodule } = sceneWith({ ".gitignore": ".env\nnode_modules/\n" });
      addSubmodule();
      shop.write({ ".env": "DATABASE_URL=x\n", "node_modules/.bin/test": "" });
      const a = (await begin("a")).write({ "src/a/f": "" });
      const { failure } = await land(a, { check, baseIsFailing: true });
      assert.equal(failure.kind, "setup");
      assert.match(failure.text, wayOut);
      assert.equal(
        (await land(a, { check: "echo process.env.PORT; false", baseIsFailing: true })).failure.kind,
        "check",
      );
    });

  it("names the task's edit of an included file if the check needs it, and keeps a copy if it does not", async () => {
    const { shop, begin, land } = sceneWith({ ".gitignore": ".env\n", ".worktreeinclude": ".env\n" });
    shop.write({ ".env": "A=1\n" });
    const a = (await begin("a")).write({ "src/a/f": "", ".env": "A=1\nB=2\n" });
    const { failure } = await land(a, { check: "grep B .env" });
    assert.deepEqual([failure.kind, /the task's edits of \.env\./.test(failure.text)], ["setup", true]);
    assert.match((await land(a)).notes.join(), /"a" wrote \.env, which git does not take\. A copy is in/);
  });

  it("lands the first lockfile with the first manifest, unless git ignores it", async () => {
    const setup = "cp package.json package-lock.json && cp package.json yarn.lock";
    const { begin, landed } = sceneWith({ ".gitignore": "yarn.lock\n" }, { setup });
    const a = (await begin("a")).write({ "package.json": "{}" });
    assert.deepEqual(await landed(a), ["package-lock.json", "package.json"]);
  });

  it("asks for a set-up if only the agent has checked a submodule out", async () => {
    const { begin, land, addSubmodule } = sceneWith();
    addSubmodule();
    const a = (await begin("a")).write({ "src/a/f": "" });
    a.git("submodule", "update", "--init");
    assert.equal((await land(a, { check: "cat vendor/*/version" })).failure.kind, "setup");
  });

  for (const [act, args] of [
    ["switches branch", ["symbolic-ref", "HEAD", "refs/heads/other"]],
    ["resets", ["update-ref", "HEAD", "HEAD~1"]],
  ])
    it(`looks again after a git that holds index.lock ${act}`, async () => {
      const { shop, begin, land } = sceneWith();
      shop.git("commit", "--allow-empty", "--message=Secret");
      shop.git("branch", "other");
      const [before, lock] = [shop.tip(), join(shop.write({ ".git/index.lock": "" }).path, ".git/index.lock")];
      const beforePublishing = () => setTimeout(() => (shop.git(...args), rmSync(lock)), 1000);
      const { landed } = await land((await begin("a")).write({ "src/a/f": "" }), { beforePublishing });
      const main = shop.git("log", "--format=%s", "main");
      assert.equal(shop.git("rev-parse", "other").trim(), before);
      assert.deepEqual([main, landed.length], act === "resets" ? ["Work\n", 0] : ["a: Write a\nSecret\nWork\n", 1]);
    });

  it("deletes the worktree in the background, unless the user has locked it", async () => {
    const { shop, begin, land } = sceneWith();
    const [a, b] = [(await begin("a")).write({ "src/a/f": "" }), (await begin("b")).write({ "src/b/f": "" })];
    shop.git("worktree", "lock", b.path);
    assert.match((await land([a, b])).notes.join(), /locked/);
    assert.deepEqual([a.has("."), b.has("src/b/f")], [false, true]);
    await eventually(() => assert.deepEqual(readdirSync(join(shop.path, ".git/orchplan/trash")), []));
  });

  it("stays done if the user amends it under a message of their own", async () => {
    const { shop, landNew, landings } = sceneWith();
    const commit = await landNew("a");
    shop.write({ "src/a/f": "Better.\n" }).git("commit", "--all", "--amend", "--message=Mine");
    assert.equal((await landings([commit])).fates.get(commit), "present");
    shop.git("reset", "--hard", "HEAD~1");
    assert.equal((await landings([commit])).fates.get(commit), "gone");
  });
});
