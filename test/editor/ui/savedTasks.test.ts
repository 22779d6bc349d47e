import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/project.mjs";
import { eventually, useWorkbench } from "../../support/editor/ui";

describe("saved tasks, as a person uses them", () => {
  // An editor of its own, since the view, the panel and Problems stay open.
  const editor = useWorkbench({ viewport: { width: 1500, height: 900 } });
  const record = () => join(editor.home, ".codex/automations/release-notes/automation.toml");
  const view = () =>
    editor.page.locator(".pane", { has: editor.page.locator(".pane-header", { hasText: "Saved Tasks" }) });
  const row = (text) => view().locator(".monaco-list-row", { hasText: text }).first();
  const choose = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first().click();
  const notified = (text) => editor.page.locator(".notification-toast", { hasText: text }).first().waitFor();

  async function editPrompt() {
    await editor.command("Notifications: Clear All Notifications");
    await editor.command("OrchPlan: Edit Saved Prompt");
    await choose("Release notes");
    await editor.page.locator('.monaco-editor.focused[data-uri^="orchplan-prompt:"]').waitFor();
  }

  it("explains an empty view, then lists tasks down to their skills and findings", async () => {
    await view().locator(".pane-header").click();
    await view().getByText("No scheduler on this machine holds an agent task.").waitFor();
    cpSync(join(root, "examples/home"), editor.home, { recursive: true });
    await view().getByText("Look Again").click();
    await editor.page.locator(".pane-header.expanded").first().click();
    assert.match(await row("Blog link check").textContent(), /paused · ✓saved ✗available \?ran/);
    await row("Dependency review").click();
    await row("resource_missing").waitFor();
    await row(/^changelog/).waitFor();
  });

  it("audits into Problems, at the place inside the TOML string, and draws the chain", async () => {
    await editor.command("OrchPlan: Audit Saved Tasks");
    const problem = editor.page.locator(".markers-panel .monaco-list-row", { hasText: 'No skill is named "digets"' });
    assert.match(await problem.textContent(), /Ln 7, Col 10/);
    await editor.webview().locator(".card.broken", { hasText: "digets" }).waitFor();
    assert.equal(await editor.webview().locator('.card[data-id$="digest/SKILL.md"]').count(), 1);
    await editor.screenshot("saved-tasks");
  });

  it("edits a prompt with a quick fix and completion, shows the diff, and reads it back", async () => {
    const before = readFileSync(record(), "utf8");
    await editPrompt();
    await editor.page.locator(".squiggly-warning").first().waitFor();
    await editor.goTo(3, 12);
    await editor.quickFix("Change to $digest");
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type(" Run $tri");
    await editor.page.locator(".suggest-widget .monaco-list-row", { hasText: "$triage" }).click();
    await editor.page.keyboard.press("ControlOrMeta+s");
    await editor.page.locator(".monaco-diff-editor").waitFor();
    await editor.page.locator(".quick-input-list", { hasText: "Write the new prompt" }).waitFor();
    await editor.screenshot("saved-prompt-diff");
    assert.equal(await editor.page.locator(".markers-panel").getByText("invalid_config").count(), 0);
    assert.equal(readFileSync(record(), "utf8"), before);
    await choose("Write the new prompt");
    await notified("Read back codex:release-notes. Saved: yes.");
    const unstamped = (text) => text.replace(/updated_at.*/, "");
    assert.equal(
      unstamped(readFileSync(record(), "utf8")),
      unstamped(before.replace("$digets and report the result.", "$$digest and report the result. Run $$triage")),
    );
    await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });

    await editor.goTo(3, 12);
    await editor.page.keyboard.press("F12");
    await editor.page.locator('.monaco-editor[data-uri$="digest/SKILL.md"]').waitFor();
  });

  it("refuses to save over an edit that was made meanwhile", async () => {
    await editPrompt();
    await editor.page.keyboard.type("Mine. ");
    const theirs = readFileSync(record(), "utf8").replace("Collect", "Gather");
    writeFileSync(record(), theirs);
    await editor.page.keyboard.press("ControlOrMeta+s");
    await notified("changed since it was opened");
    assert.equal(readFileSync(record(), "utf8"), theirs);
  });

  it("never writes on Auto Save, writes on a save by hand after it, and can undo that", async () => {
    const before = readFileSync(record(), "utf8");
    await editPrompt();
    await editor.command("File: Toggle Auto Save");
    await editor.page.keyboard.type("Mine. ");
    await notified("Auto Save does not change");
    assert.equal(readFileSync(record(), "utf8"), before);
    await editor.page.keyboard.press("ControlOrMeta+s");
    await choose("Write the new prompt");
    await eventually(() => assert.match(readFileSync(record(), "utf8"), /Mine\. /));
    await editor.page.locator(".notification-toast").getByRole("button", { name: "Undo" }).click();
    await eventually(async () => assert.doesNotMatch(readFileSync(record(), "utf8") + (await editor.text()), /Mine\./));
    await editor.command("File: Toggle Auto Save");
  });

  it("checks a draft while it is typed, and points a moved skill to its new place", async () => {
    rmSync(join(editor.home, ".codex/automations"), { recursive: true });
    await editor.open("draft.md", "---\nscheduler: codex\n---\nRun [$digest](/old/digest/SKILL.md).\n");
    await editor.goTo(4, 8);
    await editor.quickFix("Point to");
    await eventually(async () => assert.match(await editor.text(), /\.codex\/skills\/digest\/SKILL\.md\)/));
    await editor.page.locator(".squiggly-warning").waitFor({ state: "detached" });
  });
});
