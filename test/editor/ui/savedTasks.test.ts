import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { automation, claudeTask, codexSkill, codexTask } from "../../support/audit/homes";
import { useSavedTasks } from "../../support/editor/savedTasks";
import { eventually } from "../../support/editor/ui";

describe("the views of saved tasks", () => {
  const { editor, view, row, card, toast, problems, write, inHome, expectProblemCount, ...tasks } = useSavedTasks();
  const shown = (name) => editor.page.locator(`.monaco-editor[data-uri*="${name}"]`).first().waitFor();
  const fold = () => view().locator(".pane-header .title").click();

  async function auditOf(files) {
    tasks.removeTasks();
    write(files);
    await editor.command("OrchPlan: Audit Saved Tasks");
    // The graph opens when the audit has ended.
    await editor.webview().locator(".card").first().waitFor();
  }

  it("explain an empty view, then list tasks with claims that fit, findings and skills", async () => {
    await fold();
    await view().getByText("No scheduler on this machine holds an agent task.").waitFor();
    tasks.copyExample();
    await view().getByText("Look Again").click();
    await editor.page.locator(".pane-header.expanded").first().click();
    assert.equal(await row("Blog link check").textContent(), "Blog link checkpaused");
    const claims = row("✓saved ✗available ?ran").locator(".monaco-icon-label-container");
    assert.ok(await claims.evaluate((label) => label.scrollWidth <= label.clientWidth));
    await row("resource_missing").waitFor();
    await view().locator(".monaco-list-row", { hasText: "Setup and skills" }).nth(1).click();
    await row(/^changelog/).waitFor();
    await toast("Watch your saved tasks?").getByRole("button", { name: "No Thanks" }).click();
  });

  it("audit into Problems, at the place inside the TOML string, and draw the chain", async () => {
    await editor.command("OrchPlan: Audit Saved Tasks");
    const problem = editor.page.locator(".markers-panel .monaco-list-row", { hasText: 'No skill is named "digets"' });
    assert.match(await problem.textContent(), /Ln 7, Col 10/);
    await editor.webview().locator(".card.broken", { hasText: "digets" }).waitFor();
    assert.equal(await editor.webview().locator('.card[data-id$="digest/SKILL.md"]').count(), 1);
    await editor.screenshot("saved-tasks");
  });

  it("leave Problems as it was when a card or a finding is clicked", async () => {
    await editor.command("OrchPlan: Audit Saved Tasks");
    await card("Release notes").waitFor();
    const before = await problems();
    const underlines = editor.page.locator('.view-line span[class*="TextEditorDecorationType"]');
    await card("Release notes").click();
    await shown("release-notes.md");
    await underlines.filter({ hasText: "$digets" }).waitFor();
    assert.deepEqual(await problems(), before);
    await editor.screenshot("saved-task-card");
    await row("needs_conversation").click();
    await shown("release-notes/automation.toml");
    await underlines.filter({ hasText: "$changelog" }).waitFor();
    assert.deepEqual(await problems(), before);
  });

  it("lead from a red card, and from a task whose folder is gone, to the place of the fault", async () => {
    await auditOf({
      ...codexTask("moved", "Report.", { cwds: ["~/gone"] }),
      ...codexTask("a", "Run $lost and report."),
    });
    await card("moved").click();
    await shown("moved/automation.toml");
    await editor.page.locator(".squiggly-error").waitFor();
    await card("lost").click();
    await shown("a/automation.toml");
    await editor.page.locator(".squiggly-warning").waitFor();
  });

  it("show a deleted skill as one finding with every task that it breaks", async () => {
    await auditOf({
      ...codexTask("one", "Run $gone, then $a, and report."),
      ...codexTask("two", "Run $b and report."),
      ...codexSkill("a", "Run $gone."),
      ...codexSkill("b", "Run $gone."),
    });
    await expectProblemCount("0 1");
    await eventually(async () => assert.match((await problems()).join(), /"gone".*It affects one and two/));
  });

  it("drop a finding when its skill is mended and saved, or when the view is opened again", async () => {
    await auditOf({ ...codexTask("nightly", "Run $a and report."), ...codexSkill("a", "Run $gone.") });
    await row("nightly").waitFor();
    // A single click leaves the focus in the tree.
    await row("skill_missing").dblclick();
    await editor.page.locator('.monaco-editor.focused[data-uri$="a/SKILL.md"] .squiggly-warning').waitFor();
    await editor.page.keyboard.type("the tests");
    await editor.page.keyboard.press("ControlOrMeta+s");
    await row("skill_missing").waitFor({ state: "detached" });
    await expectProblemCount("0 0");
    await editor.page.locator(".tab", { hasText: "Saved Task Chains" }).click();
    await card("nightly").waitFor();
    assert.equal(await card("gone").count(), 0);

    await fold();
    rmSync(inHome("~/.codex/skills/a"), { recursive: true });
    await fold();
    await row("skill_missing").waitFor();
    await expectProblemCount("0 1");
  });

  it("show the new text of a prompt that was closed and then mended on disk", async () => {
    await auditOf(codexTask("weekly", "Report, as we discussed."));
    await card("weekly").click();
    await shown("weekly.md");
    await editor.reset();
    await auditOf(codexTask("weekly", "Report, and then stop it."));
    await expectProblemCount("0 0");
    await card("weekly").click();
    await eventually(async () => assert.equal(await editor.text(), "Report, and then stop it."));
  });

  it("show recent runs", async () => {
    await auditOf(claudeTask("daily", "Report.", { lastRunAt: Date.now() - 6 * 86_400_000 }));
    await row(/^•\S{5,6} \(1 fired, \d missed\)/).click();
    await row(/^missed/).waitFor();
    await editor.screenshot("saved-task-runs");
  });

  it("show no old findings when an audit fails, and say why", async () => {
    await auditOf(codexTask("t", "Run $lost and report."));
    await expectProblemCount("0 1");
    write({ "~/.orchplan.json": "{" });
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await editor.webview().getByText("Cannot audit").waitFor();
    await row("Cannot audit").waitFor();
    await expectProblemCount("0 0");
    rmSync(inHome("~/.orchplan.json"));
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await expectProblemCount("0 1");
  });

  it("show another home folder while a setting names it", async () => {
    editor.write({
      "other/.codex/automations/elsewhere/automation.toml": automation({ prompt: "Report." }),
      ".vscode/settings.json": JSON.stringify({ "orchplan.savedTasks.home": "other" }),
    });
    await row("elsewhere").waitFor();
    await view().locator(".pane-header", { hasText: "other" }).waitFor();
  });
});
