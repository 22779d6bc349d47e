import {
  additionsBy,
  type AuditReport,
  type AuditRequest,
  disclosureAsText,
  disclosureOf,
  dossiersOf,
  examine,
  reportOf,
  withJudgements,
} from "../../audit";
import { Refusal } from "../../base/refusal";
import { maskSecrets } from "../../base/text/secrets";
import { judge } from "../node/audit/judge";
import { nodeMachine } from "../node/audit/machine";
import { interruption } from "./runArguments";
import { note } from "./output";

/** The audit, with an agent's opinions in it. What is sent is told first, on standard error. */
export async function judgedReport(
  request: AuditRequest & { readonly home?: string },
  agent: string,
  usersRequest: string | undefined,
): Promise<AuditReport> {
  if (agent.trim() === "") throw new Refusal("--judge needs an agent, such as claude or codex");
  const examination = await examine(nodeMachine(request.home), request);
  const dossiers = dossiersOf(examination, usersRequest);
  if (dossiers.length === 0) note("No task has a prompt to judge, so no agent is started.");
  else {
    const disclosure = disclosureAsText(disclosureOf(dossiers), examination.machine.home);
    const sent = [disclosure, ...additionsBy(agent)].join("\n");
    note(`Sending this to ${maskSecrets(agent)}:\n${sent.replace(/^/gm, "  ")}`);
  }
  const { judgements, summary } = await judge(examination, dossiers, agent, interruption());
  return reportOf(withJudgements(examination, judgements), summary);
}
