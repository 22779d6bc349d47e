import assert from "node:assert/strict";
import { eventually, useWorkbench } from "../../support/editor/ui";

const LIST = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: [docs/format.md]
2. Write the exporter.
   - id: exporter
   - scope: [src/export.ts]
`;

describe("editing a list", () => {
  const editor = useWorkbench();
  const suggestion = (label) => editor.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: label });
  const expectText = (text) => eventually(async () => assert.equal(await editor.text(), text));

  async function open(path, text) {
    await editor.open(path, text);
    await editor.page.locator(".codelens-decoration").getByText("Preview").waitFor();
  }

  it("offers a key and then its ids without being asked", async () => {
    await open("keys.md", LIST);
    await editor.goTo(8);
    await editor.typeLines(["   - dep"]);
    await suggestion("depends_on").waitFor();
    await editor.page.keyboard.press("Tab");
    await suggestion("format").waitFor();
    await editor.page.keyboard.press("Tab");
    await expectText(`${LIST}   - depends_on: [format]`);
  });

  it("offers completion when a word is begun after no trigger character", async () => {
    await open("word.md", `${LIST}   - role: `);
    await editor.goTo(8, 12);
    await editor.page.keyboard.type("ch");
    await suggestion("checkpoint").waitFor();
  });

  it("leaves Enter to start a new line once a value is typed in full", async () => {
    const { keyboard } = editor.page;
    await open("enter.md", `${LIST}   - agent: `);
    await editor.goTo(8, 13);
    await keyboard.type("work");
    await suggestion("worker").waitFor();
    await keyboard.type("er");
    await suggestion("worker").waitFor({ state: "hidden" });
    await keyboard.press("Enter");
    await expectText(`${LIST}   - agent: worker\n   `);
  });

  it("offers nothing in prose or in a task's title", async () => {
    const { page } = editor;
    await open("quiet.md", `\n\n${LIST}`);
    const widget = await page.evaluateHandle(() => {
      const widget = { opened: false };
      const observer = new MutationObserver(
        () => (widget.opened ||= !!document.querySelector(".suggest-widget.visible")),
      );
      observer.observe(document.body, { subtree: true, attributeFilter: ["class"] });
      return widget;
    });
    await page.keyboard.type("The format, role: exporter", { delay: 30 });
    await editor.goTo(10);
    await page.keyboard.type("3. Test the format scope", { delay: 30 });
    await page.locator(".codelens-decoration").getByText("3 tasks").waitFor();
    assert.deepEqual(await widget.jsonValue(), { opened: false });
  });

  it("leaves the cursor in an empty scope with completion open, and takes that back in one undo", async () => {
    const text = `${LIST}3. Tidy up.\n`;
    editor.write({ "billing/index.ts": "" });
    await open("cursor.md", text);
    await editor.goTo(8, 6);
    await editor.quickFix(/Add scope$/);
    await suggestion("billing").waitFor();
    await editor.page.locator(".statusbar", { hasText: "Ln 9, Col 14" }).waitFor();
    await expectText(`${text}   - scope: []\n`);

    await editor.page.keyboard.press("ControlOrMeta+z");
    await expectText(text);
  });

  it("renames an id from a reference that markdown would take for a link", async () => {
    const text = `${LIST}   - depends_on: [format]\n`;
    await open("rename.md", text);
    await editor.goTo(8, 21);
    await editor.page.keyboard.press("F2");
    await editor.page.locator(".rename-box input:visible").fill("schema");
    await editor.page.keyboard.press("Enter");
    await expectText(text.replace("id: format", "id: schema").replace("[format]", "[schema]"));
  });
});
