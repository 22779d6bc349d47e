import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gitEnv } from "../support/git";
import { projectWithPackage } from "../support/installed";
import { fencedBlocks, projectFile } from "../support/markdown";
import { needingShell, shopWith } from "../support/runs";
import { folderWith } from "../support/scratch";

/** Takes the place of the agent that the page names. It creates the file that its brief asks for, and asks once. */
const STAND_IN = String.raw`#!${process.execPath}
const fs = require("node:fs");
const [id, goesOn] = [process.env.ORCHPLAN_TASK, process.argv.includes("--resume")];
const [, file] = /^- Create: .(.*).$/m.exec(fs.readFileSync(process.env.ORCHPLAN_BRIEF, "utf8"));
fs.mkdirSync("src", { recursive: true });
fs.writeFileSync(file, "// " + id + "\n");
const asks = id === "2" && !fs.readFileSync(0, "utf8").includes("Use semicolons.");
const result = asks ? "Shall commas or semicolons part the columns?\nOutcome: blocked" : "Outcome: done";
for (const event of [
  { type: "system", subtype: "init", session_id: id },
  { type: "assistant", message: { content: [{ type: "text", text: result }] } },
  { type: "result", result, total_cost_usd: goesOn ? 0.4 : 0.2 },
]) console.log(JSON.stringify(event));
`;

const withoutWhatVaries = (text) =>
  text
    .replace(/\b[0-9a-f]{7,8}\b/g, "ID")
    .replace(/\/\S*\/shop/g, "SHOP")
    .replace(/\b(\d+m )?\d+s\b/g, "TIME");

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
      assert.equal(withoutWhatVaries(stdout), withoutWhatVaries(output), stderr);
    }

    const [check, ...rest] = fencedBlocks(page, "console").flatMap((block) => block.split(/^(?=\$ )/m));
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
