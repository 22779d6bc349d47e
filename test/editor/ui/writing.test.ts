import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const LIST = "Use $select to plan:\n1. Write the exporter.\n   - id: exporter\n";

describe("writing a list", () => {
  const editor = useWorkbench();
  const rows = () => editor.page.locator(".suggest-widget.visible .monaco-list-row");
  const suggestion = (label) => rows().filter({ hasText: label }).first();
  const labels = () => rows().locator(".label-name").allTextContents();
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text);
  const expectText = (text) => eventually(async () => assert.equal(await editor.text(), text));

  async function beginLine(path, typed) {
    await editor.open(path, LIST);
    await lens("Preview").waitFor();
    await editor.goTo(4);
    await editor.typeLines([typed]);
  }

  it("types over the bracket that came with a key", async () => {
    await beginLine("bracket.md", "   - sco");
    await suggestion("scope").waitFor();
    await editor.page.keyboard.press("Tab");
    await expectText(`${LIST}   - scope: []`);
    await editor.page.keyboard.type("src/new.ts]", { delay: 30 });
    await expectText(`${LIST}   - scope: [src/new.ts]`);
  });

  it("leaves Enter to start a new line after a path that a file's name goes on from", async () => {
    editor.write({ "test/api.test.ts": "" });
    await beginLine("path.md", "   - scope: test/");
    await suggestion("api.test.ts").waitFor();
    await editor.page.keyboard.type("api");
    await suggestion("api.test.ts").waitFor({ state: "hidden" });
    await editor.page.keyboard.press("Enter");
    await expectText(`${LIST}   - scope: test/api\n   `);
  });

  it("offers only roles as a role", async () => {
    await beginLine("role.md", "   - rol");
    await suggestion("role").waitFor();
    await editor.page.keyboard.press("Tab");
    await suggestion("checkpoint").waitFor();
    assert.deepEqual(await labels(), ["contract", "implementation", "integration", "checkpoint"]);
    await editor.page.keyboard.type("co", { delay: 200 });
    await eventually(async () => assert.deepEqual(await labels(), ["contract", "checkpoint"]));
  });

  it("offers only agents after a typed key", async () => {
    await beginLine("agent.md", "   - agent: ");
    await suggestion("worker").waitFor();
    await editor.page.keyboard.type("o");
    await eventually(async () => assert.deepEqual(await labels(), ["orchestrator"]));
  });

  it("counts only the tasks that can be scheduled", async () => {
    await beginLine("stranded.md", "2. Write the guide.");
    await editor.page.keyboard.press("ControlOrMeta+Enter");
    await editor.typeLines(["   - depends_on: nowhere"]);
    await lens("1 of 2 tasks").waitFor();
  });

  it("fixes, explains and renames an id in a plan with task headings", async () => {
    const plan = (first, reference) =>
      `### Task ${first}: Model\nFiles: src/a.py\n### Task 2: View\nFiles: src/b.py\nDepends on: Task ${reference}\n`;
    await editor.open("docs/plans/export.md", plan("C1", "C11"));
    await editor.page.locator(".squiggly-warning").first().waitFor();
    await editor.goTo(5, 19);
    await editor.quickFix(/"c1"/i);
    await expectText(plan("C1", "C1"));
    await editor.goTo(5, 19);
    await editor.hover(/Model.*Unlocks/s);
    await editor.screenshot("task-headings");
    await editor.page.keyboard.press("F2");
    await editor.page.locator(".rename-box input:visible").fill("1");
    await editor.page.keyboard.press("Enter");
    await expectText(plan("1", "1"));
  });

  it("turns a checklist with phases into one plan, and says what changed", async () => {
    await editor.open("todo.md", "## Phase 1\n- [ ] A\n\n## Phase 2\n- [ ] B\n\n## Phase 3\n- [ ] C\n");
    await editor.goTo(2, 7);
    await editor.quickFix("Turn into a $select list");
    // The notification goes away by itself, so it is looked for first.
    await editor.page.locator(".notification-list-item", { hasText: "3 phases became orchestrators" }).waitFor();
    await editor.screenshot("checklist-converted");
    await lens("3 waves").waitFor();
  });

  it("imports the checklist that is open", async () => {
    await editor.open("chores.md", "- [-] Add src/a.ts\n");
    await editor.command("OrchPlan: Import Task File");
    await editor.page.locator(".notification-list-item", { hasText: /Imported chores\.md.*open boxes/ }).waitFor();
    await expectText("Use $select to plan:\n\n- [ ] Add src/a.ts\n");
  });
});
