import assert from "node:assert/strict";
import { parse } from "yaml";
import { FIFTEEN, THREE } from "./samples";
import { expect, usePreview } from "./suite";

const COLLIDING = THREE.replace("src/export/csv.ts", "src/**");

describe("the preview's panels", () => {
  const open = usePreview();
  const tab = (preview, name: string) => preview.page.getByRole("tab", { name }).click();

  it("says why a task is in its wave, with both entries of a lock", async () => {
    const preview = await open(COLLIDING);
    await preview.page.locator('[data-column="Wave 3"] .face').click();
    await expect(
      async () => (await preview.page.locator(".clash dd").allTextContents()).sort(),
      ["src/**", "src/export/json.ts"],
    );
  });

  it("shows the critical path, and can hide it", async () => {
    const preview = await open(THREE.replace(/(id: json\n.*)\[format\]/, "$1[]"));
    assert.deepEqual(await preview.page.locator(".path .chip").allTextContents(), ["format", "csv"]);
    assert.deepEqual(await preview.ids(".card.emphasis"), ["format", "csv"]);
    await preview.page.getByLabel("Critical path", { exact: true }).uncheck();
    await expect(() => preview.ids(".card.emphasis"), []);
  });

  it("advises an edit with its effect, and leads to its task", async () => {
    const preview = await open(COLLIDING);
    const advice = preview.page.locator(".advice li", { hasText: "src/**" }).first();
    assert.equal(await advice.locator(".gain").textContent(), "3 → 2 waves");
    await advice.getByRole("button", { name: /^Show/ }).click();
    await expect(() => preview.ids(".card.selected"), ["csv"]);
    assert.equal(preview.history.length, 1);
  });

  it("drops a dependency only when its advice is accepted", async () => {
    const preview = await open(THREE.replace(/(id: json\n.*)\[format\]/, "$1[csv]"));
    await preview.page.locator(".advice li button:has(.icon-fix)").first().click();
    await expect(() => preview.page.locator(".figures").textContent(), /2 waves/);
    assert.equal(preview.history.length, 2);
  });

  it("tries a number of agents without editing the file", async () => {
    const preview = await open(THREE);
    await preview.button("3 waves with 1 agent").click();
    await expect(() => preview.waves(), "format | csv | json");
    assert.equal(await preview.page.getByLabel("Agents", { exact: true }).inputValue(), "1");
    await preview.page.getByLabel("Agents", { exact: true }).fill("");
    await expect(() => preview.waves(), "format | csv json");
    assert.equal(preview.history.length, 1);
  });

  it("maps tasks against paths", async () => {
    const preview = await open(COLLIDING);
    await tab(preview, "Locks");
    const marks = () => preview.page.locator("td .mark").evaluateAll((all) => all.map((mark) => mark.title).sort());
    await expect(async () => (await marks()).length, 4);
    await preview.page.getByLabel("Overlaps only").check();
    await expect(marks, ["csv holds src/** and collides", "json holds src/export/json.ts, inside src/**"]);
    await preview.page.locator("thead").getByRole("button", { name: "json" }).click();
    await expect(() => preview.page.locator(".task h2").textContent(), "Write the JSON exporter.");
  });

  it("shows the YAML and the trace, keeps them current and copies them", async () => {
    const preview = await open(THREE);
    const shown = () => preview.page.locator("pre").textContent();
    await tab(preview, "YAML");
    await expect(async () => parse(await shown())?.waves.length, 2);
    await preview.type(COLLIDING);
    await expect(async () => parse(await shown())?.waves.length, 3);
    await preview.button("Copy").click();
    await expect(() => parse(preview.clipboard)?.kind, "OrchPlan");
    await preview.page.getByRole("tab", { name: "YAML" }).press("ArrowRight");
    await expect(shown, /^- waves: 3 /m);
    await preview.button("Copy").click();
    await expect(() => preview.clipboard, await shown());
  });

  it("exports", async () => {
    const preview = await open(FIFTEEN);
    for (const [item, read, expected] of [
      ["Copy YAML", () => preview.clipboard, /kind: OrchPlan/],
      ["Copy trace", () => preview.clipboard, /- source: /],
      ["Copy Mermaid", () => preview.clipboard, /^flowchart LR/],
      ["Save as Mermaid…", () => preview.saved["mermaid"], /^flowchart LR/],
      ["Save as SVG…", () => preview.saved["svg"], /^<svg /],
      ["Save as HTML…", () => preview.saved["html"], /^<!doctype html>/],
    ] as const) {
      await preview.button("Export").click();
      await preview.button(item).click();
      await expect(read, expected);
    }
  });

  it("asks for the selected task's worker brief", async () => {
    const preview = await open(THREE);
    await preview.card("csv").click();
    await preview.button("Copy worker brief").click();
    await expect(
      () => preview.commands,
      [["orchplan.copyWorkerBrief", { uri: "file:///project/tasks.md", list: 0, id: "csv" }]],
    );
  });

  it("hides the details to make room", async () => {
    const preview = await open(THREE, { width: 380 });
    const height = async () => (await preview.page.locator(".frame").boundingBox()).height;
    const before = await height();
    await preview.button("Details").click();
    await expect(async () => (await height()) > before + 100, true);
  });
});
