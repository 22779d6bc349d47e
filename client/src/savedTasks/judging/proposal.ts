// A proposed prompt becomes an edit like any other, so the review is its only way to the scheduler.
import {
  CodeAction,
  CodeActionKind,
  type Command,
  commands,
  Disposable,
  languages,
  Range,
  type TextDocument,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import type { AuditReport, TaskReport } from "../../../../server/src/protocol/audit";
import type { CurrentAudit } from "../currentAudit";
import { forNotification, locationOf, PROMPT_SCHEME, promptUri } from "../places";
import { REVIEW_COMMAND } from "../prompts/signs";
import { type PromptStore, readsTheSame } from "../prompts/store";
import { type Ask, showRefusal } from "../server";

export const PROPOSAL_COMMAND = "orchplan.reviewProposedPrompt";

export const hasProposal = ({ judgement }: TaskReport): boolean => judgement?.proposal !== undefined;

export const reviewingProposal = (task: string): Command => ({
  command: PROPOSAL_COMMAND,
  title: "Review the proposed prompt",
  arguments: [task],
});

async function reviewProposal(ask: Ask, store: PromptStore, task: string): Promise<void> {
  const proposal = await ask("orchplan/readProposedPrompt", { task });
  const { document } = await window.showTextDocument(promptUri(task), { preview: false });
  if (!readsTheSame(document.getText(), proposal)) {
    if (store.hasEdits(document)) {
      const question = forNotification(`Replace your edits to ${task} with the proposed prompt?`);
      if (!(await window.showWarningMessage(question, { modal: true }, "Replace"))) return;
    }
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), proposal);
    await workspace.applyEdit(edit);
  }
  await commands.executeCommand(REVIEW_COMMAND, document.uri);
}

/** The tasks whose prompts this document shows at `range`. One file can hold several. */
function tasksAt({ findings }: AuditReport, { uri }: TextDocument, range: Range): string[] {
  if (uri.scheme === PROMPT_SCHEME) return [uri.query];
  return findings.flatMap((finding) => {
    const place = finding.judgedBy !== undefined && finding.action === "repair" ? locationOf(finding) : undefined;
    return place?.uri.toString() === uri.toString() && place.range.intersection(range) ? finding.taskKeys : [];
  });
}

export function registerProposals(ask: Ask, current: CurrentAudit, store: PromptStore): Disposable {
  return Disposable.from(
    commands.registerCommand(PROPOSAL_COMMAND, (task: string) =>
      reviewProposal(ask, store, task).catch((error: unknown) => {
        showRefusal(error);
        current.repeat();
      }),
    ),
    languages.registerCodeActionsProvider(
      [{ scheme: PROMPT_SCHEME }, { scheme: "file" }],
      {
        provideCodeActions(document, range, context) {
          const report = current.audit?.report;
          const diagnostics = context.diagnostics.filter(({ code }) => code === "agent_judgement");
          // In a prompt, an opinion that Problems lists under the scheduler's file is only underlined.
          if (!report || (diagnostics.length === 0 && document.uri.scheme !== PROMPT_SCHEME)) return undefined;
          const keys = tasksAt(report, document, range);
          return report.tasks
            .filter((task) => keys.includes(task.key) && hasProposal(task))
            .map(({ key }) => reviewingProposal(key))
            .map((command) =>
              Object.assign(new CodeAction(command.title, CodeActionKind.QuickFix), { command, diagnostics }),
            );
        },
      },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  );
}
