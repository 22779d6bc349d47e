import { listFiles, PackageManager } from "@vscode/vsce";
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json";
import { root } from "../../scripts/project.mjs";
import { vsixFile } from "../support/packages";

describe("the .vsix", () => {
  let files;
  before(async () => (files = await listFiles({ cwd: root, packageManager: PackageManager.None })));

  it("holds every file that the manifest names", () => {
    const { main, browser, icon, contributes } = manifest;
    const named = JSON.stringify([main, browser, icon, contributes]).matchAll(
      /"(?:\.\/)?((?:dist|media|schemas|skills|syntaxes)\/[^"]+)"/g,
    );
    assert.deepEqual(
      [...named].map(([, file]) => file).filter((file) => !files.includes(file)),
      [],
    );
  });

  it("holds every module that one of its modules loads", () => {
    const loaded = files
      .filter((file) => /^dist\/[^/]+\.[cm]?js$/.test(file))
      .flatMap((file) => [
        ...readFileSync(join(root, file), "utf8").matchAll(/"(?:\.|dist)\/([\w.-]+\.(?:[cm]js|br))"/g),
      ])
      .map(([, name]) => `dist/${name}`);
    assert.ok(["dist/server.cjs", "dist/server.mjs", "dist/mcp.mjs"].every((file) => loaded.includes(file)));
    assert.deepEqual(
      loaded.filter((file) => !files.includes(file)),
      [],
    );
  });

  it("holds the pages that the Marketplace shows", () => {
    for (const page of ["README.md", "CHANGELOG.md", "LICENSE"]) assert.ok(files.includes(page), page);
  });

  it("holds no sources, tests or declarations", () => {
    assert.deepEqual(
      files.filter((file) => /^(client|server|test|scripts|node_modules)\/|\.(ts|map)$/.test(file)),
      [],
    );
  });

  it("carries the licences of the bundled packages", () => {
    assert.ok(files.includes("dist/THIRD-PARTY-NOTICES.txt"));
    const notices = readFileSync(join(root, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    assert.match(notices, /^vscode-languageclient [\d.]+ \(MIT\)\n\nCopyright/m);
    assert.doesNotMatch(notices, /^mocha /m);
  });

  it("is under 2.5 MB", async () => {
    const { size } = statSync(await vsixFile());
    assert.ok(size < 2_500_000, `${size} bytes`);
  });
});
