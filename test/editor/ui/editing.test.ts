// When the menu of suggestions opens and what keys do to it, which no API shows.
import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const LIST = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: [docs/format.md]
2. Write the exporter.
   - id: exporter
`;

describe("writing a list", () => {
  const editor = useWorkbench();
  // The editor adds markdown's own snippets when it asks again, which depends on the pace of typing.
  const rows = () => editor.page.locator(".suggest-widget.visible .monaco-list-row:not(:has(.codicon-symbol-snippet))");
  const suggestion = (label) => rows().filter({ hasText: label }).first();
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text);
  const press = (key) => editor.page.keyboard.press(key);
  const type = (text, delay = 0) => editor.page.keyboard.type(text, { delay });
  const expectText = (text) => eventually(async () => assert.equal(await editor.text(), text));
  const expectLabels = (...labels) =>
    eventually(async () => assert.deepEqual(await rows().locator(".label-name").allTextContents(), labels));

  /** Types `text` in place of all that follows LIST. */
  async function beginAgain(text) {
    await press("Escape");
    await editor.goTo(7);
    await press(process.platform === "darwin" ? "Meta+Shift+ArrowDown" : "Control+Shift+End");
    await press("Delete");
    await expectText(LIST);
    await type(text);
  }

  async function accept(label) {
    await suggestion(label).waitFor();
    await press("Tab");
  }

  /** Once `rest` completes the value, the menu must go, so that Enter starts a new line. */
  async function finishAndEnter(label, rest) {
    await suggestion(label).waitFor();
    await type(rest);
    await suggestion(label).waitFor({ state: "hidden" });
    await press("Enter");
  }

  it("offers keys and then their values without being asked, and leaves Enter alone after a whole value", async () => {
    editor.write({ "test/api.test.ts": "" });
    await editor.open("keys.md", LIST);
    await lens("Preview").waitFor();

    await beginAgain("   - dep");
    await accept("depends_on");
    await accept("format");
    await expectText(`${LIST}   - depends_on: [format]`);

    await beginAgain("   - sco");
    await accept("scope");
    await expectText(`${LIST}   - scope: []`);
    await type("src/new.ts]", 30);
    await expectText(`${LIST}   - scope: [src/new.ts]`);

    await beginAgain("   - rol");
    await accept("role");
    await expectLabels("contract", "implementation", "integration", "checkpoint");
    await type("co", 200);
    await expectLabels("contract", "checkpoint");

    await beginAgain("   - agent: ");
    await suggestion("worker").waitFor();
    await type("o");
    await expectLabels("orchestrator");
    await press("Backspace");
    await press("Escape");
    // No trigger character comes before this word.
    await type("work");
    await finishAndEnter("worker", "er");
    await expectText(`${LIST}   - agent: worker\n   `);

    await beginAgain("   - scope: test/");
    await finishAndEnter("api.test.ts", "api");
    await expectText(`${LIST}   - scope: test/api\n   `);
  });

  it("offers nothing in prose or a title, but does in the empty scope that a fix adds", async () => {
    const { page } = editor;
    const [prose, title] = ["The format, role: exporter", "3. Test the format scope"];
    editor.write({ "billing/index.ts": "" });
    await editor.open("quiet.md", `\n\n${LIST}`);
    await lens("Preview").waitFor();
    const widget = await page.evaluateHandle(() => {
      const widget = { opened: false };
      const observer = new MutationObserver(
        () => (widget.opened ||= !!document.querySelector(".suggest-widget.visible")),
      );
      observer.observe(document.body, { subtree: true, attributeFilter: ["class"] });
      return widget;
    });
    await type(prose, 30);
    await editor.goTo(9);
    await type(title, 30);
    await lens("3 tasks").waitFor();
    assert.deepEqual(await widget.jsonValue(), { opened: false });

    const text = `${prose}\n\n${LIST}${title}`;
    await editor.goTo(9, 6);
    await editor.quickFix(/Add scope$/);
    await suggestion("billing").waitFor();
    await page.locator(".statusbar", { hasText: "Ln 10, Col 14" }).waitFor();
    await expectText(`${text}\n   - scope: []`);
    await press("ControlOrMeta+z");
    await expectText(text);
  });
});
