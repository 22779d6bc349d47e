import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasCodeServer } from "../../../scripts/editor/choose.mjs";
import { root } from "../../../scripts/project.mjs";
import { useWorkbench } from "../../support/editor/ui";
import { filesOf, gsdPlan } from "../../support/planFixtures";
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

  it("fixes a fault, previews the plan, knows the workspace's files and lists a plan over many of them", async () => {
    await editor.open("tasks.md", LIST);
    await editor.page.locator(".squiggly-warning").waitFor();
    await editor.goTo(6, 20);
    await editor.quickFix('"review"');
    await editor.command("OrchPlan: Preview OrchPlan");
    await editor.webview().locator('.card[data-id="t-2"][data-column="Wave 2"]').waitFor();
    await editor.reset();

    editor.write({ "src/components/button.ts": "" });
    await editor.open("typo.md", "Use $select:\n1. Style\n   - scope: [`src/comopnents/**`]\n");
    await editor.goTo(3, 22);
    assert.match(await editor.hover("scope_typo"), /src\/components/);

    const [first, second] = [gsdPlan("01-01"), gsdPlan("01-02", { files: ["src/01-01.ts"] })];
    editor.write(filesOf(first));
    await editor.open(second.path, second.text);
    await editor.goTo(4, 20);
    assert.match(await editor.hover("parallel_conflict"), /01-01/);
    await editor.view("Plans").locator(".pane-header").click();
    await editor.view("Plans").locator(".monaco-list-row", { hasText: "01-login0/2 · 1 warning · GSD" }).waitFor();
  });
});
