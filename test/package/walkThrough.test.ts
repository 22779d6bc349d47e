import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gitEnv } from "../support/git";
import { projectWithPackage } from "../support/installed";
import { fencedBlocks, projectFile } from "../support/markdown";
import { needingShell, shopWith } from "../support/runs";
import { folderWith } from "../support/scratch";

/** Takes the place of the agent that the page names, and creates the file that its brief asks for. */
const STAND_IN = `#!/bin/sh
mkdir -p src && echo "// $ORCHPLAN_TASK" > "$(sed -n 's/^- Create: .\\(.*\\).$/\\1/p')"
`;

const withoutCommitIds = (text) => text.replace(/\b[0-9a-f]{7}\b/g, "COMMIT");

needingShell.describe("the walk-through", function () {
  this.timeout(900_000);

  it("takes a plan to merged work with the packed command line, installed outside the checkout", () => {
    const page = projectFile("docs/walk-through.md");
    const [plan] = fencedBlocks(page, "markdown");
    const shop = shopWith({ "plan.md": plan, "package.json": '{ "scripts": { "test": "node --check src/row.js" } }' });
    const agents = folderWith({ claude: STAND_IN });
    chmodSync(join(agents, "claude"), 0o755);
    const PATH = [agents, join(projectWithPackage(), "node_modules/.bin"), process.env.PATH].join(delimiter);

    function follow(step) {
      const [, command, output] = /^\$ (.*)\n([^]*)/.exec(step);
      const env = { ...process.env, ...gitEnv, PATH };
      const { stdout, stderr } = spawnSync(command, { shell: true, cwd: shop.path, env, encoding: "utf8" });
      assert.equal(withoutCommitIds(stdout), withoutCommitIds(output), stderr);
    }

    const [check, ...rest] = fencedBlocks(page, "console");
    follow(check);
    shop.write({ "plan.md": plan.replace("Task 5", "Task 3") });
    rest.forEach(follow);

    assert.deepEqual(shop.git("ls-files", "src").trim().split("\n"), [
      "src/cli.js",
      "src/csv.js",
      "src/json.js",
      "src/row.js",
    ]);
    assert.equal(shop.git("log", "-1", "--format=%s").trim(), "4: Add the export command");
  });
});
