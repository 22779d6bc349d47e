import assert from "node:assert/strict";
import { list, scoped, team } from "../../support/engine";
import { FIFTEEN, generated, THREE } from "./samples";
import { expect, usePreview } from "./suite";

describe("the preview's graph", () => {
  const open = usePreview();

  it("draws waves as columns, and cards with title, id, role and scope", async () => {
    const preview = await open(THREE);
    assert.equal(await preview.waves(), "format | csv json");
    assert.equal(
      (await preview.card("format").textContent()).replace(/ +/g, " "),
      "format contract Define the export format. docs/export.md , Wave 1, critical path",
    );
    assert.equal(await preview.page.locator(".edge.style-solid").count(), 2);
    assert.deepEqual(await preview.page.locator(".figures li").allTextContents(), [
      "3 tasks",
      "2 waves, fewest possible",
      "widest 2",
    ]);
  });

  it("draws locks in their own style, inner waves, and unscheduled tasks with the reason", async () => {
    const { page } = await open(FIFTEEN);
    const dashes = (style) =>
      page
        .locator(`.style-${style} > .line`)
        .first()
        .evaluate((line) => getComputedStyle(line).strokeDasharray);
    assert.notEqual(await dashes("dashed"), await dashes("solid"));
    assert.match(await page.locator('[data-id="payment"] .face').ariaSnapshot(), /Wave 2 of pages/);
    assert.match(await page.locator('[data-column="Not scheduled"][data-id="load"]').textContent(), /refnds/);
  });

  it("follows typing without replacing cards or moving the view", async () => {
    const preview = await open(THREE);
    await preview.button("Zoom in").click();
    await preview.page.mouse.move(300, 600);
    await preview.page.mouse.down();
    await preview.page.mouse.move(360, 640);
    await preview.page.mouse.up();
    const [view, card] = [await preview.view(), await preview.card("json").elementHandle()];
    await preview.type(THREE.replace("src/export/json.ts", "src/export"));
    await expect(() => preview.waves(), "format | csv | json");
    assert.equal(await preview.view(), view);
    assert.ok(await card.evaluate((element) => element.isConnected));
  });

  it("pans with the wheel, zooms with Ctrl and the wheel, and fits a large graph into view", async () => {
    const preview = await open(generated(150));
    const { page } = preview;
    const scale = async () => Number(/scale\((.*)\)/.exec(await preview.view())[1]);
    const before = await scale();
    await page.mouse.move(400, 400);
    await page.mouse.wheel(30, 100);
    await expect(() => preview.view(), `translate(-14px, -84px) scale(${before})`);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -100);
    await page.keyboard.up("Control");
    await expect(async () => (await scale()) > before, true);
    await preview.button("Fit to view").click();
    const frame = await page.locator(".frame").boundingBox();
    for (const { right, bottom, left, top } of await page
      .locator(".card")
      .evaluateAll((all) => all.map((card) => card.getBoundingClientRect().toJSON()))) {
      assert.ok(
        left >= frame.x && top >= frame.y && right <= frame.x + frame.width && bottom <= frame.y + frame.height,
      );
    }
  });

  it("reveals a clicked card's source, and lights what it waits for and unlocks", async () => {
    const preview = await open(FIFTEEN);
    await preview.card("pages").click();
    await expect(() => FIFTEEN.slice(preview.cursor.offset), /^Checkout pages/);
    assert.equal(preview.cursor.focus, false);
    assert.ok((await preview.ids(".card.before")).includes("tokens"));
    assert.deepEqual(
      (await preview.ids(".card.after")).filter((id) => id !== "guide"),
      ["wire", "e2e", "announce"],
    );
    assert.equal(await preview.page.locator('[data-id="wire"] .caption').textContent(), "unlocked");
    await preview.button("Edit in the file").click();
    await expect(() => preview.cursor.focus, true);
    await preview.button("Deselect").click();
    await expect(() => preview.ids(".card.dimmed"), []);
  });

  it("selects the task under the editor's cursor", async () => {
    const preview = await open(FIFTEEN);
    for (const [words, ids] of [
      ["web/address", ["address"]],
      ["agent: orch", ["pages"]],
      ["# Checkout", []],
    ] as const) {
      preview.moveCursor(FIFTEEN.indexOf(words));
      await expect(() => preview.ids(".card.selected"), ids);
    }
  });

  it("offers a picker for several lists, which the cursor also works", async () => {
    const text = `${THREE}\n# Later\n\nUse $select:\n- Tidy up\n  - id: tidy\n`;
    const preview = await open(text);
    await preview.page.getByLabel("List", { exact: true }).selectOption({ index: 1 });
    await expect(() => preview.waves(), "tidy");
    preview.moveCursor(text.indexOf("id: csv"));
    await expect(() => preview.ids(".card.selected"), ["csv"]);
    await preview.type(THREE);
    await expect(() => preview.page.getByLabel("List", { exact: true }).count(), 0);
  });

  it("searches, and steps through the matches, into a collapsed orchestrator too", async () => {
    const preview = await open(FIFTEEN);
    await preview.button("Collapse all").click();
    await expect(() => preview.card("cart").count(), 0);
    await preview.page.keyboard.press("/");
    await preview.page.keyboard.type("WEB/c");
    await expect(() => preview.page.locator(".search [role=status]").textContent(), "2 found");
    await preview.page.keyboard.press("Enter");
    await expect(() => preview.ids(".card.selected"), ["cart"]);
    assert.deepEqual(await preview.ids(".card.found"), ["wire"]);
    await preview.page.keyboard.press("Enter");
    await expect(() => preview.ids(".card.selected"), ["wire"]);
  });

  it("filters by workstream", async () => {
    const preview = await open(FIFTEEN);
    await preview.page.getByLabel("Workstream").selectOption("web");
    await expect(() => preview.waves(), "tokens | pages | address cart | payment");
  });

  it("starts with orchestrators collapsed when they are many", async () => {
    const preview = await open(list(...["a", "b", "c", "d", "e"].map((id) => team(id, [scoped(`${id}1`)]))));
    assert.equal(await preview.waves(), "a b c d e");
    await preview.button("Expand all").click();
    await expect(async () => (await preview.ids()).length, 10);
  });

  it("scrolls a low, wide graph sideways with the wheel", async () => {
    const preview = await open(`Use $select:\n${"- Alone\n".repeat(20)}`);
    await preview.page.mouse.move(400, 400);
    await preview.page.mouse.wheel(0, 100);
    await expect(() => preview.view(), /^translate\(-84px, 16px\)/);
  });

  it("hides finished tasks when they are many", async () => {
    const finished = `Use $select:\nskip_done: true\n${"- [x] Old\n".repeat(7)}`;
    const preview = await open(`${finished}- [ ] New\n`);
    assert.deepEqual(await preview.ids(), ["t-8"]);
    await preview.type(finished);
    await preview.page.getByText("All done").waitFor();
    await preview.page.getByLabel("Show done").check();
    await expect(async () => (await preview.ids('[data-column="Done"]')).length, 7);
  });

  it("works by keyboard alone", async () => {
    const preview = await open(THREE);
    const { keyboard } = preview.page;
    const focused = () => preview.ids(".card:has(:focus)");
    for (let presses = 0; presses < 10 && (await focused()).length === 0; presses++) await keyboard.press("Tab");
    assert.deepEqual(await focused(), ["format"]);
    for (const [key, id] of [
      ["ArrowRight", "csv"],
      ["ArrowDown", "json"],
      ["ArrowLeft", "format"],
      ["End", "json"],
    ]) {
      await keyboard.press(key);
      await expect(() => preview.ids(".card.selected:has(:focus)"), [id]);
    }
    await expect(() => preview.page.locator("p[aria-live]").textContent(), /^json: Wave 2\. .*format/);
    await keyboard.press("+");
    assert.match(await preview.view(), /scale\(1\.25\)/);
    await keyboard.press("Escape");
    await expect(() => preview.ids(".card.selected"), []);
  });

  it("comes back from a reload with its view, selection and folds", async () => {
    const preview = await open(FIFTEEN);
    await preview.page.locator(".fold").click();
    await preview.card("tokens").click();
    await preview.button("Zoom out").click();
    const view = await preview.view();
    await preview.page.reload();
    await expect(() => preview.ids(".card.selected"), ["tokens"]);
    assert.equal(await preview.card("cart").count(), 0);
    assert.equal(await preview.view(), view);
  });

  it("explains a file without a list, and draws one as soon as it is typed", async () => {
    const preview = await open("# Notes\n");
    await preview.button("Open an example").click();
    await expect(() => preview.commands, [["orchplan.openExample"]]);
    await preview.type(await preview.page.locator(".example").textContent());
    await expect(() => preview.waves(), "format | t-2");
  });

  it("names the limit that a file is past", async () => {
    const { page } = await open(`Use $select:\n- A\n  - scope: ${"x".repeat(5000)}\n`);
    assert.match(await page.locator(".empty").textContent(), /cannot be planned.*limit/);
  });
});
