import assert from "node:assert/strict";
import { THREE } from "../../browser/preview/samples";
import { eventually, useWorkbench } from "../../support/editor/ui";

describe("the preview in the editor", () => {
  const editor = useWorkbench();
  const card = (id: string, state = "") => editor.webview().locator(`.card${state}[data-id="${id}"]`);
  const inWave = (id: string, wave: number) => card(id, `[data-column="Wave ${wave}"]`).waitFor();

  async function preview(name: string) {
    await editor.open(name, THREE);
    await editor.command("OrchPlan: Preview OrchPlan");
    await inWave("json", 2);
  }

  it("edits the text by a drag, which one undo takes back", async () => {
    await preview("drag.md");
    for (const undoIn of ["editor", "preview"]) {
      await card("csv").dragTo(card("json"), { steps: 4 });
      await inWave("json", 3);
      assert.match(await editor.text(), /depends_on: \[format, csv\]/);
      if (undoIn === "editor") await editor.page.locator(".view-line").first().click();
      await editor.page.keyboard.press("ControlOrMeta+z");
      await inWave("json", 2);
      await eventually(async () => assert.equal(await editor.text(), THREE));
    }
  });

  it("keeps the cursor and the selected card together", async () => {
    await preview("cursor.md");
    await editor.goTo(8, 5);
    await card("csv", ".selected").waitFor();
    await card("json").click();
    await editor.page.locator(".line-numbers.active-line-number", { hasText: /^10$/ }).waitFor();
    await card("json", ".selected").waitFor();
  });

  it("moves on to the next file with a list, and stays for one without", async () => {
    await preview("first.md");
    await editor.open("notes.md", "# Notes\n");
    await editor.open("second.md", "Use $select:\n- Tidy up\n  - id: tidy\n");
    await inWave("tidy", 1);
    await editor.open("notes.md");
    await editor.page.locator(".tab", { hasText: "Plan: second.md" }).waitFor();
  });

  it("comes back after the window is reloaded", async () => {
    await preview("reload.md");
    await editor.webview().getByLabel("Agents", { exact: true }).fill("1");
    await inWave("json", 3);
    await editor.page.locator(".view-line").first().click();
    await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
    await inWave("json", 3);
  });
});
