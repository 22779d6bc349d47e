import assert from "node:assert/strict";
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
