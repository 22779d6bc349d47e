// Has the user's agent judge saved tasks. This is the only place where the audit starts one.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Answer,
  correctionFor,
  type Dossier,
  type Examination,
  type Judgement,
  type JudgingSummary,
  LIMITS,
  readAnswer,
  shownAgentName,
  type Verdict,
  verdictOf,
} from "../../../audit";
import { Refusal } from "../../../base/refusal";
import { maskSecrets } from "../../../base/text/secrets";
import { shorten } from "../../../base/text/words";
import { type Agent, agentNamed, type Turn, type TurnResult } from "../../agents";
import { environmentFor } from "../../process/runCommand";

export interface Judging {
  readonly judgements: readonly Judgement[];
  readonly summary: JudgingSummary;
}

const excerptOf = (text: string): string => shorten(maskSecrets(text).replace(/\s+/g, " ").trim(), 300);

function failureOf({ ending, output }: TurnResult): string | undefined {
  switch (ending.kind) {
    case "answered":
      return undefined;
    case "cancelled":
      return "The agent was stopped.";
    case "timedOut":
      return `The agent gave no answer in ${LIMITS.judgingMinutes} minutes.`;
    case "limited":
      return `The agent has reached its usage limit: ${excerptOf(ending.text)}`;
    case "unusable":
      return excerptOf(ending.text);
    case "failed":
      return `The agent ${excerptOf(ending.text)}.${output.trim() && ` It printed: ${excerptOf(output)}`}`;
  }
}

async function takeTurn(agent: Agent, turn: Turn): Promise<TurnResult> {
  const result = await agent.takeTurn(turn);
  const failure = failureOf(result);
  if (failure !== undefined) throw new Refusal(failure);
  return result;
}

async function converse(agent: Agent, turn: Turn): Promise<Answer> {
  const { message, conversation } = await takeTurn(agent, turn);
  const answer = readAnswer(message);
  if (typeof answer !== "string") return answer;

  const correction = correctionFor(answer);
  const second = await takeTurn(agent, {
    ...turn,
    prompt: `${turn.prompt}\n\n## A second try\n\n${correction}`,
    followUp: conversation && { conversation, message: correction },
  });
  const corrected = readAnswer(second.message);
  if (typeof corrected !== "string") return corrected;
  const said = second.message.trim() === "" ? "It said nothing." : `It said: ${excerptOf(second.message)}`;
  throw new Refusal(`The agent's answer ${corrected}, even at the second try. ${said}`);
}

/** The agent works in a folder of masked copies, which goes when it has answered. */
async function askAbout({ brief, copies }: Dossier, agent: Agent, signal: AbortSignal): Promise<Answer> {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "orchplan-judge-")));
  try {
    const folder = join(scratch, "copies");
    mkdirSync(folder);
    for (const { name, text } of copies) writeFileSync(join(folder, name), text);
    return await converse(agent, {
      prompt: brief,
      folder,
      env: environmentFor(folder),
      access: { kind: "read" },
      scratch,
      log: join(scratch, "agent.log"),
      timeoutMs: LIMITS.judgingMinutes * 60_000,
      signal,
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** One turn after another. The first failure ends them, and what was judged before it is kept. */
export async function judge(
  examination: Examination,
  dossiers: readonly Dossier[],
  agentName: string,
  signal: AbortSignal,
): Promise<Judging> {
  const agent = agentNamed(agentName);
  const shownName = shownAgentName(agentName);
  const verdicts: Verdict[] = [];
  let failure: string | undefined;
  try {
    const obstacle = dossiers.length > 0 ? await agent.whyUnusable() : undefined;
    if (obstacle !== undefined) throw new Refusal(obstacle);
    for (const dossier of dossiers)
      verdicts.push(verdictOf(examination, dossier, shownName, await askAbout(dossier, agent, signal)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure = error.message;
  }
  const judgements = verdicts.flatMap((verdict) => verdict.judgements);
  const summary = {
    agent: shownName,
    tasks: judgements.map(({ task }) => task),
    droppedFindings: verdicts.reduce((sum, { droppedFindings }) => sum + droppedFindings, 0),
    droppedPrompts: verdicts.flatMap(({ droppedPrompts }) => droppedPrompts),
    failure,
  };
  return { judgements, summary };
}
