import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { condaPackage, onPath } from "../../../scripts/programs.mjs";
import { sceneWith, useTestGit } from "../../support/landing";
import { needingShell } from "../../support/runs";

needingShell.describe("a landing under the real Git LFS", () => {
  useTestGit();
  const { PATH } = process.env;
  before(function () {
    this.timeout(600_000);
    if (!onPath("git-lfs")) process.env.PATH = [PATH, join(condaPackage("git-lfs=3.7.1"), "bin")].join(delimiter);
  });
  after(() => (process.env.PATH = PATH));

  it("checks the content, lands a pointer, and leaves a file alone that should have been one", async () => {
    const { shop, begin, landed } = sceneWith({ "early.bin": "Early.\n" });
    shop.git("lfs", "install", "--local");
    shop.write({ ".gitattributes": "*.bin filter=lfs -text\n", "logo.bin": "Logo.\n" });
    shop.git("add", ".gitattributes", "logo.bin");
    shop.git("commit", "--message=LFS");
    const a = (await begin("a")).write({ "src/a/new.bin": "New.\n", "early.bin": "Early.\n" });
    const check = "grep Logo logo.bin && grep New src/a/new.bin";
    assert.deepEqual(await landed(a, { check }), ["src/a/new.bin"]);
    assert.equal(shop.read("src/a/new.bin"), "New.\n");
    assert.match(shop.git("show", "main:src/a/new.bin"), /^oid sha256:/m);
  });
});
