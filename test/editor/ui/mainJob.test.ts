import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { taskMasterFile, taskMasterTag } from "../../support/planFixtures";

const START = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: [docs/format.md]
2. Write the exporter.
   - id: exporter
   - scope: [src/export.ts]
`;

describe("the packaged extension in a clean editor", () => {
  const editor = useWorkbench();

  const expectWaves = (waves) =>
    eventually(async () => {
      const cards = editor.webview().locator(".card");
      const placed = await cards.evaluateAll((all) => all.map(({ dataset }) => [dataset.id, dataset.column]));
      assert.deepEqual(Object.fromEntries(placed), waves);
    });

  it("underlines a fault as it is typed, explains it and fixes it", async () => {
    const squiggles = editor.page.locator(".squiggly-warning");
    const guide = ["3. Write the guide.", "   - scope: [guide.md]"];
    await editor.open("fault.md", START);
    await editor.goTo(8);
    await editor.typeLines([...guide, "   - depends_on: [fromat]"]);
    await editor.goTo(10, 20);
    await squiggles.first().waitFor();
    // A half-typed line has the same code with other words, so the words are what is waited for.
    await editor.hover(/No task has the id "fromat"/);

    await editor.page.locator(".monaco-hover").getByText("unknown_deps").click();
    await editor.webview().locator("h1", { hasText: "unknown_deps" }).waitFor();
    await editor.screenshot("explanation");
    // The page's own examples add nothing to Problems.
    assert.equal(await editor.page.locator("#status\\.problems").getAttribute("aria-label"), "Warnings: 1");

    await editor.page.locator(".tab", { hasText: "fault.md" }).click();
    await editor.quickFix('"format"');
    const fixed = START + [...guide, "   - depends_on: [format]"].join("\n");
    await eventually(async () => assert.equal(await editor.text(), fixed));
    await eventually(async () => assert.equal(await squiggles.count(), 0));
  });

  it("offers the preview where there is a list, and the preview follows an edit", async () => {
    const button = editor.page.locator(".editor-actions").getByRole("button", { name: "Preview OrchPlan" });
    const status = editor.page.locator(".statusbar-item", { hasText: "2 tasks · 1 wave" });
    await editor.open(".taskmaster/tasks/tasks.json", taskMasterFile(taskMasterTag(["pending"])));
    await button.waitFor();
    await editor.open("prose.md", "Only prose.\n");
    await button.waitFor({ state: "hidden" });
    await editor.open("waves.md", `Some prose.\n\n${START}`);
    await button.waitFor();
    await editor.goTo(5);
    await status.waitFor();
    await editor.page.keyboard.press("PageUp");
    await status.waitFor({ state: "hidden" });

    await editor.page.locator(".codelens-decoration").getByText("2 tasks · 1 wave · Preview").click();
    await expectWaves({ format: "Wave 1", exporter: "Wave 1" });
    await editor.goTo(10);
    await editor.typeLines(["   - depends_on: [format]"]);
    await expectWaves({ format: "Wave 1", exporter: "Wave 2" });
  });

  it("leads through its walkthrough to the preview and to the settings of a run", async () => {
    await editor.command("Welcome: Open Walkthrough");
    await editor.page.locator(".quick-input-list").getByText("Get Started with OrchPlan").click();
    await editor.page.getByText("See what runs in parallel").click();
    await editor.page.getByText("Preview the Example").click();
    await expectWaves({ format: "Wave 1", api: "Wave 2", button: "Not scheduled", e2e: "Not scheduled" });

    await editor.command("Welcome: Open Walkthrough");
    await editor.page.locator(".quick-input-list").getByText("Get Started with OrchPlan").click();
    await editor.page.locator(".step-title", { hasText: "Run your own plan" }).click();
    await editor.page.getByText("Open the Run Settings").waitFor();
    await editor.screenshot("walkthrough");
    await editor.page.getByText("Open the Run Settings").click();
    await editor.page.locator('.settings-editor [data-key="orchplan.run.agent"]').waitFor();
    await editor.page.keyboard.press("Escape");
  });
});
