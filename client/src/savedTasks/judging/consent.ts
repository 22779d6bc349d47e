// Says what will be sent to which agent, and asks.
import { Uri, window, workspace } from "vscode";
import { additionsBy } from "../../../../server/src/audit/display";
import { maskSecrets } from "../../../../server/src/base/text/secrets";
import { plural } from "../../../../server/src/base/text/words";
import type { JudgingPlan } from "../../../../server/src/protocol/audit";
import { forNotification } from "../places";
import type { Ask } from "../server";
import { canBeHeldToReading, CHANGE_AGENT, chooseAgent, judgingAgent } from "./agent";

const BRIEF_SCHEME = "orchplan-judging-brief";

const JUDGE = "Judge";
const ALONE = "Only This Task";
const SHOW = "Show the Text";

export interface Consent {
  readonly agent: string;
  readonly plan: JudgingPlan;
}

async function showBriefs({ briefs }: JudgingPlan): Promise<void> {
  const provider = workspace.registerTextDocumentContentProvider(BRIEF_SCHEME, {
    provideTextDocumentContent: () => briefs,
  });
  try {
    await window.showTextDocument(Uri.from({ scheme: BRIEF_SCHEME, path: "/What is sent.md", query: `${Date.now()}` }));
  } finally {
    provider.dispose();
  }
}

function detailOf({ agent, plan }: Consent, hasCompanions: boolean): string {
  return [
    ...(hasCompanions ? ["These tasks share skills, so they are judged together."] : []),
    plan.disclosure,
    ...additionsBy(agent),
    canBeHeldToReading(agent)
      ? "The agent may only read, and nothing is written without your review."
      : "OrchPlan cannot hold this command to reading. It runs with your rights, in a scratch folder.",
  ].join("\n\n");
}

/** For `task` and those that share a skill with it, or for every task. Undefined if the person declines. */
export async function askForConsent(ask: Ask, task: string | undefined): Promise<Consent | undefined> {
  let plan = await ask("orchplan/planJudging", { task });
  if (plan.tasks.length === 0) {
    void window.showInformationMessage(
      forNotification(`${task ? `${task} has no` : "No task has a"} prompt to judge.`),
    );
    return undefined;
  }
  for (let agent = await judgingAgent(); agent !== undefined;) {
    const hasCompanions = task !== undefined && plan.tasks.length > 1;
    const question = `Send ${plural(plan.tasks.length, "saved task")} to ${maskSecrets(agent)}?`;
    const choices = [JUDGE, ...(hasCompanions ? [ALONE] : []), SHOW, CHANGE_AGENT];
    const detail = detailOf({ agent, plan }, hasCompanions);
    let choice = await window.showInformationMessage(forNotification(question), { modal: true, detail }, ...choices);
    if (choice === SHOW) {
      await showBriefs(plan);
      // A dialog would cover the text.
      choice = await window.showInformationMessage(forNotification(question), JUDGE);
    }
    if (choice === ALONE) plan = await ask("orchplan/planJudging", { task, alone: true });
    else if (choice === CHANGE_AGENT) agent = await chooseAgent();
    else return choice === JUDGE ? { agent, plan } : undefined;
  }
  return undefined;
}
