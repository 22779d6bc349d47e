import assert from "node:assert/strict";
import { list, scoped, team } from "../../support/engine";
import { minutesAgo, runOf, spansOf } from "../../support/runStates";
import { accessibilityFaults } from "./harness";
import { AT_WORK, FIVE, ScriptedRuns, troubledRun, waitingRun } from "./runs";
import { expect, usePreview } from "./suite";
import { THEMES } from "./themes";

const ALL_DONE = { format: "done", csv: "done", json: "done", xml: "done", command: "done" };

describe("the board", () => {
  const open = usePreview();
  async function board(run?, { text = FIVE, canAct = true, ...options } = {}) {
    const runs = new ScriptedRuns(run, canAct);
    const preview = await open(text, { runs, ...options });
    await preview.page
      .locator(run ? ".progress" : ".card")
      .first()
      .waitFor();
    return { runs, preview, page: preview.page };
  }
  const textOf = (locator) => async () => (await locator.innerText()).replace(/\s+/g, " ");
  const actionsOn = (page, id: string) =>
    page.locator(`[data-id="${id}"] [data-action]`).evaluateAll((all) => all.map((button) => button.dataset.action));

  it("says each task's state in a word, with its time and files, and the run's progress", async () => {
    const { preview, page } = await board(troubledRun());
    await expect(textOf(preview.card("format")), /Done .* 4m 30s 1 file/);
    await expect(textOf(preview.card("csv")), /Working .* \dm \d\ds conflict with json 2 files/);
    await expect(textOf(preview.card("xml")), /Failed .* The check failed.* 7m 00s try 2 1 file/);
    await expect(textOf(preview.card("command")), /Waiting/);
    await expect(textOf(page.locator(".progress p")), "1 needs you 1 of 5 done 1 conflict 2 running");
    const time = await preview.card("csv").locator(".elapsed").textContent();
    await expect(async () => (await preview.card("csv").locator(".elapsed").textContent()) !== time, true);
  });

  it("says on a card what its agent is doing and has used, as it comes", async () => {
    const { runs, preview, page } = await board(waitingRun());
    const edit = { kind: "edits", text: "src/xml/<b>index</b>.ts" };
    runs.turns = [{ id: "xml", activity: edit, usage: { inputTokens: 47_000, outputTokens: 900 } }];
    await expect(textOf(preview.card("xml")), /Working .* Edits src\/xml\/<b>index<\/b>\.ts .* 48k tokens/);
    await preview.card("xml").click();
    runs.activity = [
      { ...edit, at: minutesAgo(1) },
      { kind: "runs", text: "npm test", at: minutesAgo(0) },
    ];
    await expect(textOf(page.locator(".activity")), "Edits src/xml/<b>index</b>.ts Runs npm test");
  });

  it("stops the clock of a stopped task, says how it goes on, and does not offer Finish first", async () => {
    const { preview, page } = await board(
      runOf({ csv: { state: "running", changed: ["a.ts"], ...spansOf(9, "working 2, stopped") } }),
    );
    await expect(textOf(preview.card("csv")), /Stopped .* Resume it to go on 2m 00s/);
    assert.deepEqual(await actionsOn(page, "csv"), ["resume", "review", "openWorktree", "finish", "hold"]);
  });

  it("shows a slow finish on its card, and lets it be cancelled meanwhile", async () => {
    const byHand = { state: "running", isByHand: true };
    const { runs, preview } = await board(runOf({ csv: byHand }));
    runs.answer = () => new Promise(() => undefined);
    await preview.button("Finish csv").click();
    runs.show(runOf({ csv: { ...byHand, holderPid: 9, phase: "checking" } }));
    await expect(textOf(preview.card("csv")), /Checking/);
    await preview.button("Cancel csv").click();
    await expect(() => runs.actions.map(({ kind }) => kind), ["finish", "cancel"]);
  });

  it("puts what needs a person first, and takes an answer and a grant there", async () => {
    const { runs, preview, page } = await board(waitingRun());
    await preview.card("format").click();
    await preview.button("2 need you").click();
    await expect(textOf(page.locator(".details > :first-child")), /^NEEDS YOU .*<b>UTC<\/b>.*ci\.yml.* json .*review/i);
    await expect(() => page.locator("textarea:focus").count(), 1);
    await page.keyboard.type("UTC, as in src/");
    // A hidden page is unloaded.
    await page.reload();
    await page.getByLabel("Your answer to csv").press("End");
    await page.keyboard.type("dates.ts\n");
    await page.locator('.needs [data-action="allow"]:not([aria-disabled="true"])').click();
    await expect(
      () => runs.actions,
      [
        { kind: "answer", id: "csv", text: "UTC, as in src/dates.ts" },
        { kind: "allow", id: "csv", paths: [".github/workflows/ci.yml"] },
      ],
    );
  });

  it("has an action for what a message advises", async () => {
    const failing = (kind, text) => ({ state: "failed", failure: { kind, text } });
    const tasks = { csv: failing("empty", "It changed nothing."), xml: failing("install", "Give --setup.") };
    const { runs, page } = await board(runOf(tasks, { halt: "Give a higher --budget to go on." }));
    for (const name of ["Mark as done", "Change the set-up", "Change the budget"])
      await page.getByRole("button", { name, exact: true }).click();
    await expect(() => runs.actions.map(({ kind, setting }) => setting ?? kind), ["markDone", "setup", "budget"]);
  });

  it("draws the timeline, with the longest chain, and selects from it", async () => {
    const { runs, preview, page } = await board(waitingRun());
    runs.show(waitingRun(), { wish: { part: "timeline", ticket: 1 } });
    await expect(() => preview.ids("button.timeline-row"), ["format", "csv", "json", "xml"]);
    assert.deepEqual(await preview.ids(".chain"), ["format", "xml"]);
    const phases = page.locator('[data-id="csv"] .span').evaluateAll((all) => all.map((bar) => bar.dataset.phase));
    assert.deepEqual(await phases, ["preparing", "working", "asking"]);
    await page.locator('[data-id="format"]').press("ArrowDown");
    await expect(textOf(page.locator(".task h2")), "Write the CSV exporter");
  });

  it("shows the work that an ended run has left, and its report", async () => {
    const { runs, preview, page } = await board(troubledRun());
    runs.show(undefined, { ended: { kept: [{ id: "xml", worktree: "/trees/xml", reason: "It has not landed." }] } });
    await expect(textOf(page.locator(".ended")), /"xml" stays in \/trees\/xml\. It has not landed\./);
    await preview.button("Report").click();
    await expect(() => runs.actions, [{ kind: "report" }]);
  });

  it("keeps the Start button off the end of a ready card's scope", async () => {
    const { preview, page } = await board(undefined, { width: 530 });
    const button = await preview.button("Start format").boundingBox();
    const scope = await page.locator('[data-id="format"] .card-detail span').boundingBox();
    assert.ok(scope.x + scope.width <= button.x);
  });

  it("gives each state a shape of its own, for when the words are zoomed away", async () => {
    const states = ["waiting", "ready", "running", "failed", "held", "done"];
    const run = runOf(Object.fromEntries(states.map((state) => [state, state])));
    const { page } = await board(run, { text: list(...states.map((state) => scoped(state))) });
    const shapes = await page.locator(".card .state path").evaluateAll((all) => all.map((path) => path.outerHTML));
    assert.equal(new Set(shapes).size, states.length);
  });

  for (const width of [530, 1300]) {
    it(`moves no card from before a run to its end, ${width} px wide`, async () => {
      const { runs, preview, page } = await board(undefined, { width });
      const boxes = () =>
        page.locator(".card").evaluateAll((all) => all.map((card) => card.getBoundingClientRect().toJSON()));
      await preview.button("Run the plan").waitFor();
      const before = await boxes();
      for (const run of [troubledRun(), runOf(ALL_DONE)]) {
        runs.show(run);
        await expect(textOf(page.locator(".progress p")), new RegExp(`${run.progress.done} of 5`));
        assert.deepEqual(await boxes(), before);
      }
      await expect(textOf(page.locator(".run")), /5 tasks landed on main and changed 5 files\. It took 5m 30s\./);
    });
  }

  it("draws a conflict between its two cards, and takes it away when it is mended", async () => {
    const { runs, preview, page } = await board(troubledRun());
    const line = await page.locator(".conflict-lines .halo").evaluate((path: SVGPathElement) =>
      [0, path.getTotalLength()].map((length) => {
        const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
        return document.elementFromPoint(x - 3, y).closest<HTMLElement>(".card").dataset.id;
      }),
    );
    assert.deepEqual(line, ["csv", "json"]);
    await preview.button('"csv" and "json" conflict in package.json.').click();
    await expect(() => preview.ids(".card.selected"), ["csv"]);
    runs.show(troubledRun({ conflicts: [{ tasks: ["json"], files: ["README.md"] }] }));
    await preview.button('"json" and main conflict in README.md.').waitFor();
    runs.show(troubledRun({ conflicts: [] }));
    await expect(() => page.locator(".conflict, .in-conflict").count(), 0);
    await expect(textOf(preview.card("json")), /1 stray/);
  });

  it("keeps a conflict in sight when its task is inside a collapsed orchestrator", async () => {
    const tasks = { pages: { state: "running", agent: "orchestrator" }, cart: "running", api: "running" };
    const run = runOf(tasks, { conflicts: [{ tasks: ["cart", "api"], files: ["a.ts"] }] });
    const { preview, page } = await board(run, { text: list(team("pages", [scoped("cart")]), scoped("api")) });
    await preview.button("Collapse all").click();
    await expect(() => preview.card("cart").count(), 0);
    assert.deepEqual(await actionsOn(page, "pages"), []);
    await preview.button('"cart" and "api" conflict in a.ts.').click();
    await expect(() => preview.ids(".card.selected"), ["cart"]);
  });

  it("names the task of everything that needs attention, and drops a stray once it is mended", async () => {
    const { runs, page } = await board(troubledRun());
    const attention = page.locator(".attention");
    await expect(textOf(attention), /README\.md is outside the scope of "json"\./);
    runs.show(runOf({ json: { state: "running", failure: { kind: "stray", text: "It changed README.md." } } }));
    await expect(() => attention.count(), 0);
  });

  it("has the cause of a failure, the files and a growing log in Details", async () => {
    const { runs, preview, page } = await board(troubledRun());
    const details = textOf(page.locator(".task-work"));
    await preview.card("xml").click();
    await expect(details, /try 2 1 file The check failed.* 1 failing <b>escapes<\/b> .*Nothing has been written yet/);
    await preview.card("json").click();
    await expect(
      details,
      /package\.json conflict README\.md .*outside .* scope\. No task holds it\. src\/json\/index\.ts/,
    );
    await preview.button("src/json/index.ts").click();
    await expect(() => runs.actions, [{ kind: "review", id: "json", paths: ["src/json/index.ts"] }]);
    runs.log = "first";
    await preview.card("csv").click();
    await expect(textOf(page.locator(".log")), /first$/);
    runs.log += "\nline".repeat(50);
    await expect(() => page.locator(".log .output").evaluate((log) => log.scrollTop > 500), true);
  });

  it("offers on each card what its state allows", async () => {
    const held = { state: "held", worktree: "/trees/xml", changed: ["a.ts"], startedAt: minutesAgo(5) };
    const { runs, preview, page } = await board();
    await expect(() => preview.ids(".card:has([data-action=start])"), ["format"]);
    runs.show(runOf({ format: "done", csv: "running", json: "failed", xml: held, command: "ready" }));
    await expect(() => actionsOn(page, "format"), ["review"]);
    assert.deepEqual(await actionsOn(page, "csv"), ["finish", "openWorktree", "hold"]);
    assert.deepEqual(await actionsOn(page, "json"), ["retry", "sendBack", "finish", "openWorktree", "hold"]);
    assert.deepEqual(await actionsOn(page, "xml"), ["release", "review", "openWorktree"]);
    assert.deepEqual(await actionsOn(page, "command"), ["start", "hold"]);
    runs.show(runOf({ csv: { state: "running", ...AT_WORK } }, { runnerPid: 7 }));
    await expect(() => actionsOn(page, "csv"), ["openWorktree"]);
    await preview.button("Stop").click();
    runs.show(runOf(ALL_DONE));
    await preview.button("End the run").click();
    await expect(() => runs.actions, [{ kind: "stop" }, { kind: "end" }]);
  });

  it("acts once however often it is clicked, and shows a refusal", async () => {
    const { runs, preview, page } = await board();
    let refuse;
    runs.answer = () => new Promise((_, reject) => (refuse = reject));
    await preview.button("Start format").dblclick();
    await expect(textOf(preview.card("format")), /Starting…/);
    await preview.button("Start format").press("Enter");
    refuse(new Error("The base has no commit."));
    await expect(textOf(page.locator(".notice")), "The base has no commit.");
    assert.doesNotMatch(await textOf(preview.card("format"))(), /Starting/);
    assert.deepEqual(runs.actions, [{ kind: "start", id: "format" }]);
    assert.deepEqual(await preview.ids(".card.selected"), []);
  });

  it("reaches a card's actions by keyboard", async () => {
    const { runs, preview, page } = await board(troubledRun());
    await preview.card("xml").press("Enter");
    await expect(() => preview.ids(".card.selected"), ["xml"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(() => runs.actions, [{ kind: "retry", id: "xml" }]);
  });

  it("gives advice only about the work that is left", async () => {
    const text = list(scoped("a"), scoped("b", "depends_on: [a]"), scoped("c", "depends_on: [b]"));
    const { runs, page } = await board(undefined, { text });
    const gains = () => page.locator(".gain").allTextContents();
    await expect(gains, ["3 → 2 waves", "3 → 2 waves"]);
    runs.show(runOf({ a: "done", b: "running", c: "waiting" }));
    await expect(gains, ["2 → 1 wave"]);
  });

  it("has no action without a port, or where it may not act", async () => {
    const { preview: restricted } = await board(troubledRun(), { canAct: false });
    for (const preview of [restricted, await open(FIVE)]) {
      await preview.card("csv").click();
      await preview.page.locator(".task").waitFor();
      assert.equal(await preview.page.locator("[data-action], .task-work .link").count(), 0);
    }
  });

  it("comes back from a reload, and watches the list that is on show", async () => {
    const { runs, preview, page } = await board(troubledRun(), { text: `${FIVE}\n# Next\n\nUse $select:\n- More\n` });
    await page.reload();
    await expect(() => preview.ids('.card[data-state="running"]'), ["csv", "json"]);
    await page.getByLabel("List", { exact: true }).selectOption({ index: 1 });
    await expect(() => runs.watched.map(({ list }) => list), [0, 1]);
  });

  for (const theme of Object.keys(THEMES)) {
    it(`has nothing serious for axe-core in the ${theme} theme`, async () => {
      const { runs, preview, page } = await board(troubledRun(), { theme });
      assert.deepEqual(await accessibilityFaults(page), []);
      await preview.card("xml").click();
      await page.locator(".log .output").waitFor();
      assert.deepEqual(await accessibilityFaults(page), []);
      runs.show(waitingRun(), { wish: { part: "timeline", ticket: 1 } });
      await preview.button("Deselect").click();
      await page.locator(".needs textarea").waitFor();
      assert.deepEqual(await accessibilityFaults(page), []);
    });
  }
});
