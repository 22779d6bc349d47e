import assert from "node:assert/strict";
import { join } from "node:path";
import { list, scoped } from "../../support/engine";
import { eventually, useWorkbench } from "../../support/editor/ui";

const tagged = (title) => ({ tasks: [{ id: 1, title, status: "in-progress", priority: "high", dependencies: [] }] });

describe("handing off in the editor", () => {
  const editor = useWorkbench();
  const row = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const notification = (text) => editor.page.locator(".notification-list-item-message", { hasText: text }).first();
  afterEach(() => editor.command("Notifications: Clear All Notifications"));

  it("asks which task's brief to copy, and shows an id as the text that it is", async () => {
    const id = "[a](command:b) $(zap)";
    await editor.open(
      "pick.md",
      `# Plan\n\n${list(scoped("api"), scoped("web", "depends_on: api"), `- Odd\n  - id: "${id}"`)}`,
    );
    await editor.command("OrchPlan: Copy Worker Brief");
    await row(/web.*wave 2.*Do web/).waitFor();
    await row("zap").click();
    await notification("Copied the brief").waitFor();
    assert.equal(
      (await notification("Copied the brief").innerText()).replaceAll("\u200b", ""),
      `Copied the brief for "${id}".`,
    );
  });

  it("imports a tag of a file that it asks for, and says what was lost", async () => {
    editor.write({ "import/tasks.json": JSON.stringify({ master: tagged("Old work"), next: tagged("New work") }) });
    await editor.command("OrchPlan: Import Task File");
    await row("import").waitFor();
    await editor.page.locator(".quick-input-widget input[type=text]").fill(join(editor.workspace, "import/tasks.json"));
    await row("tasks.json").waitFor();
    await editor.page.keyboard.press("Enter");
    await row(/^next/).click();
    await notification(/Imported import\/tasks\.json\..*under way/).waitFor();
    await eventually(async () => assert.match(await editor.text(), /Use \$select[^]*New work/));
    await editor.page.getByRole("button", { name: "Show the Original" }).click();
    await editor.page.locator('.monaco-editor[data-uri$="/tasks.json"]').waitFor();
  });
});
