import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const TASKS = `# Tasks: Orders

## Phase 1: Foundation

- [ ] T001 [P] Add the order model in src/models.py
- [ ] T002 [P] Add the mailer in src/mail.py
- [ ] T003 [P] Add the refund model in src/models.py
`;

describe("a spec-kit file in the editor", () => {
  const editor = useWorkbench();

  it("has a lens and a preview, and its parallel conflict is fixed in place", async () => {
    const squiggles = editor.page.locator(".squiggly-warning");
    await editor.open("specs/001-orders/tasks.md", TASKS);
    await editor.goTo(7, 45);
    await squiggles.first().waitFor();
    assert.match(await editor.hover("parallel_conflict"), /T003 and T001 are both marked \[P\]/);
    await editor.screenshot("spec-kit");

    await editor.quickFix("Drop the [P] of T003");
    await eventually(async () => assert.equal(await editor.text(), TASKS.replace("T003 [P]", "T003")));
    await eventually(async () => assert.equal(await squiggles.count(), 0));

    await editor.page.locator(".codelens-decoration").getByText("3 tasks · 2 waves · Preview").click();
    await eventually(async () => assert.equal(await editor.webview().locator(".card").count(), 3));
    await editor.screenshot("spec-kit-preview");
  });
});
