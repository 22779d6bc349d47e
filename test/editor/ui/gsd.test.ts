import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const pathOf = (id) => `.planning/phases/01-orders/${id}-PLAN.md`;
const plan = (wave, after, file) =>
  `---\nwave: ${wave}\ndepends_on: [${after}]\nfiles_modified: [${file}]\n---\n<objective>\nAdd ${file}.\n</objective>\n`;

describe("a GSD phase in the editor", () => {
  const editor = useWorkbench();

  it("shows a file that two plans share, and one fix edits every plan that must move", async () => {
    const squiggles = editor.page.locator(".squiggly-warning");
    const expectText = (text) => eventually(async () => assert.equal(await editor.text(), text));
    editor.write({
      [pathOf("01-01")]: plan(1, "", "src/models.py"),
      [pathOf("01-03")]: plan(2, "01-02", "src/page.py"),
    });
    await editor.open(pathOf("01-02"), plan(1, "", "src/models.py"));
    await editor.goTo(4, 22);
    await squiggles.first().waitFor();
    assert.match(await editor.hover("parallel_conflict"), /01-02 and 01-01 are both in wave 1/);
    await editor.screenshot("gsd");

    await editor.quickFix("Make 01-02 depend on 01-01");
    await expectText(plan(2, '"01-01"', "src/models.py"));
    await eventually(async () => assert.equal(await squiggles.count(), 0));
    await editor.open(pathOf("01-03"));
    await expectText(plan(3, "01-02", "src/page.py"));
  });
});
