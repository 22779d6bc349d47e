import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { eventually, useWorkbench } from "../../support/editor/ui";
import { Workbench } from "../../support/editor/workbench";
import { gitEnv } from "../../support/git";
import { checkoutAt, INDEX, item, lines, listOf, needingShell, shopWith, WORK } from "../../support/runs";
import { folderWith, writeFiles } from "../../support/scratch";

/** It fails, or waits, while the home folder has a file of that name for its task. */
const AGENT = lines(
  'echo "Working on $ORCHPLAN_TASK"',
  'test ! -e "$HOME/fail-$ORCHPLAN_TASK" || exit 3',
  WORK,
  'while test -e "$HOME/wait-$ORCHPLAN_TASK"; do sleep 0.2; done',
);

needingShell.describe("a run in the editor", function () {
  this.timeout(360_000);
  const temporary = folderWith();
  const editor = useWorkbench({
    viewport: { width: 1366, height: 768 },
    homeFiles: { "agent.sh": AGENT },
    files: {
      "index.txt": INDEX,
      ".vscode/settings.json": JSON.stringify({ "orchplan.run.agent": "exit 9", "orchplan.run.check": "exit 9" }),
    },
    env: { ...gitEnv, TMPDIR: temporary },
  });
  let shop;
  before(() => {
    shop = checkoutAt(editor.workspace);
    shop.git("init", "--initial-branch=main");
    shop.commit();
  });
  afterEach(async function () {
    await editor.command("Notifications: Clear All Notifications");
    // A runner outlives the editor, so a failed test must not leave one behind.
    const { runnerPid } =
      this.currentTest.state === "failed" && existsSync(join(shop.path, "third.md"))
        ? shop.json("status", "third.md")
        : {};
    if (runnerPid) process.kill(runnerPid, "SIGINT");
  });

  const card = (id, state?) =>
    editor.webview().locator(`.card[data-id="${id}"]${state ? `[data-state="${state}"]` : ""}`);
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text, { exact: true });
  const row = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const toast = (text) => editor.page.locator(".notification-toast", { hasText: text });
  const worktreeOf = (id) => checkoutAt(`${editor.workspace}.worktrees/${id}`);
  const subjects = () => shop.git("log", "--format=%s");
  const reload = () => Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);

  async function press(id, action) {
    await card(id).hover();
    await card(id).locator(`[data-action="${action}"]`).click();
  }

  async function showPlan(name, ...items) {
    shop.commit({ [name]: listOf(...items) });
    await editor.open(name);
    await editor.command("OrchPlan: Preview OrchPlan");
    await editor.webview().locator(".card").first().waitFor();
  }

  it("takes tasks from start to merged, and asks for the agent though the workspace names one", async () => {
    await showPlan("first.md", item("csv"), item("guide", "depends_on: [csv]"));
    await press("csv", "start");
    await row("Another command").click();
    await editor.page.getByText("The agent's command line").waitFor();
    await editor.page.keyboard.type('sh "$HOME/agent.sh"');
    await editor.page.keyboard.press("Enter");
    await lens("running · 1 file").waitFor();
    assert.match(worktreeOf("csv").read("src/csv/brief.md"), /^# Task `csv`: Write csv/);
    await editor.screenshot("run-started");
    await editor.command("Terminal: Kill All Terminals");

    await press("csv", "review");
    await editor.page
      .locator(".monaco-diff-editor .modified", { hasText: /Write\scsv/ })
      .first()
      .waitFor();
    await editor.open("first.md");
    // For a moment the editor shows the lenses that it remembers, which do nothing.
    await eventually(async () => {
      if (!subjects().includes("csv")) await lens("Finish").click({ timeout: 3000 });
      await toast("landed").waitFor({ timeout: 10_000 });
    });
    await toast(/csv landed on main as \w+, with 1 file\. No check ran/).waitFor();
    await card("csv", "done").waitFor();

    await editor.command("OrchPlan: Start a Task");
    await row("guide").click();
    await eventually(() => worktreeOf("guide").read("src/guide/brief.md"));
    worktreeOf("guide").write({ "index.txt": INDEX.replace("a", "guide") });
    await lens("running · 2 files").waitFor();
    await editor.command("OrchPlan: Finish a Task");
    await row("guide").click();
    await editor.page.locator(".terminal-wrapper.active").waitFor({ state: "hidden" });
    await toast("The run has finished, with 2 tasks done on main.").waitFor();
    assert.match(subjects(), /^guide: Write guide\ncsv: Write csv\n/);

    await press("guide", "review");
    await editor.page
      .locator(".multiDiffEditor .view-line", { hasText: /^guide$/ })
      .first()
      .waitFor();
    await editor.screenshot("run-review");
    await editor.webview().locator('[data-action="end"]').first().click();
    await toast("The run has ended.").waitFor();
  });

  it("shows a conflict and a stray of a run from the command line while they last", async () => {
    await showPlan("second.md", item("left"), item("right"));
    shop.json("start", "second.md");
    const [left, right] = [worktreeOf("left"), worktreeOf("right")];
    const conflict = editor.webview().locator('.conflict[data-tasks="left right"]');
    const squiggles = editor.page.locator(".squiggly-error");
    left.write({ "index.txt": left.read("index.txt").replace("h\n", "left\n") });
    right.write({ "index.txt": right.read("index.txt").replace("h\n", "right\n") });
    await conflict.waitFor();
    await eventually(async () => assert.equal(await squiggles.count(), 2));
    await editor.screenshot("run-conflict");
    right.git("checkout", "index.txt");
    await conflict.waitFor({ state: "detached" });
    await eventually(async () => assert.equal(await squiggles.count(), 0));

    right.write({ "src/left/a.txt": "a\n" });
    await editor.page.locator(".view-line").first().click();
    await editor.goTo(6, 10);
    assert.match(await editor.hover("outside its scope"), /It is held by "left"/);
    await editor.page.keyboard.press("Escape");
    await editor.quickFix('to the scope of "right"');
    // The fix is not saved yet.
    await press("right", "finish");
    await card("right", "done").waitFor();
    assert.equal(shop.read("src/left/a.txt"), "a\n");
  });

  it("runs a whole plan through a reload, tells of a failure once, and retries", async () => {
    writeFiles(editor.home, { "wait-slow": "", "fail-flaky": "" });
    await showPlan("third.md", item("slow"), item("flaky"), item("last", "depends_on: [slow]"));
    await lens("Run the plan").click();
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Run" }).click();
    await toast('"flaky" failed. The agent ended with status 3.').waitFor();
    await card("flaky", "failed").click();
    await editor.webview().getByText("Working on flaky").first().waitFor();
    await editor.screenshot("run-failed");
    const { runnerPid } = shop.json("status", "third.md");

    await reload();
    await card("slow", "running").waitFor({ timeout: 120_000 });
    await card("flaky", "failed").waitFor();
    assert.equal(shop.json("status", "third.md").runnerPid, runnerPid);
    assert.equal(await toast("failed").count(), 0);

    rmSync(join(editor.home, "fail-flaky"));
    await press("flaky", "retry");
    await card("flaky", "done").waitFor();
    await editor.webview().locator('[data-action="stop"]').click();
    await toast("The run has stopped: 1 of 3 tasks done").waitFor();

    rmSync(join(editor.home, "wait-slow"));
    await editor.webview().locator('[data-action="runPlan"]').click();
    await toast("The run has finished, with 3 tasks done on main.").waitFor();
    assert.match(subjects(), /^last: .*\nslow: .*\nflaky: /);
  });

  it("tells of a failure that came before its first look at the run", async () => {
    // The editor follows a repository outside the workspace only once a plan of it is open.
    const other = shopWith({ "tasks.md": listOf(item("quick")) });
    other.run("run", "tasks.md", "--agent", "exit 4");
    await editor.open(relative(editor.workspace, join(other.path, "tasks.md")));
    await toast('"quick" failed. The agent ended with status 4.').waitFor();
  });

  it("lets a newcomer try a run, in which a stray and a conflict come and go", async () => {
    await editor.command("OrchPlan: Try a Run");
    await editor.page.locator(".squiggly-warning").waitFor();
    await editor.webview().locator('.conflict[data-tasks="csv pdf"]').waitFor();
    await card("pdf").click();
    await editor.webview().getByText("scripted stand-in").first().waitFor();
    await toast("The run has finished, with 5 tasks done on main.").waitFor({ timeout: 100_000 });
    assert.equal(await editor.page.locator(".squiggly-warning, .squiggly-error").count(), 0);
    const trial = readdirSync(temporary).find((name) => name.startsWith("orchplan-try-"));
    const scratch = checkoutAt(join(temporary, trial, "shop"));
    assert.match(scratch.read("src/formats.js"), /^export const formats = \["json"(, "(csv|pdf)"){2}\];\n$/);
    assert.deepEqual(
      ["src/csv/icon.svg", "src/button/icon.svg"].map((path) => existsSync(join(scratch.path, path))),
      [false, true],
    );
  });

  it("names the task in its own window, and warns of an edit outside its scope before it is saved", async () => {
    shop.commit({ "fourth.md": listOf(item("own"), item("other")), "src/other/a.txt": "a\n", "src/own/a.txt": "a\n" });
    await editor.open("fourth.md");
    shop.json("start", "fourth.md", "own");
    await lens("running").waitFor();
    await editor.goTo(3);
    const opened = editor.page.context().waitForEvent("page");
    await editor.command("OrchPlan: Open a Task's Worktree");
    const own = Object.assign(new Workbench(), { page: await opened, workspace: worktreeOf("own").path });
    own.page.setDefaultTimeout(45_000);
    const status = (text) => own.page.locator(".statusbar-item", { hasText: text });
    await status("Task own").waitFor({ timeout: 120_000 });

    for (const path of ["src/own/a.txt", "src/other/a.txt"]) {
      await own.open(path);
      await own.page.keyboard.type("x");
    }
    const warnings = own.page.locator(".notification-toast", { hasText: "outside the scope" });
    await warnings.filter({ hasText: /src\/other\/a\.txt .* held by "other"/ }).waitFor();
    assert.equal(await warnings.count(), 1);
    await own.page.keyboard.press("ControlOrMeta+s");
    await status("1 file outside its scope").waitFor();
    await own.screenshot("run-task-window");
    await own.page.close();
  });
});
