import assert from "node:assert/strict";
import { exportGraph } from "../../../server/src/drawing/export";
import { accessibilityFaults } from "./harness";
import { expect, usePreview } from "./suite";

const OUTCOMES = [...Array(10).fill("succeeded"), "fired", "failed", "missed", "missed"];
const card = (id: string, fields = {}) => ({ id, label: id, title: id, ...fields });

/** In the shape of the audit's graph. */
const graph = {
  columns: [
    {
      title: "Tasks",
      cards: [card("task", { recentRuns: OUTCOMES.map((outcome, day) => ({ outcome, when: `${day + 1} May` })) })],
    },
    { title: "Skills", cards: [card("found"), card("missing", { state: "broken" })] },
  ],
  edges: [
    { from: "task", to: "found", style: "solid" },
    { from: "task", to: "missing", style: "broken" },
  ],
  legend: { broken: "not found" },
} as const;

describe("a graph that is no plan", () => {
  const open = usePreview();
  async function show() {
    const preview = await open("");
    preview.publisher.stop();
    await preview.post({ type: "graph", page: { graph, summary: "1 task", empty: "" } });
    await preview.card("task").waitFor();
    return preview;
  }

  it("shows the last twelve runs on a card, each in a shape of its own, with a legend", async () => {
    const { page } = await show();
    const strip = page.getByRole("img", {
      name: "Last 12 runs: 8 succeeded, 1 failed, 1 fired, 2 missed. Latest: missed.",
    });
    assert.equal(await strip.locator("title").last().textContent(), "14 May: missed");
    const shapes = await strip.locator("path").evaluateAll((all) => all.map((path) => path.outerHTML));
    assert.deepEqual([shapes.length, new Set(shapes).size], [12, 4]);
    const legend = await page.locator(".legend li").allTextContents();
    assert.deepEqual(legend, ["not found", "succeeded", "failed", "fired", "missed"]);
    assert.deepEqual(await accessibilityFaults(page), []);
  });

  it("keeps a broken link and its card red, whatever is selected", async () => {
    const preview = await show();
    const colours = () =>
      preview.page.evaluate(() => [
        getComputedStyle(document.querySelector(".edge.style-broken .line")).stroke,
        getComputedStyle(document.querySelector(".card.broken")).outlineColor,
      ]);
    for (const id of ["task", "found", "missing"]) {
      await preview.card(id).click();
      await expect(() => preview.ids(".card.selected"), [id]);
      assert.deepEqual(await colours(), ["rgb(229, 20, 0)", "rgb(229, 20, 0)"]);
    }
  });

  it("exports the runs too", async () => {
    const preview = await show();
    await preview.button("Export").click();
    await preview.button("Save as SVG…").click();
    await expect(() => preview.saved["svg"]?.match(/<title>\d+ May: \w+/g).length, 12);
    assert.match(exportGraph("mermaid", { graph, summary: "" }), /Last 12 runs#58; 8 succeeded/);
  });

  it("keeps exported text inside its card in a wide font", async () => {
    const texts = [
      "Add the background database commands and update bundled dependencies 2048",
      "WWW MMM QQQ GOOD HOUND DOMAIN #### ==== ++++ @@@@ <<>> — … abdgpq",
      "Расширить общие функции журнала, Übergänge prüfen und größere Ölmengen",
    ];
    const cards = texts.map((text) => card(text, { note: text, detail: text, tag: text }));
    const { page } = await show();
    await page.goto("about:blank");
    await page.setContent(exportGraph("svg", { graph: { columns: [{ title: "", cards }], edges: [] }, summary: "" }));
    await page.addStyleTag({ content: 'text:not(.code) { font-family: "DejaVu Sans", Verdana !important }' });
    const crossing = await page
      .locator(".card text")
      .evaluateAll((all: SVGTextElement[]) =>
        all.filter((text) => text.getBBox().x + text.getBBox().width > 199).map((text) => text.textContent),
      );
    assert.deepEqual(crossing, []);
  });
});
