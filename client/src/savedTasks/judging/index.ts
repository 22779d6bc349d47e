// Judge with My Agent: the one action of the view that starts an agent.
import { commands, Disposable, ProgressLocation, window, workspace } from "vscode";
import { droppedSentences } from "../../../../server/src/audit/display";
import { plural } from "../../../../server/src/base/text/words";
import type { AuditReport, JudgingSummary } from "../../../../server/src/protocol/audit";
import type { CurrentAudit } from "../currentAudit";
import { forNotification, VIEW } from "../places";
import type { PromptStore } from "../prompts/store";
import type { Row } from "../rows";
import { type Ask, showRefusal } from "../server";
import { CHANGE_AGENT, chooseAgent } from "./agent";
import { askForConsent, type Consent } from "./consent";
import { hasProposal, PROPOSAL_COMMAND, registerProposals } from "./proposal";

const REVIEW = "Review the Prompt";
const SHOW = "Show";

async function tellResult(summary: JudgingSummary, report: AuditReport): Promise<void> {
  const judged = report.tasks.filter(({ key, judgement }) => judgement && summary.tasks.includes(key));
  const opinions = report.findings.filter(
    ({ judgedBy, taskKeys }) => judgedBy !== undefined && judged.some(({ key }) => taskKeys.includes(key)),
  );
  const proposed = judged.filter(hasProposal);
  const outdated = summary.tasks.length - judged.length;
  const gains = [
    opinions.length > 0 ? plural(opinions.length, "opinion") : "no opinion",
    ...(proposed.length > 0 ? [plural(proposed.length, "proposed prompt")] : []),
  ];
  const message = [
    `${summary.agent} judged ${plural(summary.tasks.length, "task")}: ${gains.join(" and ")}.`,
    ...droppedSentences(summary),
    ...(outdated > 0 ? [`${plural(outdated, "task")} changed meanwhile, and must be judged again.`] : []),
  ].join(" ");
  const actions = [
    ...(proposed.length === 1 ? [REVIEW] : []),
    ...(opinions.length + proposed.length > 0 ? [SHOW] : []),
  ];
  const choice = await window.showInformationMessage(forNotification(message), ...actions);
  if (choice === REVIEW) await commands.executeCommand(PROPOSAL_COMMAND, proposed[0]?.key);
  else if (choice === SHOW) await commands.executeCommand(`${VIEW}.focus`);
}

/** Without a button, the editor would cut the message off before its cause. */
async function tellFailure({ tasks }: JudgingSummary, failure: string): Promise<void> {
  const message = `${tasks.length > 0 ? "Not every task" : "Nothing"} was judged. ${failure}`;
  if (await window.showErrorMessage(forNotification(message), CHANGE_AGENT)) await chooseAgent();
}

export function registerJudging(ask: Ask, current: CurrentAudit, store: PromptStore): Disposable {
  let isJudging = false;

  async function send({ agent, plan: { tasks, revision } }: Consent): Promise<void> {
    const title = `Your agent is judging ${plural(tasks.length, "saved task")}`;
    const { summary, wasCancelled } = await window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      async (_, token) => ({
        summary: await ask("orchplan/judgeSavedTasks", { agent, tasks, revision }, token),
        wasCancelled: token.isCancellationRequested,
      }),
    );
    await current.refresh();
    if (summary.tasks.length > 0 && current.audit) void tellResult(summary, current.audit.report);
    if (summary.failure !== undefined && !wasCancelled) void tellFailure(summary, summary.failure);
  }

  /** A second click must not pay for a second agent. */
  function isBusy(): boolean {
    if (isJudging) void window.showInformationMessage("Your agent is still judging. Wait for it, or cancel it.");
    return isJudging;
  }

  async function judge(task?: string): Promise<void> {
    if (!workspace.isTrusted) throw new Error("no agent is started in Restricted Mode");
    const consent = isBusy() ? undefined : await askForConsent(ask, task);
    if (!consent || isBusy()) return;
    isJudging = true;
    await send(consent).finally(() => (isJudging = false));
  }

  return Disposable.from(
    registerProposals(ask, current, store),
    commands.registerCommand("orchplan.judgeSavedTasks", () => judge().catch(showRefusal)),
    commands.registerCommand("orchplan.judgeSavedTask", (row?: Row) => judge(row?.task).catch(showRefusal)),
  );
}
