import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beginComment, lineInDiff } from "../../support/reviewDiff";
import { useWorkbench } from "../../support/editor/ui";
import { Workbench } from "../../support/editor/workbench";
import { gitEnv } from "../../support/git";
import { checkoutAt, item, listOf, needingShell } from "../../support/runs";
import { folderWith } from "../../support/scratch";
import { acpStandIn } from "../../support/acpStandIn";

/** It asks, then writes what it was told, and then what the review's comment said. */
const AGENT = acpStandIn(String.raw`
  const answer = /Use (\w+), please/.exec(prompt)?.[1];
  const comment = /src\/csv\/write\.js:\d+[^]*Name this\./.exec(prompt)?.[0];
  read("tasks.md");
  if (comment) write("src/csv/review.txt", comment);
  else if (answer) write("src/csv/write.js", '// Writes orders.\nconst x = "' + answer + '";\n');
  else return "Shall <b>commas</b> or tabs part the columns?\nOutcome: blocked";
  return "Orders can be exported.\nOutcome: done";`);

needingShell.describe("a run in the editor", function () {
  this.timeout(360_000);
  const temporary = folderWith();
  const editor = useWorkbench({
    viewport: { width: 1366, height: 768 },
    files: {
      ".vscode/settings.json": JSON.stringify({ "orchplan.run.agent": "exit 9", "orchplan.run.check": "exit 9" }),
    },
    settings: { "comments.openView": "never" },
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
    for (const checkout of this.currentTest.state === "failed" ? [shop, trial()] : []) {
      const pid = checkout && existsSync(join(checkout.path, "tasks.md")) && checkout.status().runnerPid;
      if (pid) process.kill(pid, "SIGINT");
    }
  });

  const board = () => editor.webview();
  const card = (id, facts = "") => board().locator(`.card[data-id="${id}"]${facts}`);
  const lens = (text) => editor.page.locator(".codelens-decoration").getByText(text, { exact: true });
  const toast = (text) => editor.page.locator(".notification-toast", { hasText: text });
  const statusItem = (text, { page } = editor) => page.locator(".statusbar-item", { hasText: text });
  const reload = () => Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);

  function trial() {
    const folder = readdirSync(temporary).find((name) => name.startsWith("orchplan-try-"));
    return folder && checkoutAt(join(temporary, folder, "shop"));
  }

  it("goes from a question through a review with a comment to the report", async () => {
    shop.commit({ "tasks.md": listOf(item("csv")) });
    shop.git("config", "orchplan.agent", AGENT);
    shop.git("config", "orchplan.review", "true");
    await editor.open("tasks.md");
    await editor.command("OrchPlan: Preview OrchPlan");
    await board().locator('[data-action="runPlan"]').click();
    const dialog = editor.page.locator(".monaco-dialog-box", { hasText: /once you approve it[^]*Check: none/ });
    await dialog.getByRole("button", { name: "Run", exact: true }).click();

    await toast("Shall <b>commas</b> or tabs").waitFor();
    await editor.page.locator(".squiggly-warning").waitFor();
    await reload();
    await statusItem("1 task needs you").click();
    await board().locator("textarea:focus").waitFor();
    assert.equal(await toast("commas").count(), 0);
    await editor.page.keyboard.type("Use tabs, please.\n");

    await toast("review").getByRole("button", { name: "Review" }).click();
    await beginComment(editor, "tabs");
    await editor.page.keyboard.type("Name this.");
    await editor.page.locator(".review-widget").getByRole("button", { name: "Add Comment" }).click();
    await editor.page.locator(".review-widget .comment-body", { hasText: "Name this." }).waitFor();
    await editor.screenshot("run-comment");
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Send Back" }).click();
    await editor.page.getByText("Send csv back with 1 comment on its lines").waitFor();
    await editor.page.keyboard.press("Enter");

    await card("csv", '[data-phase="review"]').filter({ hasText: "2 files" }).waitFor();
    await board().locator('.needs [data-action="review"]').click();
    await lineInDiff(editor, /Name\sthis/).waitFor();
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Approve" }).click();
    await toast("The run has finished").getByRole("button", { name: "Report" }).click();
    assert.match(shop.read("src/csv/review.txt"), /^src\/csv\/write\.js:2\n.*const x = "tabs";\n.*Name this\.$/);

    await editor.page.locator(".tab.active", { hasText: "Report: tasks.md" }).waitFor();
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Copy the Report" }).click();
    await toast("The report is on the clipboard").waitFor();
    assert.match(await editor.page.evaluate(() => navigator.clipboard.readText()), /Orders can be exported\./);
  });

  it("lets a newcomer try a run, with a claim, a conflict, a question and the timeline", async () => {
    await editor.command("OrchPlan: Try a Run");
    await board().locator('.conflict[data-tasks="csv pdf"]').waitFor();
    await editor.page.locator(".squiggly-info").waitFor();
    await editor.screenshot("trial-conflict");
    await board().getByLabel("Your answer to guide").waitFor({ timeout: 150_000 });
    await editor.screenshot("trial-question");
    await board().getByLabel("Your answer to guide").fill("Download");
    await editor.page.keyboard.press("Enter");
    await toast("The run has finished, with 5 tasks done on main.").waitFor();
    await board().locator(".timeline-row.chain").first().waitFor();
    await lens("5 of 5 done").waitFor();
    await editor.screenshot("trial-timeline");
    assert.equal(
      await editor.page.locator(".squiggly-warning, .squiggly-error, .notification-toast .codicon-error").count(),
      0,
    );
    assert.match(trial().read("src/formats.js"), /^export const formats = \["json"(, "(csv|pdf)"){2}\];\n$/);
    assert.match(trial().read("docs/export.md"), /Choose Download,/);
  });

  it("warns of a stray in a task's own window, allows it there, and offers to close the window", async () => {
    shop.commit({ "own.md": listOf(item("own"), item("other")), "src/other/a.txt": "a\n", "src/own/a.txt": "a\n" });
    await editor.open("own.md");
    const [{ worktree }] = shop.json("start", "own.md", "own").started;
    await lens("by hand").waitFor();
    await editor.goTo(3);
    const opened = editor.page.context().waitForEvent("page");
    await editor.command("OrchPlan: Open a Task's Worktree");
    const own = Object.assign(new Workbench(), { page: await opened, workspace: worktree });
    own.page.setDefaultTimeout(90_000);
    await statusItem("Task own", own).waitFor({ timeout: 120_000 });

    for (const path of ["src/own/a.txt", "src/other/a.txt"]) {
      await own.open(path);
      await own.page.keyboard.type("x");
    }
    const warnings = own.page.locator(".notification-toast", { hasText: "outside the scope" });
    await warnings.filter({ hasText: /src\/other\/a\.txt .* held by "other"/ }).waitFor();
    assert.equal(await warnings.count(), 1);
    await own.page.keyboard.press("ControlOrMeta+s");
    await statusItem("1 file outside its scope", own).waitFor();
    await own.screenshot("run-task-window");
    await warnings.getByRole("button", { name: "Allow It" }).click();
    await statusItem("outside its scope", own).waitFor({ state: "hidden" });
    await statusItem("Task own", own).click();
    await own.page.locator(".quick-input-list .monaco-list-row", { hasText: "Finish" }).click();
    await own.page.getByRole("button", { name: "Close the Window" }).waitFor();
    assert.deepEqual([shop.read("src/own/a.txt"), shop.read("src/other/a.txt")], ["xa\n", "xa\n"]);
    await own.page.close();
  });
});
