import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { installed, onPath, program } from "../../../scripts/programs.mjs";
import { snapshotRepository } from "../../support/installed";
import { needing } from "../../support/requirements";
import { folderWith, writeFiles } from "../../support/scratch";

const listDependingOn = (id) =>
  `Use $select:\n1. One\n   - id: review\n   - scope: [a.ts]\n2. Two\n   - depends_on: [${id}]\n   - scope: [b.ts]\n`;
const tasksDependingOn = (id) =>
  JSON.stringify({
    tasks: [
      { id: 1, title: "One", status: "pending", dependencies: [] },
      { id: 2, title: "Two", status: "pending", dependencies: [id] },
    ],
  });

needing({ "pre-commit or micromamba": installed("pre-commit") ?? onPath("micromamba") }).describe(
  "the pre-commit hook",
  function () {
    this.timeout(900_000);

    it("is installed by the real pre-commit, stops faulty plans and passes mended ones", () => {
      const repo = snapshotRepository();
      const rev = execFileSync("git", ["rev-parse", "HEAD"], { cwd: repo, encoding: "utf8" }).trim();
      const cwd = folderWith({
        ".pre-commit-config.yaml": JSON.stringify({ repos: [{ repo, rev, hooks: [{ id: "orchplan" }] }] }),
      });
      const env = { ...process.env, PRE_COMMIT_HOME: folderWith() };
      execFileSync("git", ["init", "--quiet"], { cwd });

      function hookOn(files) {
        writeFiles(cwd, files);
        execFileSync("git", ["add", "."], { cwd });
        return spawnSync(program("pre-commit"), ["run"], { cwd, env, encoding: "utf8" });
      }

      const taskMaster = ".taskmaster/tasks/tasks.json";
      const faulty = hookOn({ "tasks.md": listDependingOn("reviw"), [taskMaster]: tasksDependingOn(7) });
      assert.equal(faulty.status, 1, faulty.stdout);
      assert.match(faulty.stdout, /tasks\.md:6/);
      assert.match(faulty.stdout, /tasks\.json:1/);

      const mended = hookOn({ "tasks.md": listDependingOn("review"), [taskMaster]: tasksDependingOn(1) });
      assert.equal(mended.status, 0, mended.stdout);
      assert.match(mended.stdout, /Passed/);
    });
  },
);
