import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { gitEnv, needingGit } from "../support/git";
import { projectWithPackage } from "../support/installed";
import { shopWith } from "../support/runs";
import { assertPlanLanded, standInAgent } from "../support/standInAgent";

needingGit.describe("the packed command line, installed outside the checkout", () => {
  it("drafts a plan for a goal, and carries it out", () => {
    const shop = shopWith();
    const executable = join(projectWithPackage(), "node_modules/orchplan/dist/orchplan.cjs");
    const options = { cwd: shop.path, env: { ...process.env, ...gitEnv }, stdio: "pipe" } as const;
    const orchplan = (...args) =>
      JSON.parse(execFileSync(process.execPath, [executable, ...args, "--format=json"], options));
    const agent = `--agent=${standInAgent()}`;

    const { file, waves } = orchplan("draft", "Greet the shop", agent);
    assert.deepEqual(waves, [["words", "name"], ["greet"]]);
    orchplan("run", file, agent, "--check=git diff --check");

    assertPlanLanded(shop);
  });
});
