import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { npmPackage } from "../../support/installed";
import { sceneWith, useTestGit } from "../../support/landing";
import { needingShell } from "../../support/runs";

needingShell.describe("a landing under the real husky, lint-staged and commitlint", () => {
  useTestGit();
  let husky, lintStaged, commitlint, conventional;
  before(function () {
    this.timeout(600_000);
    const specs = [
      "husky@9.1.7",
      "lint-staged@15.5.2",
      "@commitlint/cli@19.8.1",
      "@commitlint/config-conventional@19.8.1",
    ];
    [husky, lintStaged, commitlint, conventional] = specs.map((spec) => npmPackage(spec));
  });

  function sceneWithHooks(hasSetup) {
    const links = `mkdir -p node_modules/.bin; ln -sf '${lintStaged}/.bin/lint-staged' '${commitlint}/.bin/commitlint' node_modules/.bin`;
    const files = {
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({ "lint-staged": { "*.js": "sh lint.sh" } }),
      ".commitlintrc.json": JSON.stringify({
        extends: [join(conventional, "@commitlint/config-conventional/lib/index.js")],
      }),
      "lint.sh": 'sed -i.old s/var/const/ "$1" && rm "$1.old" && ! grep debugger "$1"\n',
      ".husky/pre-commit": "lint-staged\n",
      ".husky/commit-msg": 'commitlint --edit "$1"\n',
    };
    const scene = sceneWith(files, { setup: hasSetup ? links : undefined });
    execFileSync(join(husky, ".bin/husky"), { cwd: scene.shop.path });
    return scene;
  }

  it("lands what the formatter made, under a subject that the rules accept, and sends a finding back", async () => {
    const { shop, begin, land, landed } = sceneWithHooks(true);
    const facts = {
      title: "Write the CSV exporter.",
      report: "word ".repeat(200),
      claims: [{ path: "a.js", reason: "why ".repeat(60) }],
    };
    await landed((await begin("a")).write({ "src/a/f.js": "var a;\n" }), { facts });
    assert.deepEqual(
      [shop.read("src/a/f.js"), shop.git("log", "-1", "--format=%s")],
      ["const a;\n", "feat: write the CSV exporter\n"],
    );
    await landed((await begin("b")).write({ "src/b/f.js": "" }), {
      facts: { title: `CSV rows ${"and more ".repeat(20)}` },
    });
    const { failure } = await land((await begin("c")).write({ "src/c/f.js": "debugger;\n" }));
    assert.deepEqual(
      [failure.kind, failure.output.includes("debugger;"), shop.git("stash", "list")],
      ["commit", true, ""],
    );
  });

  it("asks for a set-up if the hooks' programs are not installed", async () => {
    const { begin, land } = sceneWithHooks(false);
    assert.equal((await land((await begin("a")).write({ "src/a/f.js": "" }))).failure.kind, "setup");
  });
});
