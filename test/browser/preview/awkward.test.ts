import assert from "node:assert/strict";
import { exportPlan } from "../../../server/src/drawing/export";
import { viewOf } from "../../support/preview";
import { accessibilityFaults } from "./harness";
import { AWKWARD_TITLES, FIFTEEN } from "./samples";
import { usePreview } from "./suite";

const IDS = ["__proto__", "end", "a&b", "<i>", "constructor"];
const LIST = `Use $select:\n${AWKWARD_TITLES.map(
  (title, index) =>
    `- Task\n  - title: ${title} .\n  - id: ${IDS[index] ?? index}\n  - scope: [\`<b>${index}\`]\n  - depends_on: [${index ? IDS[0] : ""}]\n`,
).join("")}`;

describe("awkward titles", () => {
  const open = usePreview();
  const plan = viewOf(LIST);
  const titles = plan.tasks.map(({ title }) => title).sort();

  /** A blank page without a security policy, so that only the export's own escaping stands between text and markup. */
  async function blankPage() {
    const preview = await open("");
    preview.publisher.stop();
    await preview.page.goto("about:blank");
    return preview.page;
  }

  it("stay text in the preview", async () => {
    assert.match(titles.join(), /<script>/);
    const { page } = await open(LIST);
    assert.deepEqual((await page.locator(".card-title").allTextContents()).sort(), titles);
    await page.locator(".face").first().click();
    await page.getByRole("tab", { name: "Locks" }).click();
    await page.getByRole("rowheader", { name: "<b>0" }).waitFor();
    assert.equal(await page.locator("main :is(img, script)").count(), 0);
  });

  it("stay text in the SVG, which is well-formed even with control characters", async () => {
    const page = await blankPage();
    const read = (svg: string) =>
      page.evaluate((source) => {
        const picture = new DOMParser().parseFromString(source, "image/svg+xml");
        const titles = [...picture.querySelectorAll(".card > title")].map((title) => title.textContent);
        return { titles: titles.sort(), strays: picture.querySelectorAll("parsererror, script, img").length };
      }, svg);
    assert.deepEqual(await read(exportPlan("svg", plan)), { titles, strays: 0 });
    const controls = viewOf("Use $select:\n- a\u0001b\ud800c\uffff\n");
    assert.deepEqual(await read(exportPlan("svg", controls)), { titles: ["a\\u0001b\ufffdc\ufffd"], strays: 0 });
  });

  it("stay text in the HTML file, which needs nothing else", async () => {
    const page = await blankPage();
    await page.setContent(exportPlan("html", plan));
    assert.deepEqual((await page.locator("tbody b").allTextContents()).sort(), titles);
    assert.equal(await page.locator("script, img, link, [href]:not([href^='#'])").count(), 0);
    assert.deepEqual(await accessibilityFaults(page), []);
  });

  it("are parsed by Mermaid, and drawn as they were typed", async () => {
    const page = await blankPage();
    await page.addScriptTag({ path: require.resolve("mermaid/dist/mermaid.min.js") });
    // Mermaid drops the spaces at which it wraps.
    const unspaced = (text: string) => text.replaceAll(" ", "");
    const draw = async (diagram: string) => {
      await page.evaluate(
        `mermaid.render("plan", ${JSON.stringify(diagram)}).then(({ svg }) => { document.body.innerHTML = svg })`,
      );
      return (await page.locator(".node").allTextContents()).map(unspaced).sort();
    };
    assert.deepEqual(
      await draw(exportPlan("mermaid", plan)),
      plan.tasks.map(({ id, title }) => unspaced(id + title)).sort(),
    );
    assert.equal((await draw(exportPlan("mermaid", viewOf(FIFTEEN)))).length, 14);
  });
});
