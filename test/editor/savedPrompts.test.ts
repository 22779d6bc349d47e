import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { commands, ConfigurationTarget, TabInputTextDiff, window, workspace } from "vscode";
import { codexSkill, codexTask } from "../support/audit/homes";
import {
  applyFix,
  carryOut,
  diagnosticsOf,
  discardEditors,
  editorShowing,
  eventually,
  expectText,
  lensOf,
  openFile,
  rangeOf,
  replaceText,
} from "../support/editor/api";
import { inHome, problems, read, removeTasks, write } from "../support/editor/home";
import { useScreen } from "../support/editor/screen";

const WRITE = "Write the new prompt";
const recordOf = (id) => `~/.codex/automations/${id}/automation.toml`;
const promptOf = (id) => JSON.parse(/^prompt = (".*")$/m.exec(read(recordOf(id)))[1]);
const diffTabs = () =>
  window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(({ input }) => input instanceof TabInputTextDiff));
const save = () => commands.executeCommand("workbench.action.files.save");
const setAutoSave = (value) =>
  workspace.getConfiguration("files").update("autoSave", value, ConfigurationTarget.Global);

describe("editing a saved prompt", () => {
  const screen = useScreen();
  beforeEach(removeTasks);
  // The next review cannot start before this one has put its diff away.
  afterEach(() => eventually(() => assert.equal(diffTabs().length, 0)));

  async function editPrompt(id, file = `${id}.md`) {
    const opened = commands.executeCommand("orchplan.editSavedPrompt");
    (await screen.pick(/whose prompt/)).choose(`codex:${id}`);
    await opened;
    return editorShowing(file);
  }

  /** Opens a new task's prompt, and types "Mine. " at its start. */
  async function beginToEdit(id, prompt = "Report the news.") {
    write(codexTask(id, prompt));
    const { document } = await editPrompt(id);
    await replaceText(document, "Report", "Mine. Report");
    return document;
  }

  const saveAndReview = (question = /Enter writes it/) => save().then(() => screen.pick(question));

  it("writes what the diff shows after typing in it, and can undo that", async () => {
    const document = await beginToEdit("typed");
    const review = await saveAndReview();
    await replaceText(document, "news.", "news. Last.");
    review.choose(WRITE);
    const readBack = await screen.notification(/Saved: yes/);
    assert.equal(promptOf("typed"), "Mine. Report the news. Last.");
    readBack.choose("Undo");
    await expectText(document, "Report the news.");
    assert.equal(promptOf("typed"), "Report the news.");
  });

  it("keeps the other side's change on Enter in a conflict, and leads back to the review", async () => {
    const document = await beginToEdit("conflict");
    write(codexTask("conflict", "Report theirs."));
    const review = await saveAndReview(/changed meanwhile/);
    review.answer(review.choices[0]);
    await lensOf(document, /Changed in the scheduler meanwhile/);
    assert.equal(promptOf("conflict"), "Report theirs.");

    await eventually(() => assert.equal(diffTabs().length, 0));
    const reviewed = carryOut((await lensOf(document, /Review and Write/))["command"]);
    (await screen.pick(/changed meanwhile/)).choose(WRITE);
    await reviewed;
    assert.equal(promptOf("conflict"), "Mine. Report the news.");
  });

  it("writes nothing if the task changes during the review", async () => {
    const document = await beginToEdit("raced");
    const review = await saveAndReview();
    write(codexTask("raced", "Report theirs."));
    review.choose(WRITE);
    await screen.notification(/nothing was written/);
    assert.deepEqual([promptOf("raced"), document.getText()], ["Report theirs.", "Mine. Report the news."]);
  });

  it("stays calm when the review is cancelled, and keeps the edits until they are discarded", async () => {
    const edited = await beginToEdit("cancelled");
    (await saveAndReview()).answer();
    await eventually(() => assert.equal(diffTabs().length, 0));
    await lensOf(edited, /Not written to the scheduler yet/);
    assert.deepEqual(screen.notifications(), []);
    await discardEditors();
    const { document } = await editPrompt("cancelled");
    await expectText(document, "Mine. Report the news.");
    await carryOut((await lensOf(document, /Discard Edits/))["command"]);
    await expectText(document, "Report the news.");
  });

  it("withdraws the question when its diff leaves the screen", async () => {
    const document = await beginToEdit("closed");
    const review = await saveAndReview();
    await window.showTextDocument(document);
    await eventually(() => assert.equal(review.isOpen, false));
    assert.equal(promptOf("closed"), "Report the news.");
  });

  it("never writes on Auto Save, says so calmly, and writes on a save by hand", async () => {
    await setAutoSave("afterDelay");
    try {
      const document = await beginToEdit("auto");
      await screen.notification(/Auto Save keeps your edits/);
      assert.deepEqual(
        [promptOf("auto"), document.getText(), screen.notifications().map(({ kind }) => kind)],
        ["Report the news.", "Mine. Report the news.", ["info"]],
      );
      (await saveAndReview()).choose(WRITE);
      await screen.notification(/Saved: yes/);
      assert.equal(promptOf("auto"), "Mine. Report the news.");
    } finally {
      await setAutoSave("off");
    }
  });

  it("reads the prompt again on Refresh and on Revert File", async () => {
    write(codexTask("reread", "Report one."));
    const { document } = await editPrompt("reread");
    write(codexTask("reread", "Report two."));
    await commands.executeCommand("orchplan.refreshSavedTasks");
    await expectText(document, "Report two.");
    await replaceText(document, "Report", "Mine. Report");
    write(codexTask("reread", "Report six."));
    await commands.executeCommand("workbench.action.files.revert");
    await expectText(document, "Report six.");
  });

  it("says that a file is read-only when it opens, and offers no review", async () => {
    write(codexTask("locked", "Report."));
    chmodSync(inHome(recordOf("locked")), 0o444);
    const { document } = await editPrompt("locked");
    await lensOf(document, /it is read-only/);
    await replaceText(document, "Report", "Mine. Report");
    await save();
    assert.deepEqual((await screen.notification(/it is read-only/)).labels, ["Copy the Text"]);
    assert.equal(diffTabs().length, 0);
  });

  it("opens a task with broken TOML at its fault", async () => {
    write({ [recordOf("broken")]: 'id = "broken"\nprompt = "Say "hi""\n' });
    const editor = await editPrompt("broken", "broken/automation.toml");
    await eventually(() => assert.equal(editor.selection.active.line, 1));
    await eventually(() =>
      assert.deepEqual(
        problems().map(({ path, severity }) => [path, severity]),
        [[editor.document.uri.path, 0]],
      ),
    );
  });

  it("checks a draft while it is typed, and points a moved skill to its new place", async () => {
    write(codexSkill("digest"));
    const text = '---\nscheduler: "codex" # the app\n---\nRun [$digest](/old/digest/SKILL.md).\n';
    const { document } = await openFile("draft.md", text);
    await applyFix(document, rangeOf(document, "digest").start, /Point to/);
    assert.match(document.getText(), /\.codex\/skills\/digest\/SKILL\.md\)/);
    await eventually(() =>
      assert.deepEqual(
        diagnosticsOf(document.uri).filter(({ severity }) => severity <= 1),
        [],
      ),
    );
    const { uri } = (await openFile("slip.md", "---\nscheduler: codx\n---\nReport.\n")).document;
    await eventually(() => assert.match(diagnosticsOf(uri)[0].message, /Did you mean "codex"\?/));
  });
});
