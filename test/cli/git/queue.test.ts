import assert from "node:assert/strict";
import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkBase, checkReverts, publish, removeQueueCheckout } from "../../../server/src/hosts/git";
import { sceneWith, useTestGit } from "../../support/landing";
import { INDEX, needingShell, TASKS } from "../../support/runs";

const subjectsOf = (shop) => shop.git("log", "--format=%s").trim().split("\n");

needingShell.describe("the queue", () => {
  useTestGit();

  it("checks a stack once, with one commit each, and leaves out a task that conflicts with a lower one", async () => {
    const { shop, site, ran, begin, land } = sceneWith();
    const workers = await Promise.all(["a", "b", "c"].map((id) => begin(id)));
    for (const each of workers) each.write({ [each.id === "c" ? "src/c/f" : "index.txt"]: `new ${each.id}\n${INDEX}` });
    const { failure } = await land(workers, { check: "true" });
    assert.deepEqual([failure, ran, subjectsOf(shop)], [undefined, ["true"], ["c: Write c", "a: Write a", "Work"]]);
    assert.equal(workers[1].git("status", "--porcelain"), " M index.txt\n");
    await removeQueueCheckout(site);
    assert.equal(shop.git("worktree", "list").trim().split("\n").length, 2);
  });

  it("lands what the check rewrote of the task's files, after one more check, and none of its other output", async () => {
    const { shop, ran, begin, landed } = sceneWith();
    const check = "echo > junit.xml; echo x >> notes.txt; ! grep -q untidy src/a/f || { echo neat > src/a/f; false; }";
    const b = await begin("b");
    assert.deepEqual(await landed((await begin("a")).write({ "src/a/f": "untidy" }), { check }), ["src/a/f"]);
    assert.deepEqual([shop.read("src/a/f"), ran.length], ["neat\n", 2]);
    // This agent has run the check itself.
    b.write({ "src/b/f": "", "junit.xml": "" });
    assert.deepEqual(await landed(b, { check: "test ! -f junit.xml && ! grep -q x notes.txt" }), ["src/b/f"]);
  });

  it("takes nothing that a failed check left in the worktree for the agent's", async () => {
    const { begin, land, landed } = sceneWith();
    const a = (await begin("a")).write({ "src/a/f": "" });
    await land(a, { check: "echo > src/a/junit.xml; echo x >> notes.txt; false" });
    assert.deepEqual(await landed(a), ["src/a/f"]);
  });

  const causes = {
    "an ignored file in its scope": [
      "src/a/build/part",
      undefined,
      "check",
      /lacks src\/a\/build\/part because git ignores/,
    ],
    "packages that no set-up installs": [
      "node_modules/zod/x",
      undefined,
      "setup",
      /packages in node_modules\. Give a --setup/,
    ],
    "a package that the manifest lacks": [
      "node_modules/zod/x",
      "mkdir -p node_modules",
      "check",
      /not install node_modules\/zod/,
    ],
    "an ignored file elsewhere": ["build/settings", undefined, "setup", /lacks the ignored build\/settings/],
  };
  for (const [cause, [path, setup, kind, text]] of Object.entries(causes)) {
    it(`names ${cause}, if only that makes the work pass in its worktree`, async () => {
      const { begin, land } = sceneWith({ ".gitignore": "build/\nnode_modules/" }, { setup });
      const { failure } = await land((await begin("a")).write({ "src/a/f": "", [path]: "" }), {
        check: `test -f ${path}`,
      });
      assert.equal(failure.kind, kind);
      assert.match(failure.text, text);
    });
  }

  it("names a flaky check, and lands the work", async () => {
    const { begin, land } = sceneWith();
    const { notes, changed } = await land((await begin("a")).write({ "src/a/f": "" }), { check: "! mkdir ../../once" });
    assert.deepEqual(changed, ["src/a/f"]);
    assert.match(notes[0], /flaky/);
  });

  it("holds nothing of a check that was stopped", async () => {
    const { site, shell } = sceneWith();
    const stopped = (...args) => shell(...args).then(() => assert.fail("Stopped."));
    await assert.rejects(checkBase(site, { check: "touch left; echo > index.txt; git add notes.txt", shell: stopped }));
    assert.equal(await checkBase(site, { check: 'test -z "$(git status --porcelain)"', shell }), undefined);
  });

  it("hints at the user's .env if the base fails without it", async () => {
    const { shop, site, shell } = sceneWith({ ".gitignore": ".env" });
    shop.write({ ".env": "" });
    assert.match(
      (await checkBase(site, { check: "cat .env", shell })).text,
      /your \.env, name that in \.worktreeinclude/,
    );
  });

  it("waits for a busy index.lock in the user's checkout", async () => {
    const { shop, begin, landed } = sceneWith();
    const lock = join(shop.write({ ".git/index.lock": "" }).path, ".git/index.lock");
    const tick = () => Promise.resolve((setTimeout(() => rmSync(lock), 1500), []));
    assert.deepEqual(await landed((await begin("a")).write({ "src/a/f": "" }), { entry: { tick } }), ["src/a/f"]);
  });

  it("reverts a task whose tick stands next to a later one, but not one that was changed again", async () => {
    const { shop, site, shell, landNew } = sceneWith({ "tasks.md": "- [ ] a\n- [ ] b\n" });
    const ticking = (text) => ({
      entry: { tick: (top) => Promise.resolve((writeFileSync(join(top, "tasks.md"), text), ["tasks.md"])) },
    });
    const a = await landNew("a", ticking("- [x] a\n- [ ] b\n"));
    const b = await landNew("b", ticking("- [x] a\n- [x] b\n"));
    const undo = (id, commit, check?) => checkReverts(site, [{ key: id, id, commit }], { check, shell });
    assert.equal((await undo("a", a, "test -d src/a")).failure.kind, "check");
    await publish(site, (await undo("a", a)).stack);
    assert.deepEqual([shop.read("tasks.md"), existsSync(join(shop.path, "src/a"))], ["- [ ] a\n- [x] b\n", false]);
    shop.commit({ "src/b/f": "Changed." });
    assert.match((await undo("b", b)).failure.text, /src\/b\/f has changed again/);
  });
});

