import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { codexSkill, codexTask, relative } from "../../support/audit/homes";
import { useSavedTasks } from "../../support/editor/savedTasks";
import { eventually } from "../../support/editor/ui";

describe("the watch on saved tasks", () => {
  const homeFiles = relative({
    ...codexTask("old", "Report, as we discussed."),
    ...codexTask("digest", "Run $summary and report."),
    ...codexSkill("summary"),
  });
  const { editor, toast, write, inHome, expectProblemCount, ...tasks } = useSavedTasks({ homeFiles });
  const status = () => editor.page.locator(".statusbar-item", { hasText: "Saved tasks" });
  const expectCount = (count) =>
    eventually(async () => assert.equal((await status().textContent()).replace(/\D/g, ""), String(count)));

  /** Notifications come in order, so once this one is there, any other would be too. */
  async function expectOnlyToast(text) {
    await toast(text).waitFor();
    assert.equal(await toast("").count(), 1);
    await tasks.clearToasts();
  }

  it("does nothing until the first audit has offered it, and the offer is taken", async () => {
    await editor.open("tasks.md", "Use $select:\n1. Docs\n");
    await expectProblemCount("0 1");
    assert.deepEqual([await status().count(), await toast("").count()], [0, 0]);
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await toast("Watch your saved tasks?").waitFor();
    await editor.screenshot("watch-offer");
    assert.equal(await status().count(), 0);
    await toast("Watch your saved tasks?").getByRole("button", { name: "Watch", exact: true }).click();
    await expectCount(1);
    rmSync(`${editor.workspace}/tasks.md`);
  });

  it("tells of a skill that is deleted, and not of what was on screen before", async () => {
    rmSync(inHome("~/.codex/skills/summary"), { recursive: true });
    await expectCount(2);
    await editor.screenshot("watch-fault");
    await expectOnlyToast('Saved task "digest": No skill is named "summary"');
  });

  it("tells of a new task's fault, with its name as plain text, and leads to it", async () => {
    write(codexTask("new", "Run $lost and report.", { name: "[x](command:a)" }));
    await expectCount(3);
    assert.equal(await toast("(command:a)").locator(".notification-list-item-message a").count(), 0);
    await toast("lost").getByRole("button", { name: "Show" }).click();
    await editor.page.locator('.monaco-editor[data-uri$="new/automation.toml"] .squiggly-warning').waitFor();
  });

  it("audits at start, and tells only of what broke meanwhile", async () => {
    await tasks.reload();
    await expectCount(3);
    write(codexTask("old", "Report, as we discussed.", { cwds: ["~/gone"] }));
    await expectCount(4);
    await expectOnlyToast('Saved task "old"');
  });

  it("tells again of a fault that was mended and comes back", async () => {
    write(codexSkill("summary"));
    await expectCount(3);
    rmSync(inHome("~/.codex/skills/summary"), { recursive: true });
    await expectOnlyToast('No skill is named "summary"');
  });

  it("puts many new faults into one notification", async () => {
    write(codexTask("many", "Run $a1. Run $b2. Run $c3. Run $d4. Report."));
    await expectOnlyToast('4 new faults, in "many"');
  });

  it("opens the view from the status bar, and stops from there", async () => {
    await status().click();
    await tasks.row("digest").hover();
    await tasks.view().getByRole("button", { name: "Stop Watching Saved Tasks" }).click();
    await status().waitFor({ state: "detached" });
  });
});
