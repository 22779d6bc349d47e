import assert from "node:assert/strict";
import { list, scoped } from "../../support/engine";
import { THREE } from "./samples";
import { expect, usePreview } from "./suite";

const JSON_AFTER_CSV = THREE.replace(/(id: json\n.*)\[format\]/, "$1[format, csv]");

describe("editing from the preview", () => {
  const open = usePreview();
  const drag = (preview, from: string, to: string) => preview.card(from).dragTo(preview.card(to), { steps: 4 });
  const notice = (preview) => preview.page.locator(".notice p").textContent();

  it("adds a dependency by a drag, and takes it back with Undo", async () => {
    const preview = await open(THREE);
    await drag(preview, "csv", "json");
    await expect(() => preview.waves(), "format | csv | json");
    assert.deepEqual(preview.history, [THREE, JSON_AFTER_CSV]);
    await preview.button("Undo").click();
    await expect(() => preview.waves(), "format | csv json");
  });

  it("undoes its own edits by keyboard, and nobody else's", async () => {
    const preview = await open("");
    await preview.type(THREE);
    await drag(preview, "csv", "json");
    await expect(() => preview.text, JSON_AFTER_CSV);
    await preview.page.keyboard.press("ControlOrMeta+z");
    await expect(() => preview.text, THREE);
    await preview.page.keyboard.press("ControlOrMeta+z");
    await expect(() => notice(preview), /no edit to undo/);
    assert.equal(preview.text, THREE);
  });

  it("redoes by keyboard what it has undone", async () => {
    const preview = await open(THREE);
    await drag(preview, "csv", "json");
    for (const [keys, text] of [
      ["ControlOrMeta+z", THREE],
      ["ControlOrMeta+Shift+z", JSON_AFTER_CSV],
    ]) {
      await expect(() => preview.text !== text, true);
      await preview.page.keyboard.press(keys);
      await expect(() => preview.text, text);
    }
  });

  it("refuses to undo an edit that has been typed over", async () => {
    const preview = await open(THREE);
    await drag(preview, "csv", "json");
    await expect(() => preview.text, JSON_AFTER_CSV);
    await preview.type(`x${JSON_AFTER_CSV}`);
    await preview.button("Undo").click();
    await expect(() => notice(preview), /changed since that edit, so undo it in the editor/);
    assert.equal(preview.text, `x${JSON_AFTER_CSV}`);
  });

  it("makes one edit for a double click on advice, and says what it changed", async () => {
    const chain = list(scoped("a"), scoped("b", "depends_on: [a]"), scoped("c", "depends_on: [b]"));
    const preview = await open(chain);
    const { page } = preview;
    await page.locator(".advice li button:has(.icon-fix)").first().click();
    // The second click comes when the next piece of advice has taken the place of the first.
    await expect(() => page.locator(".advice .gain").first().textContent(), "2 → 1 wave");
    await page.locator(".advice li button:has(.icon-fix)").first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.match(await notice(preview), /^Remove the dependency\. Line \d+.*depends_on: \[[ab]\]/);
    await preview.button("Undo").click();
    await expect(() => preview.text, chain);
    assert.equal(preview.history.length, 3);
  });

  it("says when the order of the file still holds a task back, and lists that among what it waits for", async () => {
    const text = "## Phase 1: Core\n- [ ] T001 Add `a/model.py`\n- [ ] T002 Add `a/api.py` (depends on T001)\n";
    const preview = await open(text, { name: "specs/001-orders/tasks.md" });
    await preview.card("t002").click();
    await preview.button("Remove: t002 waits for t001").click();
    await expect(() => notice(preview), /"t002" still waits for "t001"\. The order of the file makes it wait/);
    await expect(() => preview.page.locator(".facts .chip").allTextContents(), ["t001implied"]);
  });

  it("keeps a picked arrow when Delete is pressed on a card", async () => {
    const preview = await open(JSON_AFTER_CSV);
    const { x, y, width, height } = await preview.page.locator('.edge[data-from="csv"] .line').boundingBox();
    await preview.page.mouse.click(x + width / 2, y + height / 2);
    await preview.page.locator(".remove-edge").waitFor();
    await preview.page.keyboard.press("ArrowRight");
    await preview.page.keyboard.press("Delete");
    await preview.page.keyboard.press("ArrowRight");
    await expect(() => THREE.slice(preview.cursor.offset), /^Write the CSV/);
    assert.equal(await preview.page.locator(".remove-edge").count(), 0);
    assert.equal(preview.history.length, 1);
  });

  it("refuses a cycle, with its path", async () => {
    const preview = await open(JSON_AFTER_CSV.replace("[format, csv]", "[csv]"));
    await drag(preview, "json", "format");
    await expect(() => notice(preview), /cycle.*format → json → csv → format/);
    assert.equal(preview.history.length, 1);
  });

  it("drops a drag on Escape", async () => {
    const preview = await open(THREE);
    await preview.card("csv").hover();
    await preview.page.mouse.down();
    await preview.card("json").hover();
    await expect(() => preview.page.locator(".connector-hint").textContent(), "json waits for csv");
    await preview.page.keyboard.press("Escape");
    await preview.page.mouse.up();
    await preview.card("format").click();
    await expect(() => THREE.slice(preview.cursor.offset), /^Define/);
    assert.equal(preview.history.length, 1);
  });

  it("refuses an edit made against stale text", async () => {
    const preview = await open(THREE);
    preview.history.push(`# Typed a moment ago\n\n${THREE}`);
    await drag(preview, "csv", "json");
    await expect(() => notice(preview), /has changed/);
    assert.equal(preview.history.length, 2);
  });

  for (const how of ["its button", "Delete"]) {
    it(`removes a picked edge with ${how}`, async () => {
      const preview = await open(JSON_AFTER_CSV);
      const { x, y, width, height } = await preview.page.locator('.edge[data-from="csv"] .line').boundingBox();
      await preview.page.mouse.click(x + width / 2, y + height / 2);
      await preview.page.locator(".remove-edge").waitFor();
      if (how === "Delete") await preview.page.keyboard.press("Delete");
      else await preview.button("Remove: json waits for csv").click();
      await expect(() => preview.text, THREE);
    });
  }

  it("adds and removes a dependency without a pointer", async () => {
    const preview = await open(THREE);
    await preview.card("json").press("Enter");
    await preview.button("Add dependency").press("Enter");
    await preview.page.locator("select:focus").selectOption("csv");
    await preview.button("Add").press("Enter");
    await expect(() => preview.text, JSON_AFTER_CSV);
    await preview.button("Remove: json waits for csv").press("Enter");
    await expect(() => preview.text, THREE);
    await preview.page.locator(".details:focus").waitFor();
  });

  it("applies a card's quick fix", async () => {
    const preview = await open(THREE.replace("[format]", "[fromat]"));
    await preview.card("csv").click();
    await preview.page.locator(".problem button", { hasText: "format" }).first().click();
    await expect(() => preview.text, THREE);
    await expect(() => preview.waves(), "format | csv json");
  });
});
