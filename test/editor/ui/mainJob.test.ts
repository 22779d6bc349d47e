import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const START = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: [docs/format.md]
2. Write the exporter.
   - id: exporter
   - scope: [src/export.ts]
`;

// What is typed at the end of START, where the squiggle lands, what it says, the fix chosen and the resulting text.
const FAULTS = {
  duplicate_id: {
    typed: ["3. Write the guide.", "   - scope: [guide.md]", "   - id: format"],
    at: [10, 11],
    says: /"format" already belongs to/,
    fix: "Make the id unique",
    fixed: "3. Write the guide.\n   - scope: [guide.md]\n   - id: format-2",
  },
  unknown_deps: {
    typed: ["3. Write the guide.", "   - scope: [guide.md]", "   - depends_on: [fromat]"],
    at: [10, 20],
    says: /No task has the id "fromat"/,
    fix: '"format"',
    fixed: "3. Write the guide.\n   - scope: [guide.md]\n   - depends_on: [format]",
  },
  missing_scope: {
    typed: ["3. Write the guide.", "   - location: [guide.md]"],
    at: [8, 6],
    says: /has no scope/,
    fix: "Add scope: guide.md",
    fixed: "3. Write the guide.\n   - scope: [guide.md]\n   - location: [guide.md]",
  },
  orchestrator_without_subtasks: {
    typed: ["3. Write the guide.", "   - scope: [guide.md]", "   - agent: orchestrator"],
    at: [10, 15],
    says: /no subtasks/,
    fix: "Make it a worker",
    fixed: "3. Write the guide.\n   - scope: [guide.md]\n   - agent: worker",
  },
};

describe("the packaged extension in a clean editor", () => {
  const editor = useWorkbench();
  const squiggles = () => editor.page.locator(".squiggly-warning");

  for (const [code, { typed, at, says, fix, fixed }] of Object.entries(FAULTS)) {
    it(`underlines ${code} as it is typed, and its fix removes it`, async () => {
      await editor.open(`${code}.md`, START);
      await editor.goTo(8);
      await editor.typeLines(typed);
      await editor.goTo(...at);
      await squiggles().first().waitFor();
      // A half-typed line has the same code with other words, so the words are what is waited for.
      assert.ok((await editor.hover(says)).includes(code));

      await editor.quickFix(fix);
      await eventually(async () => assert.equal(await editor.text(), START + fixed));
      await eventually(async () => assert.equal(await squiggles().count(), 0));
    });
  }

  const expectWaves = (waves) =>
    eventually(async () => {
      const cards = editor.webview().locator(".card");
      const placed = await cards.evaluateAll((all) => all.map(({ dataset }) => [dataset.id, dataset.column]));
      assert.deepEqual(Object.fromEntries(placed), waves);
    });

  it("previews the waves from the code lens, and follows an edit", async () => {
    await editor.open("waves.md", START);
    await editor.page.locator(".codelens-decoration").getByText("2 tasks · 1 wave · Preview").click();
    await expectWaves({ format: "Wave 1", exporter: "Wave 1" });

    await editor.goTo(8);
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
    await editor.page.locator('.settings-editor [data-key="orchplan.run.check"]').waitFor();
    await editor.page.keyboard.press("Escape");
  });

  it("opens the explanation that a diagnostic's code links to, as a page that adds nothing to Problems", async () => {
    await editor.open("link.md", `${START}3. Tidy up.\n`);
    await editor.goTo(8, 6);
    await editor.hover("missing_scope");
    await editor.page.locator(".monaco-hover").getByText("missing_scope").click();
    await editor.webview().locator("h1", { hasText: "missing_scope" }).waitFor();
    await editor.screenshot("explanation");
    assert.equal(await editor.page.locator("#status\\.problems").getAttribute("aria-label"), "Warnings: 1");
  });

  it("shows the title button for a file with a list, and the status item while the cursor is in it", async () => {
    const button = editor.page.locator(".editor-actions").getByRole("button", { name: "Preview OrchPlan" });
    const status = editor.page.locator(".statusbar-item", { hasText: "2 tasks · 1 wave" });
    await editor.open("status.md", `Some prose.\n\n${START}`);
    await button.waitFor();
    await editor.goTo(5);
    await status.waitFor();
    await editor.goTo(1);
    await status.waitFor({ state: "hidden" });
    await editor.open("prose.md", "Only prose.\n");
    await button.waitFor({ state: "hidden" });
  });
});
