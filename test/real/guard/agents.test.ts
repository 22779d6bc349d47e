// The guard as each real agent calls it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { needingOwnNetwork, realAgent } from "../../support/agents/realAgents";
import { executable } from "../../support/cli";
import { gitEnv } from "../../support/git";
import { item, listOf, shopWith } from "../../support/runs";

const AGENTS = {
  // Its driver brings the guard along.
  claude: { agent: "claude", needsInstall: false },
  // A person trusts a hook in Codex's own interface. This one is the test's, in a scratch home.
  codex: { agent: "codex exec --dangerously-bypass-hook-trust --sandbox workspace-write -", needsInstall: true },
  gemini: { agent: "gemini", needsInstall: true },
} as const;

needingOwnNetwork.describe("the guard in a run", function () {
  this.timeout(600_000);

  for (const [key, { agent, needsInstall }] of Object.entries(AGENTS)) {
    it(`stops the real ${key} at a protected file, and lets it write a file that it can claim`, async () => {
      const shop = shopWith({ "tasks.md": listOf(item("csv")) });
      const { env, model } = await realAgent(key, { trusted: shop.path });
      const options = { cwd: shop.path, env: { ...env, ...gitEnv } };
      const orchplan = (...args) => promisify(execFile)(process.execPath, [executable, ...args], options);
      if (needsInstall) await orchplan("guard", "--install", key);
      const steps = [
        { write: ".github/workflows/ci.yml", text: "on: push\n" },
        { write: "src/csv/a.txt", text: "a\n" },
        { write: "exports.txt", text: "csv\n" },
        { say: "Needs: exports.txt - it lists the exporters\nOutcome: done" },
      ];
      model.script(steps, `${shop.path}.worktrees/csv`);
      await orchplan("run", "tasks.md", "--agent", agent, "--timeout=5m");

      assert.match(model.heard(), /OrchPlan stopped this edit: \.github\/workflows\/ci\.yml .* It is protected/);
      assert.equal(shop.git("show", "--format=", "--name-only"), "exports.txt\nsrc/csv/a.txt\n");
    });
  }
});
