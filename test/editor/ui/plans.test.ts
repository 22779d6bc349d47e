import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { specKitTasks, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../../support/planFixtures";

const RELEASE =
  "Use $select:\n1. Review\n   - id: review\n   - scope: [a]\n2. Docs\n   - depends_on: [reviw]\n   - scope: [b]\n";

describe("the Plans view", () => {
  const files = {
    "docs/release.md": RELEASE,
    "specs/001-login/tasks.md": specKitTasks("x", "x"),
    "specs/002-orders/tasks.md": specKitTasks("x", " ", " "),
    [TASK_MASTER_PATH]: taskMasterFile(taskMasterTag(["done"], ["pending", 1])),
  };
  const editor = useWorkbench({ files, viewport: { width: 1366, height: 768 } });
  const rows = () => editor.view("Plans").locator(".monaco-list-row");
  const row = (text) => rows().filter({ hasText: text }).first();

  it("appears with no file open, and folds finished plans away", async () => {
    await editor.view("Plans").locator(".pane-header").click();
    await eventually(async () =>
      assert.deepEqual(await rows().allTextContents(), [
        "tasks.json1/2 · Task Master",
        "release.md0/2 · 1 warning · $select",
        "002-orders1/3 · spec-kit",
        "Finished and archived1",
      ]),
    );
  });

  it("previews a plan with one click, and opens its next task with another", async () => {
    await row("002-orders").click();
    await editor.webview().locator('.card[data-id="t002"]').waitFor();
    await row("002-orders").getByRole("button", { name: "Open Plan File" }).click();
    await editor.page.locator(".statusbar", { hasText: "Ln 6," }).waitFor();
  });

  it("leads to a finding, which goes when it is fixed", async () => {
    await row("release.md").locator(".monaco-tl-twistie").click();
    await row('"reviw"').click();
    await editor.page.locator(".statusbar", { hasText: "Ln 6, Col 19" }).waitFor();
    await editor.screenshot("plans");
    await editor.command("View: Focus Active Editor Group");
    await editor.quickFix('"review"');
    await eventually(async () => assert.equal(await row("release.md").textContent(), "release.md0/2 · $select"));
  });

  it("follows the disk, and goes with the last plan", async () => {
    editor.write({ "specs/002-orders/tasks.md": specKitTasks("x", "x", "x") });
    await row("Finished and archived2").waitFor();
    for (const folder of ["docs", "specs", ".taskmaster"]) rmSync(join(editor.workspace, folder), { recursive: true });
    await editor.view("Plans").waitFor({ state: "detached" });
  });
});
