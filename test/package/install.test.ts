import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/project.mjs";
import { projectWith, projectWithPackage } from "../support/installed";
import { folderWith } from "../support/scratch";

const LIST = `Use $select:
1. One
   - id: a
   - scope: [a.ts]
2. Two
   - id: b
   - depends_on: [a]
   - scope: [b.ts]
`;

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

function wavesPlannedIn(project) {
  const command = `${join("node_modules", ".bin", "orchplan")} plan - --format json`;
  return JSON.parse(execSync(command, { cwd: project, input: LIST, stdio: "pipe" })).waves.map(({ tasks }) => tasks);
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
function snapshotRepository() {
  const repository = folderWith();
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(repository, file));
  }
  git(repository, "init");
  git(repository, "add", ".");
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  git(repository, ...identity, "commit", "--no-verify", "--message=Snapshot");
  return repository;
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
