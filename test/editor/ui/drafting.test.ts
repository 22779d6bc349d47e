import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { EXAMPLE } from "../../../server/src/planner/drafting/prompts";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { workingTree } from "../../support/git";
import { folderWith } from "../../support/scratch";

describe("drafting a plan in the editor", () => {
  const editor = useWorkbench();
  const row = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const notification = (text) => editor.page.locator(".notification-list-item", { hasText: text }).first();

  it("takes a goal with the selection, can be cancelled, and opens the plan beside its preview", async () => {
    const agent = folderWith({ "plan.md": EXAMPLE.replace("as CSV", "for the shop") });
    const repository = workingTree(editor.workspace);
    repository.git("init");
    const waits = `until test -e ${agent}/go; do sleep 0.1; done`;
    repository.git("config", "orchplan.agent", `cat > ${agent}/prompt; ${waits}; cat ${agent}/plan.md`);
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

    await notification("Drafted tasks.md: 4 tasks in 3 waves").waitFor();
    await editor.webview().getByText("Write rows as CSV").first().waitFor();
    assert.equal(existsSync(join(editor.workspace, "tasks-2.md")), false);
    await editor.screenshot("drafted");
  });
});
