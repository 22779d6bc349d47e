import assert from "node:assert/strict";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codexSkill, codexTask } from "../../support/audit/homes";
import { useSavedTasks } from "../../support/editor/savedTasks";
import { eventually } from "../../support/editor/ui";

describe("editing a saved prompt", () => {
  const settings = { "orchplan.savedTasks.watch": false };
  const { editor, toast, choice, read, write, editPrompt, expectProblemCount, ...tasks } = useSavedTasks({ settings });
  const recordOf = (id) => `~/.codex/automations/${id}/automation.toml`;
  const promptOf = (id) => JSON.parse(/^prompt = (".*")$/m.exec(read(recordOf(id)))[1]);
  const press = (key) => editor.page.keyboard.press(key);
  const type = (text) => editor.page.keyboard.type(text);
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text);
  const expectText = (text) => eventually(async () => assert.equal(await editor.text(), text));
  const WRITE = "Write the new prompt";

  const backups = () =>
    readdirSync(join(editor.home, "../data"), { recursive: true, withFileTypes: true })
      .filter(({ parentPath }) => /Backups.*orchplan-prompt$/.test(parentPath))
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));

  async function begin(id, prompt = "Report the news.") {
    write(codexTask(id, prompt));
    await editPrompt(`codex:${id}`);
  }

  async function saveAndReview() {
    await press("ControlOrMeta+s");
    await choice(WRITE).waitFor();
  }

  async function typeInDiff(text) {
    await editor.page.locator(".monaco-diff-editor .editor.modified .view-line").first().click({ force: true });
    await press("ControlOrMeta+End");
    await type(text);
  }

  beforeEach(async () => {
    tasks.removeTasks();
    await tasks.clearToasts();
  });

  it("has a quick fix and completion, shows the diff, and reads it back", async () => {
    tasks.copyExample();
    const before = read(recordOf("release-notes"));
    await editPrompt("Release notes");
    await expectProblemCount("1 4");
    await editor.goTo(3, 12);
    await editor.quickFix("Change to $digest");
    await expectProblemCount("1 3");
    await press("End");
    await type(" Run $tri");
    await editor.page.locator(".suggest-widget .monaco-list-row", { hasText: "$triage" }).click();
    await saveAndReview();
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
    await editor.page.locator('.monaco-editor[data-uri$="digest/SKILL.md"]').waitFor();
  });

  it("writes what the diff shows after typing in it, and can undo that", async () => {
    await begin("typed");
    await type("First. ");
    await saveAndReview();
    await typeInDiff(" Last.");
    await choice(WRITE).click();
    await toast("Saved: yes").waitFor();
    assert.equal(promptOf("typed"), "First. Report the news. Last.");
    await toast("Saved: yes").getByRole("button", { name: "Undo" }).click();
    await expectText("Report the news.");
    assert.equal(promptOf("typed"), "Report the news.");
  });

  it("keeps the other side's line in a conflict, once it is reverted in the diff", async () => {
    const lines = ["Report.", "Two.", "Three.", "Four.", "Five.", "Six."];
    await begin("conflict", lines.join("\n"));
    await type("Mine. ");
    const theirs = [...lines, "Theirs."].join("\n");
    write(codexTask("conflict", theirs));
    await saveAndReview();
    await editor.screenshot("saved-prompt-conflict");
    await press("Enter");
    await lens("Changed in the scheduler meanwhile").waitFor();
    assert.equal(promptOf("conflict"), theirs);

    await lens("Review and Write").click();
    await choice(WRITE).waitFor();
    await editor.page.locator(".monaco-diff-editor .gutterItem").last().hover();
    await editor.page.locator(".monaco-diff-editor .gutterItem").last().getByLabel("Revert Block").click();
    await choice(WRITE).click();
    await toast("Saved: yes").waitFor();
    assert.equal(read(recordOf("conflict")).match(/Mine\. Report|Theirs/g).length, 2);
  });

  it("writes nothing if the task changes during the review", async () => {
    await begin("raced");
    await type("Mine. ");
    await saveAndReview();
    write(codexTask("raced", "Report theirs."));
    await choice(WRITE).click();
    await toast("nothing was written").waitFor();
    assert.equal(promptOf("raced"), "Report theirs.");
    await expectText("Mine. Report the news.");
  });

  it("stays calm when the review is cancelled, and keeps the edits until they are discarded", async () => {
    await begin("cancelled");
    await type("Mine. ");
    await saveAndReview();
    await press("Escape");
    await lens("Not written to the scheduler yet").waitFor();
    await editor.screenshot("saved-prompt-unwritten");
    assert.equal(await toast("").count(), 0);
    await editor.reset();
    await editPrompt("codex:cancelled");
    await expectText("Mine. Report the news.");
    // For a moment the editor shows the lenses that it remembers, which do nothing.
    await lens("Discard Edits").and(editor.page.locator("a")).click();
    await expectText("Report the news.");
  });

  it("withdraws the question when its diff leaves the screen", async () => {
    await begin("closed");
    await type("Mine. ");
    await saveAndReview();
    await editor.page
      .locator(".tabs-container .tab")
      .first()
      .click({ position: { x: 15, y: 15 } });
    await choice(WRITE).waitFor({ state: "hidden" });
    assert.equal(promptOf("closed"), "Report the news.");
  });

  it("never writes on Auto Save, says so calmly, and writes on a save by hand", async () => {
    await begin("auto");
    await editor.command("File: Toggle Auto Save");
    await type("Mine. ");
    await toast("Auto Save keeps your edits").locator(".codicon-info").waitFor();
    await expectText("Mine. Report the news.");
    assert.deepEqual([promptOf("auto"), await toast("").count()], ["Report the news.", 1]);
    await saveAndReview();
    await choice(WRITE).click();
    await eventually(() => assert.equal(promptOf("auto"), "Mine. Report the news."));
    await editor.command("File: Toggle Auto Save");
  });

  it("reads the prompt again on Refresh and on Revert File", async () => {
    await begin("reread", "Report one.");
    write(codexTask("reread", "Report two."));
    await editor.command("OrchPlan: Refresh Saved Tasks");
    await expectText("Report two.");
    await type("Mine. ");
    write(codexTask("reread", "Report six."));
    await editor.command("File: Revert File");
    await expectText("Report six.");
  });

  it("says that a file is read-only when it opens, and offers no review", async () => {
    write(codexTask("locked", "Report."));
    chmodSync(tasks.inHome(recordOf("locked")), 0o444);
    await editPrompt("codex:locked");
    await lens(/it is read-only/).waitFor();
    await type("Mine. ");
    await press("ControlOrMeta+s");
    await toast("it is read-only").getByRole("button", { name: "Copy the Text" }).waitFor();
    assert.equal(await editor.page.locator(".monaco-diff-editor").count(), 0);
  });

  it("opens a task with broken TOML at its fault", async () => {
    write({ [recordOf("broken")]: 'id = "broken"\nprompt = "Say "hi""\n' });
    await editor.command("OrchPlan: Edit Saved Prompt");
    await choice("codex:broken").click();
    await editor.page.locator('.monaco-editor[data-uri$="broken/automation.toml"] .squiggly-error').waitFor();
    await editor.page.locator(".statusbar", { hasText: "Ln 2," }).waitFor();
  });

  it("checks a draft while it is typed, and points a moved skill to its new place", async () => {
    write(codexSkill("digest"));
    await editor.open("draft.md", '---\nscheduler: "codex" # the app\n---\nRun [$digest](/old/digest/SKILL.md).\n');
    await editor.goTo(4, 8);
    await editor.quickFix("Point to");
    await eventually(async () => assert.match(await editor.text(), /\.codex\/skills\/digest\/SKILL\.md\)/));
    await editor.page.locator(".squiggly-warning").waitFor({ state: "detached" });
    await editor.open("slip.md", "---\nscheduler: codx\n---\nReport.\n");
    await editor.goTo(2, 13);
    await editor.hover('Did you mean "codex"?');
  });

  it("warns after a reload that the prompt under unsaved edits has changed", async () => {
    await begin("reloaded");
    await type("Mine. ");
    await lens("Not written to the scheduler yet").waitFor();
    // The editor backs unsaved text up after a pause, and a reload in a browser does not wait for that.
    await eventually(() => assert.ok(backups().some((text) => text.includes("Mine. "))));
    write(codexTask("reloaded", "Report theirs."));
    await tasks.reload();
    await toast("changed in its scheduler").waitFor();
    await expectText("Mine. Report the news.");
  });
});
