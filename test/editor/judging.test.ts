import assert from "node:assert/strict";
import { commands, ConfigurationTarget, workspace } from "vscode";
import { codexTask } from "../support/audit/homes";
import { agentAnswering } from "../support/audit/judge";
import { editorShowing, eventually } from "../support/editor/api";
import { expectProblems, problems, removeTasks, write } from "../support/editor/home";
import { useScreen } from "../support/editor/screen";

const setAgent = (command?: string) =>
  workspace.getConfiguration("orchplan.savedTasks").update("agent", command, ConfigurationTarget.Global);

describe("judging saved tasks", () => {
  const screen = useScreen();
  const consent = () => screen.notification(/Send 2 saved tasks/);

  async function beginToJudge(agent) {
    await setAgent(agent.command);
    write({ ...codexTask("weekly", "Report."), ...codexTask("yearly", "Run $gone, and report.") });
    await commands.executeCommand("orchplan.refreshSavedTasks");
    await expectProblems("skill_missing");
    void commands.executeCommand("orchplan.judgeSavedTasks");
  }

  beforeEach(removeTasks);
  after(async () => {
    await setAgent(undefined);
    removeTasks();
    await commands.executeCommand("orchplan.refreshSavedTasks");
  });

  it("shows the text that would be sent, and keeps every finding if the agent gives no JSON", async () => {
    const agent = agentAnswering("All is well.", "As I said.");
    await beginToJudge(agent);
    const before = problems();
    (await consent()).choose("Show the Text");
    assert.match((await editorShowing("What is sent.md")).document.getText(), /^# Brief: judge saved tasks/);
    assert.equal(agent.calls().length, 0);

    (await consent()).choose("Judge");
    await screen.notification(/Nothing was judged\. The agent's answer holds no JSON/);
    assert.equal(agent.calls().length, 2);
    assert.deepEqual(problems(), before);
  });

  it("stops the agent on Cancel", async () => {
    const agent = agentAnswering();
    await beginToJudge(agent);
    (await consent()).choose("Judge");
    const pid = await eventually(() => agent.calls()[0].pid);
    (await screen.progress(/is judging 2 saved tasks/)).answer();
    await eventually(() => assert.throws(() => process.kill(pid, 0), /ESRCH/));
  });
});
