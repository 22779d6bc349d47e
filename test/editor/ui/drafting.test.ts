import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { workingTree } from "../../support/git";
import { needingShell } from "../../support/runs";
import { folderWith } from "../../support/scratch";
import { assertPlanLanded, standInAgent } from "../../support/standInAgent";

needingShell.describe("the packed extension, installed outside the checkout", () => {
  const editor = useWorkbench();
  const row = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const notification = (text) => editor.page.locator(".notification-list-item", { hasText: text }).first();

  it("drafts a plan from a goal and a selection, after a cancelled try, and carries it out", async () => {
    const agent = folderWith();
    const repository = workingTree(editor.workspace);
    repository.git("init", "--initial-branch=main");
    repository.git("config", "user.name", "test");
    repository.git("config", "user.email", "test@example.invalid");
    repository.commit();
    const waits = `until test -e ${agent}/go; do sleep 0.1; done`;
    repository.git("config", "orchplan.agent", `cat > ${agent}/prompt; ${waits}; ${standInAgent()}`);
    const prompt = () => readFileSync(join(agent, "prompt"), "utf8");
    await editor.open("issue.md", "Owners want their orders.\nThis line is not meant.\n");

    await editor.command("OrchPlan: Draft a Plan");
    await row("Plan from the open file").click();
    await eventually(() => assert.match(prompt(), /the file issue\.md[^]*not meant/));
    await editor.screenshot("drafting under way");
    await notification("Drafting a plan").getByRole("button", { name: "Cancel" }).click();
    await notification("Drafting a plan").waitFor({ state: "detached" });

    await editor.goTo(1);
    await editor.page.keyboard.press("Shift+End");
    await editor.command("OrchPlan: Draft a Plan");
    await row("Plan from the selection").waitFor();
    await editor.page.keyboard.type("--Export as CSV");
    await row("Plan this goal").waitFor();
    await editor.screenshot("drafting asks");
    await row("Plan from the selection").click();
    await eventually(() => assert.match(prompt(), /--Export as CSV[^]*their orders\.\n```/));
    workingTree(agent).write({ go: "" });

    await notification("Drafted tasks.md: 3 tasks in 2 waves").waitFor();
    await editor.webview().getByText("Write the words").first().waitFor();
    assert.equal(existsSync(join(editor.workspace, "tasks-2.md")), false);
    await editor.screenshot("drafted");

    await editor.webview().locator('[data-action="runPlan"]').click();
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Run", exact: true }).click();
    await notification("The run has finished, with 3 tasks done on main.").waitFor();
    assertPlanLanded(repository);
    await editor.command("Notifications: Clear All Notifications");
  });
});
