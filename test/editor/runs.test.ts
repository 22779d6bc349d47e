// Steering a run from lenses, notifications and the light bulb. The plans lie outside the workspace.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commands, ConfigurationTarget, env, Uri, window, workspace } from "vscode";
import { applyFix, carryOut, eventually, expectCodes, lensOf, rangeOf } from "../support/editor/api";
import { useScreen } from "../support/editor/screen";
import { item, listOf, needingShell, shopWith, WORK } from "../support/runs";
import { folderWith } from "../support/scratch";

const setUserSetting = (name, value) =>
  workspace.getConfiguration("orchplan.run").update(name, value, ConfigurationTarget.Global);

needingShell.describe("a run", () => {
  const screen = useScreen();
  let shop, document;
  before(() => setUserSetting("agent", "clipboard"));
  after(() => setUserSetting("agent", undefined));
  afterEach(() => {
    // A runner outlives the editor, so a failed test must not leave one behind.
    const { runnerPid } = shop.status();
    if (runnerPid) process.kill(runnerPid, "SIGINT");
  });

  /** Opens a plan of one task, in a repository with these settings, once `prepare` has had its turn. */
  async function openPlan(settings = {}, prepare = () => undefined) {
    shop = shopWith({ "tasks.md": listOf(item("csv")) });
    const all = { "user.name": "test", "user.email": "test@example.invalid", "orchplan.agent": WORK, ...settings };
    for (const setting of Object.entries(all)) shop.git("config", ...setting);
    prepare();
    ({ document } = await window.showTextDocument(Uri.file(join(shop.path, "tasks.md"))));
  }

  /** It does not wait for the action, which may ask something. */
  const press = async (title: RegExp) => void carryOut((await lensOf(document, title)).command);
  const choose = async (text: RegExp, button: string) => (await screen.notification(text)).choose(button);
  const agree = () => choose(/^Run tasks\.md\?/, "Run");
  const finished = () => screen.notification(/^The run has finished, with 1 task done on main/);

  it("asks before agents start, though a task was started by hand, and retries a failed finish with them", async () => {
    await openPlan({ "orchplan.check": "test -e src/csv/brief.md" });
    void commands.executeCommand("orchplan.startTask", { uri: document.uri.toString(), list: 0, id: "csv" });
    await screen.notification(/brief is on the clipboard/);
    assert.match(await env.clipboard.readText(), /Write csv/);
    shop.write({ "../shop.worktrees/csv/src/csv/half.txt": "a\n" });

    await press(/^Finish$/);
    await choose(/^"csv" did not land/, "Retry");
    const dialog = await screen.notification(/^Run tasks\.md\?/);
    assert.match(dialog.choices[0].detail, /Agent: mkdir.*\nCheck: test -e/);
    assert.equal(shop.status().runnerPid, undefined);
    dialog.choose("Run");
    await finished();
    assert.equal(shop.read("src/csv/half.txt"), "a\n");
  });

  it("says that a stopped task is stopped, and resumes it", async () => {
    const sign = join(folderWith({ wait: "" }), "wait");
    await openPlan({ "orchplan.agent": `${WORK}; while test -e "${sign}"; do sleep 0.1; done` });
    await press(/^Run the plan$/);
    await agree();
    await lensOf(document, /^working · 1 file$/);
    await press(/^Stop$/);
    await screen.notification(/^The run has stopped/);
    await lensOf(document, /^stopped · 1 file$/);
    rmSync(sign);
    await press(/^Resume$/);
    await agree();
    await finished();
  });

  it("tells of a failure from before its first look, and marks a task done whose agent changed nothing", async () => {
    await openPlan({}, () => void shop.run("run", "tasks.md", "--agent", "true"));
    await choose(/csv"? failed/, "Mark as Done");
    await eventually(() => assert.equal(shop.states(), "csv:done"));
  });

  it("grants a protected file from the light bulb, and undoes the task", async () => {
    await openPlan({ "orchplan.agent": "echo {} > .mcp.json; echo 'Needs: .mcp.json - a new server'" });
    await press(/^Run the plan$/);
    await agree();
    await expectCodes(document.uri, ["task_question"]);
    const fixed = applyFix(document, rangeOf(document, "Write csv").start, /^Allow "csv"/);
    const pick = await screen.pick(/^Which files may csv change/);
    assert.deepEqual(pick.labels, [".mcp.json a new server"]);
    pick.answer(pick.choices);
    await Promise.all([fixed, finished()]);

    void commands.executeCommand("orchplan.undoTask", { uri: document.uri.toString(), list: 0, id: "csv" });
    await choose(/^Undo "csv"\?/, "Undo");
    await screen.notification(/^"csv" is reverted on main, and held/);
    assert.equal(existsSync(join(shop.path, ".mcp.json")), false);
  });

  it("has one alert for a renamed task, and keeps its work on the board after the end", async () => {
    await openPlan();
    shop.start().csv.write({ "src/csv/a.txt": "a\n" });
    await commands.executeCommand("orchplan.preview");
    const page = await screen.page();
    shop.write({ "tasks.md": listOf(item("tsv")) });
    await eventually(() => assert.equal(page.last("run").run.orphans.length, 1));
    assert.equal(page.last("run").run.warnings.filter((text) => text.includes("csv")).length, 1);
    await press(/^End the run$/);
    await choose(/^End this run\?/, "End the Run");
    await screen.notification(/^The run has ended\. The work of "csv" stays\.$/);
    await eventually(() => assert.equal(page.last("run").ended.kept[0].id, "csv"));
  });
});
