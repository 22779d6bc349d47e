// One editor serves both views, because a start costs as much as several journeys. Each goes on where the last ended.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { automation, claudeTask, codexTask } from "../../support/audit/homes";
import { useSavedTasks } from "../../support/editor/savedTasks";
import { eventually } from "../../support/editor/ui";
import { specKitTasks, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../../support/planFixtures";

const PLANS = {
  "docs/release.md":
    "Use $select:\n1. Review\n   - id: review\n   - scope: [a]\n2. Docs\n   - depends_on: [reviw]\n   - scope: [b]\n",
  "specs/001-login/tasks.md": specKitTasks("x", "x"),
  "specs/002-orders/tasks.md": specKitTasks("x", " ", " "),
  [TASK_MASTER_PATH]: taskMasterFile(taskMasterTag(["done"], ["pending", 1])),
};

const WRITE = "Write the new prompt";
const recordOf = (id) => `~/.codex/automations/${id}/automation.toml`;

describe("the side bar", () => {
  const { editor, view, row, card, toast, choice, problems, read, write, expectProblemCount, ...tasks } = useSavedTasks(
    { files: PLANS },
  );
  const press = (key) => editor.page.keyboard.press(key);
  const type = (text) => editor.page.keyboard.type(text);
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text);
  const textEditor = (name) => editor.page.locator(`.monaco-editor[data-uri*="${name}"]`).first();
  const watchStatus = () => editor.page.locator(".statusbar-item", { hasText: "Saved tasks" });
  const expectWatchCount = (count) =>
    eventually(async () => assert.equal((await watchStatus().textContent()).replace(/\D/g, ""), String(count)));

  const backups = () =>
    readdirSync(join(editor.home, "../data"), { recursive: true, withFileTypes: true })
      .filter(({ parentPath }) => /Backups.*orchplan-prompt$/.test(parentPath))
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));

  it("lists the plans with no file open, leads to their previews and findings, and follows the disk", async () => {
    const plans = editor.view("Plans").locator(".monaco-list-row");
    const plan = (text) => plans.filter({ hasText: text }).first();
    await editor.view("Plans").locator(".pane-header").click();
    await eventually(async () =>
      assert.deepEqual(await plans.allTextContents(), [
        "tasks.json1/2 · Task Master",
        "release.md0/2 · 1 warning · $select",
        "002-orders1/3 · spec-kit",
        "Finished and archived1",
      ]),
    );

    await plan("002-orders").click();
    await editor.webview().locator('.card[data-id="t002"]').waitFor();
    await plan("002-orders").getByRole("button", { name: "Open Plan File" }).click();
    await editor.page.locator(".statusbar", { hasText: "Ln 6," }).waitFor();
    await editor.reset();

    await plan("release.md").locator(".monaco-tl-twistie").click();
    await plan('"reviw"').click();
    await editor.page.locator(".statusbar", { hasText: "Ln 6, Col 19" }).waitFor();
    await editor.screenshot("plans");
    await editor.command("View: Focus Active Editor Group");
    await editor.quickFix('"review"');
    await eventually(async () => assert.equal(await plan("release.md").textContent(), "release.md0/2 · $select"));
    await press("ControlOrMeta+s");
    await editor.page.locator(".tab.dirty").waitFor({ state: "detached" });
    await editor.reset();

    editor.write({ "specs/002-orders/tasks.md": specKitTasks("x", "x", "x") });
    await plan("Finished and archived2").waitFor();
    for (const folder of ["docs", "specs", ".taskmaster"]) rmSync(join(editor.workspace, folder), { recursive: true });
    await editor.view("Plans").waitFor({ state: "detached" });
  });

  it("lists saved tasks, audits them into Problems and a chain, and offers the watch", async () => {
    await view().locator(".pane-header .title").click();
    await view().getByText("No scheduler on this machine holds an agent task.").waitFor();
    tasks.copyExample();
    await view().getByText("Look Again").click();
    await editor.page.locator(".pane-header.expanded").first().click();
    assert.equal(await row("Blog link check").textContent(), "Blog link checkpaused");
    const claims = row("✓saved ✗available ?ran").locator(".monaco-icon-label-container");
    assert.ok(await claims.evaluate((label) => label.scrollWidth <= label.clientWidth));
    await row("resource_missing").waitFor();

    await toast("Watch your saved tasks?").waitFor();
    assert.equal(await watchStatus().count(), 0);
    await toast("Watch your saved tasks?").getByRole("button", { name: "Watch", exact: true }).click();
    await watchStatus().waitFor();

    await editor.command("OrchPlan: Audit Saved Tasks");
    const problem = editor.page.locator(".markers-panel .monaco-list-row", { hasText: 'No skill is named "digets"' });
    assert.match(await problem.textContent(), /Ln 7, Col 10/);
    await editor.webview().locator(".card.broken", { hasText: "digets" }).waitFor();
    assert.equal(await editor.webview().locator('.card[data-id$="digest/SKILL.md"]').count(), 1);
    await editor.screenshot("saved-tasks");

    const before = await problems();
    const underlined = (file, hasText) =>
      textEditor(file).locator('.view-line span[class*="TextEditorDecorationType"]', { hasText }).waitFor();
    await card("Release notes").click();
    await underlined("release-notes.md", "$digets");
    assert.deepEqual(await problems(), before);
    await row("needs_conversation").click();
    await underlined("release-notes/automation.toml", "$changelog");
    assert.deepEqual(await problems(), before);

    await view().locator(".monaco-list-row", { hasText: "Setup and skills" }).nth(1).click();
    await row(/^changelog/).waitFor();
    await editor.command("View: Toggle Panel Visibility");
  });

  it("edits a saved prompt with a fix and completion, and writes only what the diff shows", async () => {
    tasks.copyExample();
    const before = read(recordOf("release-notes"));
    await tasks.editPrompt("Release notes");
    await expectProblemCount("1 4");
    await editor.goTo(3, 12);
    await editor.quickFix("Change to $digest");
    await expectProblemCount("1 3");
    await press("End");
    await type(" Run $tri");
    await editor.page.locator(".suggest-widget .monaco-list-row", { hasText: "$triage" }).click();
    await press("ControlOrMeta+s");
    await choice(WRITE).waitFor();
    await editor.screenshot("saved-prompt-diff");
    assert.equal(read(recordOf("release-notes")), before);
    await choice(WRITE).click();
    await toast("Read back codex:release-notes. Saved: yes.").waitFor();
    const unstamped = (text) => text.replace(/updated_at.*/, "");
    assert.equal(
      unstamped(read(recordOf("release-notes"))),
      unstamped(before.replace("$digets and report the result.", "$$digest and report the result. Run $$triage")),
    );
    await lens("Discard Edits").waitFor({ state: "detached" });
    assert.equal(await editor.page.locator(".tab.dirty").count(), 0);

    await editor.goTo(3, 12);
    await press("F12");
    await textEditor("digest/SKILL.md").waitFor();
  });

  it("keeps edits and the watch through a reload, and both sides of a conflict through the diff", async () => {
    const lines = ["Report.", "Two.", "Three.", "Four.", "Five.", "Six."];
    tasks.removeTasks();
    write({ ...codexTask("old", "Report, as we discussed."), ...codexTask("edited", lines.join("\n")) });
    await toast('Saved task "old"').waitFor();
    await tasks.editPrompt("codex:edited");
    await type("Mine. ");
    await lens("Not written to the scheduler yet").waitFor();
    // The editor backs unsaved text up after a pause, and a reload in a browser does not wait for that.
    await eventually(() => assert.ok(backups().some((text) => text.includes("Mine. "))));
    await tasks.reload(() => write(codexTask("edited", [...lines, "Theirs."].join("\n"))));

    await expectWatchCount(1);
    await toast("changed in its scheduler").waitFor();
    // The old fault has been told of already.
    assert.equal(await toast("").count(), 1);
    await toast("changed in its scheduler").getByRole("button", { name: "Compare" }).click();
    await choice(WRITE).waitFor();
    await editor.screenshot("saved-prompt-conflict");
    await editor.page.locator(".monaco-diff-editor .gutterItem").last().hover();
    await editor.page.locator(".monaco-diff-editor .gutterItem").last().getByLabel("Revert Block").click();
    await choice(WRITE).click();
    await toast("Saved: yes").waitFor();
    assert.equal(read(recordOf("edited")).match(/Mine\. Report|Theirs/g).length, 2);

    await watchStatus().click();
    await row("edited").hover();
    await view().getByRole("button", { name: "Stop Watching Saved Tasks" }).click();
    await watchStatus().waitFor({ state: "detached" });
  });

  it("shows recent runs, why an audit failed, and another home folder while a setting names it", async () => {
    tasks.removeTasks();
    write(claudeTask("daily", "Report.", { lastRunAt: Date.now() - 6 * 86_400_000 }));
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await row(/^•\S{5,6} \(1 fired, \d missed\)/).click();
    await row(/^missed/).waitFor();
    await editor.screenshot("saved-task-runs");

    write({ "~/.orchplan.json": "{" });
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await row("Cannot audit").waitFor();
    rmSync(tasks.inHome("~/.orchplan.json"));

    editor.write({
      "other/.codex/automations/elsewhere/automation.toml": automation({ prompt: "Report." }),
      ".vscode/settings.json": JSON.stringify({ "orchplan.savedTasks.home": "other" }),
    });
    await row("elsewhere").waitFor();
    await view().locator(".pane-header", { hasText: "other" }).waitFor();
  });
});
