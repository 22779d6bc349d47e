import { commands, type Diagnostic, type ExtensionContext, languages, Uri, ViewColumn, window } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { AuditRequests, Finding } from "../../../server/src/protocol/audit";
import { GraphPanel } from "../preview/graphPanel";
import { PromptEditing } from "./editing";
import { diagnosticOf, locationOf, promptUri } from "./places";
import { PromptFiles } from "./promptFiles";
import { askerOf, reasonOf } from "./server";
import { type Row, TaskTree } from "./tree";

type Audit = AuditRequests["orchplan/auditSavedTasks"]["result"];

const VIEW = "orchplan.savedTasks";

function entryOf(finding: Finding): [Uri, Diagnostic[]] {
  const { uri, range } = locationOf(finding);
  const routing =
    finding.sourceOwner === "saved-task"
      ? ""
      : ` Needed by ${finding.tasks.join(", ")}; its owner is ${finding.sourceOwner}.`;
  return [uri, [diagnosticOf(range, { ...finding, message: finding.message + routing })]];
}

export function registerSavedTasks(context: ExtensionContext, client: BaseLanguageClient): void {
  const ask = askerOf(client);
  let reading: Promise<Audit> | undefined;
  let last: Audit | undefined;
  /** Problems has the findings only once the person has asked for an audit. */
  let audited = false;

  const read = () => (reading ??= ask("orchplan/auditSavedTasks", {}).then((audit) => (last = audit)));
  const ownerOf = ({ fsPath }: Uri) =>
    last?.report.tasks.find(
      ({ promptFile }) => promptFile && Uri.file(promptFile).fsPath === fsPath && /\.(md|txt|prompt)$/.test(promptFile),
    )?.owner;
  const entries = () => (audited ? (last?.report.findings.map(entryOf) ?? []) : []);
  const diagnosticsIn = (file: Uri) =>
    entries().flatMap(([uri, found]) => (uri.toString() === file.toString() ? found : []));
  const outdated = () => void reporting(refresh)();
  const diagnostics = languages.createDiagnosticCollection("orchplan-saved-tasks");
  const tree = new TaskTree(async () => (await read()).report);
  const editing = new PromptEditing(ask, diagnostics, { ownerOf, diagnosticsIn, outdated });
  const prompts = new PromptFiles(ask, outdated);
  const chain = new GraphPanel(context, { viewType: "orchplan.chain", title: "Saved Task Chains", onReveal: reveal });

  function reveal(card: string): void {
    const { file, task } = last?.targets.find((target) => target.card === card) ?? {};
    const uri = file ? Uri.file(file) : task && promptUri(task);
    if (uri) void commands.executeCommand("vscode.open", uri, { viewColumn: ViewColumn.One, preserveFocus: true });
  }

  async function refresh(): Promise<void> {
    reading = undefined;
    tree.refresh();
    if (!audited) return;
    const { page } = await read();
    diagnostics.clear();
    diagnostics.set(entries());
    editing.checkAll();
    chain.update(page);
  }

  async function audit(): Promise<void> {
    audited = true;
    await window.withProgress({ location: { viewId: VIEW } }, refresh);
    const { report, page } = await read();
    chain.show(page);
    if (report.findings.length > 0) await commands.executeCommand("workbench.panel.markers.view.focus");
  }

  async function pickTask(): Promise<string | undefined> {
    await refresh();
    const items = (await read()).report.tasks.map(({ name, key, schedule }) => ({
      label: name,
      description: key,
      detail: schedule?.words,
    }));
    if (items.length === 0) void window.showInformationMessage("No scheduler on this machine holds an agent task.");
    else
      return (
        await window.showQuickPick(items, { placeHolder: "The task whose prompt to edit", matchOnDescription: true })
      )?.description;
    return undefined;
  }

  async function edit(row?: Row): Promise<void> {
    const task = row?.task ?? (await pickTask());
    if (task !== undefined) await prompts.edit(promptUri(task));
  }

  context.subscriptions.push(
    diagnostics,
    chain,
    prompts.register(),
    editing.register(),
    window.createTreeView(VIEW, { treeDataProvider: tree, showCollapseAll: true }),
    commands.registerCommand("orchplan.refreshSavedTasks", reporting(refresh)),
    commands.registerCommand("orchplan.auditSavedTasks", reporting(audit)),
    commands.registerCommand("orchplan.editSavedPrompt", reporting(edit)),
  );
}

const reporting = (command: (row?: Row) => Promise<void>) => (row?: Row) =>
  command(row).catch((error: unknown) => void window.showErrorMessage(reasonOf(error)));
