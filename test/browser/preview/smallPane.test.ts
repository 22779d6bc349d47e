import assert from "node:assert/strict";
import { list, scoped } from "../../support/engine";
import { runOf } from "../../support/runStates";
import { accessibilityFaults } from "./harness";
import { FIVE, ScriptedRuns } from "./runs";
import { FIFTEEN, generated } from "./samples";
import { expect, usePreview } from "./suite";

/** What is left for the preview beside an editor and the Explorer, on a screen of 1366 × 768. */
const PANE = { width: 510, height: 670 };

const cutTexts = (page, selector: string) =>
  page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 2)
        .map((each) => each.textContent),
    );

async function isInSight(locator) {
  const { x, width } = await locator.first().boundingBox();
  return x >= 0 && x + width <= PANE.width;
}

describe("the preview in a small pane", () => {
  const open = usePreview();

  it("opens 25 tasks with titles of 11 px, and has a way to every wave", async () => {
    const { page } = await open(generated(25), PANE);
    const titleSize = await page
      .locator(".card-title")
      .first()
      .evaluate((title: HTMLElement) => {
        const scale = title.getBoundingClientRect().width / title.offsetWidth;
        return parseFloat(getComputedStyle(title).fontSize) * scale;
      });
    assert.ok(titleSize >= 11, `${titleSize} px`);
    const strip = page.getByRole("group", { name: "Go to a column" });
    for (const wave of [5, 4, 3, 2, 1]) {
      await strip.getByRole("button", { name: `Wave ${wave}` }).click();
      assert.ok(await isInSight(page.locator(`[data-column="Wave ${wave}"]`)));
    }
    assert.deepEqual(await accessibilityFaults(page), []);
    await page.getByRole("button", { name: "Fit to view" }).click();
    await strip.waitFor({ state: "detached" });
  });

  it("opens three waves whole", async () => {
    const { page } = await open(FIVE, PANE);
    await expect(() => isInSight(page.locator(".band").last()), true);
  });

  it("opens a run at its first unfinished wave, and stays there as the run goes on", async () => {
    const ids = [1, 2, 3, 4, 5, 6, 7].map((step) => `step-${step}`);
    const text = list(...ids.map((id, index) => scoped(id, `depends_on: [${ids[index - 1] ?? ""}]`)));
    const after = (done: number) =>
      runOf(Object.fromEntries(ids.map((id, at) => [id, at < done ? "done" : "waiting"])));
    const runs = new ScriptedRuns(after(3));
    const preview = await open(text, { ...PANE, runs });
    await expect(() => isInSight(preview.card("step-4")), true);
    const view = await preview.view();
    runs.show(after(4));
    await preview.page.locator('[data-id="step-4"][data-state="done"]').waitFor();
    assert.equal(await preview.view(), view);
  });

  it("keeps ids that start alike whole when it fits the graph", async () => {
    const ids = ["payment-model", "payment-api", "payment-settings-page", "payment-webhooks", "payment-tests"];
    const tasks = ids.map((id, index) => scoped(id, `depends_on: [${ids[index - 1] ?? ""}]`));
    const preview = await open(list(...tasks), PANE);
    await preview.button("Fit to view").click();
    await preview.page.locator('[data-distance="far"]').waitFor();
    assert.deepEqual(await cutTexts(preview.page, ".card-label"), []);
  });

  it('shows the whole count beside "Not scheduled"', async () => {
    const blocked = Array.from({ length: 12 }, (_, index) => scoped(`t${index}`, "depends_on: [missing]"));
    const { page } = await open(list(...blocked), PANE);
    await page.locator('[data-distance="middle"]').waitFor();
    assert.equal(await page.locator(".column-title").textContent(), "Not scheduled12 tasks");
    assert.deepEqual(await cutTexts(page, ".column-title span"), []);
  });

  it("lets Details be resized by pointer and by keyboard, and remembers its height", async () => {
    const { page } = await open(FIFTEEN, PANE);
    const height = async () => (await page.locator(".details").boundingBox()).height;
    const usual = await height();
    await page.getByRole("separator").hover();
    await page.mouse.down();
    await page.mouse.move(200, 300);
    await page.mouse.up();
    await expect(async () => Math.abs((await height()) - 370) < 6, true);
    await page.getByRole("separator").press("ArrowDown");
    await page.reload();
    await expect(async () => usual < (await height()) && (await height()) < 340, true);
  });
});
