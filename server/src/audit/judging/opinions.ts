// Lays judgements over an audit. They add findings, and change no claim.
import { inNode } from "../checks/check";
import { CODES } from "../checks/codes";
import type { Span } from "../../base/text/span";
import type { Examination, ExaminedTask } from "../examine";
import { keyOf } from "../task";
import type { Judgement, Opinion } from "./judgement";
import { chainDigestOf, type ChainText, findQuote, textsOf } from "./texts";

interface PlacedOpinion extends Opinion, Span {
  readonly agent: string;
  readonly text: ChainText;
}

/** An agent may give a shared fault once for each task, in other words each time. */
const repeats = (a: PlacedOpinion, b: PlacedOpinion): boolean =>
  a.text === b.text && a.start < b.end && b.start < a.end && (a.task !== b.task || a.finding === b.finding);

/** `examined` with a finding for each opinion whose words stand in its chain. Of two that repeat, the first stays. */
export function withOpinions(examined: ExaminedTask, judgements: readonly Judgement[]): ExaminedTask {
  if (judgements.length === 0) return examined;
  const { machine, task } = examined;
  const texts = new Map(textsOf(examined).map((text) => [text.file, text]));
  const agents = new Map(judgements.flatMap(({ agent, opinions }) => opinions.map((opinion) => [opinion, agent])));
  const kept: PlacedOpinion[] = [];
  for (const [opinion, agent] of agents) {
    const text = opinion.file !== undefined || opinion.task === keyOf(task) ? texts.get(opinion.file) : undefined;
    const span = text && findQuote(machine, text, opinion.quote);
    const placed = span && { ...opinion, ...span, agent, text };
    if (placed && !kept.some((other) => repeats(placed, other))) kept.push(placed);
  }
  const findings = kept.map(({ agent, text, start, end, quote, finding, consequence }) => ({
    code: "agent_judgement" as const,
    severity: CODES.agent_judgement.severity,
    ...inNode(task, text.node, { start, end }),
    about: JSON.stringify([quote, finding]),
    judgedBy: agent,
    message: `Opinion of ${agent}: ${finding} ${consequence}`.trimEnd(),
  }));
  const judgement = judgements.find((each) => each.task === keyOf(task));
  return { ...examined, judgement, findings: [...examined.findings, ...findings] };
}

export const withJudgements = (examination: Examination, judgements: readonly Judgement[]): Examination => ({
  ...examination,
  tasks: examination.tasks.map((examined) => withOpinions(examined, judgements)),
});

/** Whether the task's chain is no longer the one that was judged. A task that is only out of sight may come back. */
export function isOutdated({ task, chain }: Judgement, { tasks }: Examination): boolean {
  const examined = tasks.find((each) => keyOf(each.task) === task);
  return examined !== undefined && chainDigestOf(examined) !== chain;
}
