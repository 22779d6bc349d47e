import assert from "node:assert/strict";
import { list, task } from "../../support/engine";
import { runOf } from "../../support/runStates";
import { uriOf } from "./harness";
import { ScriptedRuns } from "./runs";
import { expect, usePreview } from "./suite";

const PHASE = ".planning/phases/01-orders";
const gsdPlan = (id: string, wave: number, dependsOn: string) =>
  `---\nwave: ${wave}\ndepends_on: [${dependsOn}]\nfiles_modified: [src/${id}.ts]\n---\n<objective>\nStep ${id}\n</objective>\n`;
const GSD = {
  [`${PHASE}/01-01-PLAN.md`]: gsdPlan("01-01", 1, ""),
  [`${PHASE}/01-02-PLAN.md`]: gsdPlan("01-02", 2, '"01-01"'),
  [`${PHASE}/01-03-PLAN.md`]: gsdPlan("01-03", 2, "1"),
};

const HEADINGS = [1, 2].map((id) => `### Task ${id}: Step\n\n**Files:**\n- Create: \`src/${id}.ts\`\n`).join("\n");

const OPEN_SPEC = `## 1. Model

- [x] 1.1 Add the table in \`db/refunds.sql\`
- [ ] 1.2 Add the type in \`src/refund.ts\`

## 2. API

- [ ] 2.1 Add the route in \`src/routes.ts\`
`;

describe("the preview of other tools' plans", () => {
  const open = usePreview();

  it("shows a folder as one plan, whose cards, fixes and run lead to the right files", async () => {
    const runs = new ScriptedRuns();
    const preview = await open("", { name: `${PHASE}/01-01-PLAN.md`, files: GSD, runs });
    assert.equal(await preview.waves(), "01-01 | 01-02 01-03");
    assert.deepEqual(runs.watched, [{ uri: uriOf(PHASE), list: 0 }]);

    const third = uriOf(`${PHASE}/01-03-PLAN.md`);
    await preview.card("01-03").click();
    await expect(() => preview.cursor.uri, third);
    assert.ok(preview.cursor.offset < preview.files[third].length);
    await preview.page.locator(".problem button", { hasText: "01-01" }).first().click();
    await expect(() => preview.files[third], /depends_on: \["?01-01"?\]/);
    await expect(() => preview.page.locator(".notice").textContent(), /Line 3 of 01-03-PLAN\.md was/);
    await preview.button("Undo").click();
    await expect(() => preview.files[third], GSD[`${PHASE}/01-03-PLAN.md`]);

    preview.publisher.followCursor({ uri: uriOf(`${PHASE}/01-02-PLAN.md`), offset: 5 });
    await expect(() => preview.ids(".card.selected"), ["01-02"]);
  });

  it("keeps a card in its wave when its landed work marks it done, until the run is ended", async () => {
    const runs = new ScriptedRuns(runOf({ "01-01": "running", "01-02": "waiting", "01-03": "waiting" }));
    const preview = await open("", { name: `${PHASE}/01-01-PLAN.md`, files: GSD, runs });
    await expect(() => preview.ids('.card[data-state="running"]'), ["01-01"]);
    preview.files[uriOf(`${PHASE}/01-01-SUMMARY.md`)] = "# Summary\n";
    await preview.type("");
    runs.show(runOf({ "01-01": "done", "01-02": "ready", "01-03": "waiting" }));
    await expect(() => preview.ids('[data-column="Wave 1"][data-state="done"]'), ["01-01"]);
    runs.show(undefined);
    await expect(() => preview.ids('[data-column="Done"]'), ["01-01"]);
    assert.equal(await preview.page.locator(".figures li").first().textContent(), "2 tasks left");
    await preview.card("01-02").click();
    await expect(() => preview.page.locator(".facts").textContent(), /Waits for01-01done/);
  });

  it("draws an OpenSpec change in the order of its sections", async () => {
    const preview = await open(OPEN_SPEC, { name: "openspec/changes/refunds/tasks.md" });
    assert.equal(await preview.waves(), "1.2 | 2.1 | 1.1");
    await preview.card("2.1").click();
    await expect(() => OPEN_SPEC.slice(preview.cursor.offset), /^[^\n]*Add the route/);
    await expect(() => preview.page.locator(".facts").textContent(), /Waits for1\.2implied/);
  });

  it("has a switch for --parallel only where the order is merely the file's", async () => {
    const preview = await open(HEADINGS, { name: "docs/plans/steps.md" });
    const parallel = preview.page.getByLabel("Parallel", { exact: true });
    assert.equal(await preview.waves(), "1 | 2");
    await preview.button("See them in parallel").click();
    await expect(() => preview.waves(), "1 2");
    await parallel.click();
    await expect(() => preview.waves(), "1 | 2");
    await parallel.click();
    await expect(() => preview.waves(), "1 2");
    await preview.type(`${HEADINGS}\n**Depends on:** Task 1\n`);
    await expect(() => preview.waves(), "1 | 2");
    assert.equal(await parallel.count(), 0);
  });

  it("opens on the file's current list, and sets held tasks apart", async () => {
    const tag = (...statuses) => ({
      tasks: statuses.map((status, index) => ({ id: index + 1, title: status, status })),
    });
    const preview = await open(JSON.stringify({ master: tag("pending"), next: tag("in-progress", "deferred") }), {
      name: ".taskmaster/tasks/tasks.json",
      files: { ".taskmaster/state.json": '{ "currentTag": "next" }' },
    });
    assert.deepEqual(await preview.ids('[data-column="Held"]'), ["2"]);
    assert.match(await preview.card("1").textContent(), /Under way/);
    assert.match(await preview.page.locator(".figures").textContent(), /1 held$/);
  });

  it("answers a drag in a plan that it cannot edit", async () => {
    const preview = await open("- [ ] 1. Model\n- [ ] 2. Page\n", { name: ".kiro/specs/shop/tasks.md" });
    await preview.card("1").dragTo(preview.card("2"), { steps: 4 });
    await expect(() => preview.page.locator(".notice p").textContent(), /does not edit Kiro plans/);
  });

  it("marks a shared file in the lock map", async () => {
    const preview = await open(list("shared: [a.json]", task("a", "scope: a.json"), task("b", "scope: a.json")));
    await preview.page.getByRole("tab", { name: "Locks" }).click();
    await preview.page.getByLabel("Overlaps only").check();
    await expect(
      () => preview.page.locator("td .mark").evaluateAll((all) => all.map((mark) => mark.title)),
      ["a shares a.json", "b shares a.json"],
    );
  });
});
