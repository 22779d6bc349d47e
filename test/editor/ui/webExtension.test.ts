import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasCodeServer } from "../../../scripts/editor/choose.mjs";
import { root } from "../../../scripts/project.mjs";
import { useWorkbench } from "../../support/editor/ui";
import { needing } from "../../support/requirements";

const LIST =
  "Use $select:\n1. Review\n   - id: review\n   - scope: [a]\n2. Docs\n   - depends_on: [reviw]\n   - scope: [b]\n";

// Only code-server is VS Code in a browser.
needing({ "code-server": hasCodeServer() }).describe("the web extension, loaded as vscode.dev loads it", () => {
  const editor = useWorkbench({ bare: true });

  // An extension installed from an address, and not on the server, runs its browser entry in a web worker.
  before(async () => {
    const address = new URL("/web-extension", editor.page.url()).href;
    await editor.page.context().route(`${address}/**`, (route) => {
      const path = join(root, route.request().url().slice(address.length));
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    await editor.command("Developer: Install Extension from Location");
    await editor.page.getByPlaceholder("Location of the web extension").fill(address);
    await editor.page.keyboard.press("Enter");
  });

  it("underlines a fault, fixes it and previews the plan", async () => {
    await editor.open("tasks.md", LIST);
    await editor.page.locator(".squiggly-warning").waitFor();
    await editor.goTo(6, 20);
    await editor.quickFix('"review"');
    await editor.command("OrchPlan: Preview OrchPlan");
    await editor.webview().locator('.card[data-id="t-2"][data-column="Wave 2"]').waitFor();
  });

  it("knows the workspace's files", async () => {
    editor.write({ "src/components/button.ts": "" });
    await editor.open("typo.md", "Use $select:\n1. Style\n   - scope: [`src/comopnents/**`]\n");
    await editor.goTo(3, 22);
    assert.match(await editor.hover("scope_typo"), /src\/components/);
  });
});
