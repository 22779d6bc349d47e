import assert from "node:assert/strict";
import { commands, ConfigurationTarget, Uri, window, workspace } from "vscode";
import { codexSkill, codexTask } from "../support/audit/homes";
import { discardEditors, editorShowing, eventually, expectText, replaceText } from "../support/editor/api";
import { expectProblems, inHome, problems, remove, removeTasks, write } from "../support/editor/home";
import { useScreen } from "../support/editor/screen";

const refresh = () => commands.executeCommand("orchplan.refreshSavedTasks");

describe("the audit of saved tasks", () => {
  const screen = useScreen();
  let page;

  const cardsWith = (text: string) =>
    page
      .last("graph")
      .page.graph.columns.flatMap(({ cards }) =>
        cards.filter(({ title, label }) => `${label} ${title}`.includes(text)),
      );
  const click = (text: string) => eventually(() => page.send({ type: "reveal", id: cardsWith(text)[0].id }));

  async function auditOf(files) {
    removeTasks();
    write(files);
    await commands.executeCommand("orchplan.auditSavedTasks");
    page = await screen.page();
  }

  after(() => commands.executeCommand("workbench.action.closePanel"));

  it("leads from a red card, and from a task whose folder is gone, to the place of the fault", async () => {
    await auditOf({
      ...codexTask("moved", "Report.", { cwds: ["~/gone"] }),
      ...codexTask("a", "Run $lost and report."),
    });
    for (const [card, file, severity] of [
      ["moved", "moved/automation.toml", 0],
      ["lost", "a/automation.toml", 1],
    ] as const) {
      await click(card);
      const editor = await editorShowing(file);
      await eventually(() => {
        const problem = problems().find(({ path }) => path.endsWith(file));
        assert.deepEqual([problem.severity, problem.range.start], [severity, editor.selection.start]);
      });
    }
  });

  it("shows a deleted skill as one finding with every task that it breaks", async () => {
    await auditOf({
      ...codexTask("one", "Run $gone, then $a, and report."),
      ...codexTask("two", "Run $b and report."),
      ...codexSkill("a", "Run $gone."),
      ...codexSkill("b", "Run $gone."),
    });
    await expectProblems("skill_missing");
    assert.match(problems()[0].message, /"gone".*It affects one and two/);
  });

  it("drops a finding when its skill is mended and saved, and looks again when the view opens", async () => {
    await auditOf({ ...codexTask("nightly", "Run $a and report."), ...codexSkill("a", "Run $gone.") });
    await expectProblems("skill_missing");
    const { document } = await window.showTextDocument(Uri.file(inHome("~/.codex/skills/a/SKILL.md")), {
      viewColumn: 1,
    });
    await replaceText(document, "$gone", "the tests");
    await document.save();
    await expectProblems();
    await eventually(() => assert.deepEqual([cardsWith("nightly").length, cardsWith("gone").length], [1, 0]));

    await discardEditors();
    remove("~/.codex/skills/a");
    await commands.executeCommand("orchplan.savedTasks.focus");
    await expectProblems("skill_missing");
    await commands.executeCommand("workbench.action.closeSidebar");
  });

  it("shows the new text of a prompt that was closed and then mended on disk", async () => {
    await auditOf(codexTask("weekly", "Report, as we discussed."));
    await click("weekly");
    await editorShowing("weekly.md");
    await discardEditors();
    await auditOf(codexTask("weekly", "Report, and then stop it."));
    await expectProblems();
    await click("weekly");
    await expectText((await editorShowing("weekly.md")).document, "Report, and then stop it.");
  });

  it("shows no old findings when an audit fails, and says why", async () => {
    await auditOf(codexTask("t", "Run $lost and report."));
    await expectProblems("skill_missing");
    write({ "~/.orchplan.json": "{" });
    await refresh();
    await screen.notification(/\.orchplan\.json/);
    await eventually(() => assert.match(page.last("graph").page.empty, /Cannot audit/));
    await expectProblems();
    remove("~/.orchplan.json");
    await refresh();
    await expectProblems("skill_missing");
  });
});

describe("the watch on saved tasks", () => {
  const screen = useScreen();
  const expectCount = (count) =>
    eventually(() => assert.equal(screen.statusItems.at(-1).text.replace(/\D/g, ""), String(count)));

  /** Notifications come in order, so once this one is there, any other would be too. */
  async function expectOnlyNotification(text: RegExp) {
    const notification = await screen.notification(text);
    assert.deepEqual(screen.notifications(), [notification]);
    return notification;
  }

  beforeEach(async () => {
    removeTasks();
    write({
      ...codexTask("old", "Report, as we discussed."),
      ...codexTask("digest", "Run $summary and report."),
      ...codexSkill("summary"),
    });
    await refresh();
    await commands.executeCommand("orchplan.watchSavedTasks");
    await expectCount(1);
  });
  afterEach(() => workspace.getConfiguration().update("orchplan.savedTasks.watch", false, ConfigurationTarget.Global));

  it("tells of a skill that is deleted, not of what was on screen before, and again if it is deleted again", async () => {
    for (let round = 0; round < 2; round++) {
      remove("~/.codex/skills/summary");
      await expectCount(2);
      (await expectOnlyNotification(/Saved task "digest": No skill is named "summary"/)).answer();
      write(codexSkill("summary"));
      await expectCount(1);
    }
  });

  it("tells of a new task's fault, with its name as plain text, and leads to it", async () => {
    write(codexTask("new", "Run $lost and report.", { name: "[x](command:a)" }));
    const notification = await expectOnlyNotification(/\(command:a\).*lost/);
    assert.doesNotMatch(notification.text, /\]\(/);
    notification.choose("Show");
    await editorShowing("new/automation.toml");
  });

  it("puts many new faults into one notification", async () => {
    write(codexTask("many", "Run $a1. Run $b2. Run $c3. Run $d4. Report."));
    await expectOnlyNotification(/4 new faults, in "many"/);
  });
});
