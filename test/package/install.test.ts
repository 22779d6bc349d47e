import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectWith, projectWithPackage, snapshotRepository } from "../support/installed";

const LIST = `Use $select:
1. One
   - id: a
   - scope: [a.ts]
2. Two
   - id: b
   - depends_on: [a]
   - scope: [b.ts]
`;

function wavesPlannedIn(project) {
  const command = `${join("node_modules", ".bin", "orchplan")} plan - --format json`;
  return JSON.parse(execSync(command, { cwd: project, input: LIST, stdio: "pipe" })).waves.map(({ tasks }) => tasks);
}

describe("the npm package", function () {
  this.timeout(900_000);

  it("plans a list when installed from npm pack", () => {
    assert.deepEqual(wavesPlannedIn(projectWithPackage()), [["a"], ["b"]]);
  });

  it("plans a list when installed from a git URL", () => {
    assert.deepEqual(wavesPlannedIn(projectWith(`git+${pathToFileURL(snapshotRepository())}`)), [["a"], ["b"]]);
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
