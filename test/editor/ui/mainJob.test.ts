import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

describe("the installed extension", () => {
  const editor = useWorkbench();

  it("takes typing", async () => {
    await editor.open("plan.md", "# Plan\n\nUse $select to plan:\n");
    await editor.goTo(4);
    await editor.page.keyboard.type("1. A task");
    await eventually(async () => assert.equal(await editor.text(), "# Plan\n\nUse $select to plan:\n1. A task"));
    await editor.command("OrchPlan: Restart Language Server");
    await editor.screenshot("typing");
  });
});
