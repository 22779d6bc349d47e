import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { filesOf, gsdPlan } from "../../support/planFixtures";

const first = gsdPlan("01-01");
const second = gsdPlan("01-02");
const third = gsdPlan("01-03", { wave: 2, dependsOn: ["01-01"] });

describe("a plan over many files in the editor", () => {
  const editor = useWorkbench();
  const editorOf = (id) => editor.page.locator(`.monaco-editor[data-uri$="/${id}-PLAN.md"]`);
  before(() => editor.write(filesOf(first, second, third)));

  it("shows in a closed file what an unsaved edit of another does to it", async () => {
    await editor.open(first.path);
    await editor.page.locator(".codelens-decoration").getByText("3 tasks · 2 waves · Preview").waitFor();
    await editor.goTo(4, 26);
    await editor.page.keyboard.press("Delete");
    await editor.page.keyboard.type("2");
    await editor.command("Problems: Focus on Problems View");
    const problems = editor.page.locator(".markers-panel .monaco-list-row");
    await problems.filter({ hasText: "parallel_conflict" }).waitFor();
    assert.match(await problems.first().textContent(), /01-02-PLAN\.md/);
    await editor.screenshot("many-files-problems");
    await editor.command("File: Revert File");
    await eventually(async () => assert.equal(await problems.count(), 0));
    await editor.command("View: Toggle Panel Visibility");
  });

  it("goes to the definition of a dependency, and from a card to its own file", async () => {
    await editor.open(third.path);
    await editor.page.locator(".codelens-decoration").getByText("Preview").waitFor();
    await editor.goTo(3, 16);
    await editor.page.keyboard.press("F12");
    await editorOf("01-01").waitFor();
    await editor.command("OrchPlan: Preview OrchPlan");
    await editor.webview().locator('.card[data-id="01-02"]').click();
    await editorOf("01-02").waitFor();
    await editor.screenshot("many-files-preview");
  });
});
