import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { projectWithPackage, wavesPlannedIn } from "../support/installed";

describe("the npm package", function () {
  this.timeout(900_000);

  it("plans a list when installed from npm pack", () => {
    assert.deepEqual(wavesPlannedIn(projectWithPackage()), [["a"], ["b"]]);
  });

  it("brings its README, changelog and licence", () => {
    const files = readdirSync(join(projectWithPackage(), "node_modules/orchplan"));
    for (const page of ["README.md", "CHANGELOG.md", "LICENSE"]) assert.ok(files.includes(page), page);
  });

  it("brings no sources and no other package", () => {
    const modules = join(projectWithPackage(), "node_modules");
    assert.deepEqual(
      readdirSync(modules).filter((name) => !name.startsWith(".")),
      ["orchplan"],
    );
    assert.ok(!existsSync(join(modules, "orchplan/server")));
  });
});
