import { hasCodeServer } from "../../../scripts/editor/choose.mjs";
import { addGreeter } from "../../../scripts/editor/profile.mjs";
import { program } from "../../../scripts/programs.mjs";
import { root } from "../../../scripts/project.mjs";
import { THREE } from "../../browser/preview/samples";
import { connect } from "../../support/editor/launch";
import { createSandbox } from "../../support/editor/sandbox";
import { Workbench } from "../../support/editor/workbench";
import { needing } from "../../support/requirements";

needing({ "code-server": hasCodeServer() }).describe("the address that npm start prints", () => {
  it("opens the example, underlines and fixes a fault, and brings the tabs and the preview back after a reload", async function () {
    this.timeout(600_000);
    const sandbox = createSandbox({
      files: { "tasks.md": "# First\n", "other.md": THREE.replace("[format]", "[formt]") },
    });
    addGreeter(sandbox.folder);
    const { server, page, close } = await connect(program("code-server"), sandbox);
    try {
      page.setDefaultTimeout(90_000);
      const editor = Object.assign(new Workbench(), { page, workspace: sandbox.workspace });
      await page.goto(server.address(sandbox.workspace, { extensionDevelopmentPath: root }));
      await page.locator(".tab.active", { hasText: "tasks.md" }).waitFor();
      await editor.open("other.md");
      await page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
      await editor.goTo(8, 21);
      await editor.quickFix(/format/);
      await editor.command("OrchPlan: Preview OrchPlan");
      await editor.webview().locator('.card[data-id="csv"][data-column="Wave 2"]').waitFor();
      await editor.webview().getByLabel("Agents", { exact: true }).fill("1");
      const withOneAgent = editor.webview().locator('.card[data-id="json"][data-column="Wave 3"]');
      await withOneAgent.waitFor();
      await page.locator(".view-line").first().click();
      // Unlike the browser's own button, the command first saves the layout, which is otherwise saved every few seconds.
      await Promise.all([page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
      await withOneAgent.waitFor();
      await page.locator(".tab.active", { hasText: /^other\.md/ }).waitFor();
    } finally {
      await close();
      sandbox.remove();
    }
  });
});