needingShell.describe("the user's hooks", () => {
  useTestGit();

  it("come from the user's checkout, if git ignores their folder or the agent rewrites them", async () => {
    const { shop, begin, land } = sceneWith({ ".husky/pre-commit": "! git diff --cached | grep SECRET=1$" });
    shop.write({ ".husky/_/.gitignore": "*", ".husky/_/pre-commit": '#!/bin/sh\nsh "$(dirname "$0")/../pre-commit"' });
    chmodSync(join(shop.path, ".husky/_/pre-commit"), 0o755);
    shop.git("config", "core.hooksPath", ".husky/_");
    const { failure } = await land((await begin("a")).write({ "src/a/f": "SECRET=1\n", ".husky/pre-commit": "" }));
    assert.deepEqual([failure.kind, failure.output], ["commit", "+SECRET=1"]);
  });

  it("may tidy the task's files and refuse once, and hold nothing up with a background job", async () => {
    const { shop, begin, landed } = sceneWith();
    const gate = join(shop.path, "../gate");
    shop.hook("pre-commit", "grep -q neat src/a/f || { echo neat > src/a/f; exit 1; }");
    for (const name of ["post-commit", "post-merge"]) shop.hook(name, `while test -d '${gate}'; do sleep 0.2; done &`);
    shop.write({ "../gate/closed": "" });
    await landed((await begin("a")).write({ "src/a/f": "untidy" }));
    rmSync(gate, { recursive: true });
    assert.equal(shop.read("src/a/f"), "neat\n");
  });

  it("get another subject if they refuse the first, and no agent is blamed if they refuse all", async () => {
    const { shop, begin, land, landNew } = sceneWith();
    shop.hook("commit-msg", `head -1 "$1" | grep -q '^[a-z]\\{3,\\}: '`);
    await landNew("a");
    assert.equal(subjectsOf(shop)[0], "feat: write a");
    shop.hook("commit-msg", `grep -q JIRA- "$1"`);
    const b = (await begin("b")).write({ "src/b/f": "" });
    assert.equal((await land(b)).failure.kind, "message");
    assert.equal((await land(b, { facts: { template: "JIRA-1 {title}" } })).failure, undefined);
  });

  it("blame no agent for a program that is not installed, or for a signature that fails", async () => {
    const { shop, begin, land } = sceneWith();
    const a = (await begin("a")).write({ "src/a/f": "" });
    shop.hook("pre-commit", "node_modules/.bin/lint-staged");
    assert.equal((await land(a)).failure.kind, "setup");
    shop.hook("pre-commit", "true");
    shop.git("config", "commit.gpgSign", "true");
    shop.git("config", "gpg.program", "false");
    assert.match((await land(a)).failure.text, /could not sign/);
  });
});

needingShell.describe("the landings on the base", () => {
  useTestGit();
  const idsOf = ({ landings }) => landings.map(({ id, isReverted }) => (isReverted ? `-${id}` : id)).join(" ");

  it("follow a reset, a revert and its revert, and a rebase", async () => {
    const { shop, landNew, landings } = sceneWith();
    const commits = [await landNew("a"), await landNew("b"), await landNew("c")];
    const look = async () =>
      [await landings(commits)].flatMap((read) => [idsOf(read), ...read.fates.values()]).join(" ");
    assert.deepEqual((await landings()).landings[0].changed, ["src/a/f"]);
    shop.git("reset", "--hard", "HEAD~1");
    assert.equal(await look(), "a b present present gone");
    shop.git("revert", "--no-edit", commits[0]);
    assert.equal(await look(), "-a b reverted present gone");
    shop.git("rebase", "--root", "--signoff");
    assert.equal(await look(), "-a b reverted present gone");
    shop.git("revert", "--no-edit", "HEAD");
    assert.equal(await look(), "a b present present gone");
  });

  it("outlast a squash, with the messages or without", async () => {
    const { shop, landNew, landings } = sceneWith();
    const commits = [await landNew("a"), await landNew("b")];
    shop.git("reset", "--hard", "HEAD~2");
    shop.git("merge", "--squash", commits[1]);
    shop.git("commit", "--no-edit");
    assert.equal(idsOf(await landings()), "b a");
    shop.git("commit", "--amend", "--message=Both");
    assert.deepEqual([...(await landings(commits)).fates.values()], ["present", "present"]);
  });

  it("follow a rename of the plan or its folder, and not a copy", async () => {
    const { shop, landNew, landings } = sceneWith({ "old/1.md": INDEX }, { planFile: "old" });
    await landNew("a");
    shop.git("mv", "old", "new");
    shop.commit().commit({ "copy/1.md": INDEX, "old/1.md": TASKS });
    await landNew("b");
    assert.deepEqual([idsOf(await landings([], "new")), idsOf(await landings([], "copy"))], ["a", ""]);
  });
});
