// OrchPlan: Draft a Plan.
import { commands, type ExtensionContext, ProgressLocation, Uri, window, workspace } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { formatUsage } from "../../../server/src/base/text/amounts";
import { plural } from "../../../server/src/base/text/words";
import { repositoryAgent } from "../../../server/src/hosts/drafting/repositoryAgent";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import type { DraftResult } from "../../../server/src/protocol/drafting";
import { inert } from "../handoff/ask";
import { requireTrust } from "../runs/availability";
import { agentFor } from "../runs/settings";
import { runDraft } from "./draftProcess";
import { askForSubject } from "./subject";

export function registerDrafting(context: ExtensionContext): void {
  context.subscriptions.push(
    commands.registerCommand("orchplan.draft", () =>
      draft(context).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        void window.showErrorMessage(inert(error.message));
      }),
    ),
  );
}

async function draft(context: ExtensionContext): Promise<void> {
  requireTrust();
  const editor = window.activeTextEditor;
  const folder = await chooseFolder(editor?.document.uri);
  const subject = folder && (await askForSubject(editor));
  if (!subject) return;
  const root = folder.fsPath;
  const agent = (await repositoryAgent(root)) ?? (await agentFor("plan"));
  if (agent === undefined) return;

  const job = { ...subject, root, agent, executable: context.asAbsolutePath("dist/orchplan.cjs") };
  const result = await window.withProgress(
    { location: ProgressLocation.Notification, title: "Drafting a plan", cancellable: true },
    (progress, cancellation) => runDraft(job, (text) => progress.report({ message: inert(text) }), cancellation),
  );
  if (!result) return;
  const file = Uri.joinPath(folder, result.file);
  await window.showTextDocument(file, { preview: false });
  await commands.executeCommand("orchplan.preview", file);
  tell(result);
}

/** That of the open file, or the only one, or the one that the person picks. */
async function chooseFolder(openFile: Uri | undefined): Promise<Uri | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Refusal("Open the project's folder first, so that the agent can read it.");
  const plain = (openFile && workspace.getWorkspaceFolder(openFile)) ?? (folders.length === 1 ? folders[0] : undefined);
  const folder = plain ?? (await window.showWorkspaceFolderPick({ placeHolder: "Draft a plan for which folder?" }));
  if (folder && (folder.uri.scheme !== "file" || !worktreeOf(folder.uri.fsPath))) {
    throw new Refusal(`${folder.name} is in no git repository, and a plan runs in one. Run "git init" there first.`);
  }
  return folder?.uri;
}

function tell({ file, waves, diagnostics, usage, warnings }: DraftResult): void {
  const size = `${plural(waves.flat().length, "task")} in ${plural(waves.length, "wave")}`;
  const next = diagnostics.length > 0 ? `Mend its ${plural(diagnostics.length, "problem")}` : "Read it";
  const text = [
    `Drafted ${file}: ${size}${usage ? `, for ${formatUsage(usage)}` : ""}.`,
    ...warnings,
    `${next} before you run it.`,
  ];
  const message = inert(text.join(" "));
  void (diagnostics.length + warnings.length > 0
    ? window.showWarningMessage(message)
    : window.showInformationMessage(message));
}
