import { commands, type ExtensionContext, window } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { AuditReport, TaskReport } from "../../../server/src/protocol/audit";
import { inert } from "../handoff/ask";
import { ChainGraph } from "./chain";
import { CurrentAudit } from "./currentAudit";
import { registerJudging } from "./judging";
import { destinationOfTask, forNotification, reveal, VIEW } from "./places";
import { registerProblems } from "./problems";
import { registerPrompts } from "./prompts";
import { registerPromptFeatures } from "./prompts/features";
import { LiveChecks } from "./prompts/liveChecks";
import { PromptStore } from "./prompts/store";
import type { Row } from "./rows";
import { askerOf } from "./server";
import { createTree } from "./tree";
import { followUserActions } from "./userActions";
import { registerWatch } from "./watch";

async function pickTask({ tasks }: AuditReport): Promise<TaskReport | undefined> {
  if (tasks.length === 0) {
    void window.showInformationMessage("No scheduler on this machine holds an agent task.");
    return undefined;
  }
  const items = tasks.map((task) => ({
    task,
    label: inert(task.name),
    description: inert(task.key),
    detail: task.schedule && inert(task.schedule.words),
  }));
  const options = { placeHolder: "The task whose prompt to edit", matchOnDescription: true };
  return (await window.showQuickPick(items, options))?.task;
}

export function registerSavedTasks(context: ExtensionContext, client: BaseLanguageClient): void {
  const ask = askerOf(client);
  const current = new CurrentAudit(ask);
  const store = new PromptStore(ask, context.workspaceState);
  const checks = new LiveChecks(ask, current);
  const chain = new ChainGraph(context, current);
  const view = createTree(context, current, store);

  async function auditNow(): Promise<AuditReport | undefined> {
    await window.withProgress({ location: { viewId: VIEW } }, () => current.refresh());
    if (current.failure !== undefined) void window.showErrorMessage(forNotification(current.failure));
    return current.audit?.report;
  }

  async function showAudit(): Promise<void> {
    const report = await auditNow();
    if (!report) return;
    chain.show();
    if (report.findings.length > 0) await commands.executeCommand("workbench.panel.markers.view.focus");
  }

  async function editPrompt(row?: Row): Promise<void> {
    const report = await auditNow();
    if (!report) return;
    const task = row?.task === undefined ? await pickTask(report) : report.tasks.find(({ key }) => key === row.task);
    if (!task) return;
    if (task.prompt === undefined)
      void window.showWarningMessage(forNotification(`The prompt of ${task.key} cannot be read. ${task.conclusion}`));
    await reveal(destinationOfTask(task), { preview: false });
  }

  context.subscriptions.push(
    current,
    store,
    checks,
    chain,
    registerPrompts(store, current),
    registerPromptFeatures(checks),
    registerJudging(ask, current, store),
    registerProblems(current, checks, (document) => store.hasEdits(document)),
    followUserActions(current, view, client),
    registerWatch(current, context.globalState),
    commands.registerCommand("orchplan.refreshSavedTasks", () => auditNow().then(() => undefined)),
    commands.registerCommand("orchplan.auditSavedTasks", showAudit),
    commands.registerCommand("orchplan.editSavedPrompt", editPrompt),
  );
}
