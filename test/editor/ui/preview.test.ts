import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { THREE } from "../../browser/preview/samples";
import { eventually, useWorkbench } from "../../support/editor/ui";

describe("the preview in the editor", () => {
  const editor = useWorkbench();
  const card = (id: string, state = "") => editor.webview().locator(`.card${state}[data-id="${id}"]`);
  const inWave = (id: string, wave: number) => card(id, `[data-column="Wave ${wave}"]`).waitFor();

  it("follows the cursor, edits the text by a drag that one undo takes back, and saves an export", async () => {
    await editor.open("drag.md", THREE);
    await editor.command("OrchPlan: Preview OrchPlan");
    await card("json").waitFor();
    await editor.goTo(8, 5);
    await card("csv", ".selected").waitFor();
    await card("json").click();
    await editor.page.locator(".line-numbers.active-line-number", { hasText: /^10$/ }).waitFor();
    await card("json", ".selected").waitFor();

    for (const undoIn of ["editor", "preview"]) {
      await card("csv").dragTo(card("json"), { steps: 4 });
      await inWave("json", 3);
      assert.match(await editor.text(), /depends_on: \[format, csv\]/);
      if (undoIn === "editor") await editor.page.locator(".view-line").first().click();
      await editor.page.keyboard.press("ControlOrMeta+z");
      await inWave("json", 2);
      await eventually(async () => assert.equal(await editor.text(), THREE));
    }
    await editor.page.keyboard.press("ControlOrMeta+Shift+z");
    await inWave("json", 3);
    await editor.screenshot("preview");

    await editor.webview().getByRole("button", { name: "Export", exact: true }).click();
    await editor.webview().getByRole("button", { name: "Save as SVG…" }).click();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await eventually(() => assert.match(readFileSync(join(editor.workspace, "drag.svg"), "utf8"), /^<svg .*CSV/s));
  });
});
