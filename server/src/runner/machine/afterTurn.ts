// What follows from the end of a preparation, of an agent's turn and of a reviewer's.
import { quote } from "../../base/text/words";
import type { Task } from "../../planner/schedule/task";
import type { Denial, TurnEnding, Usage } from "../../protocol/agents";
import type { Claim, TaskFailure } from "../../protocol/run";
import { claimVerdict } from "../editRules";
import type { Mandate } from "./decide";
import { entryOf } from "./entries";
import type { RunEvent } from "./events";
import { afterSetback } from "./setbacks";
import { digestOf, rulesOf, type Situation } from "./situation";
import type { AgentReport, Dialogue, TaskEntry } from "./state";

const FIRST_DELAY_MS = 60_000;
const LONGEST_DELAY_MS = 30 * 60_000;
const MOST_OBJECTIONS = 2;

export interface EndedTurn {
  readonly ending: TurnEnding;
  readonly report: AgentReport;
  readonly output: string;
  readonly conversation?: Dialogue["conversation"];
  readonly usage?: Usage;
  readonly denials?: readonly Denial[];
  /** Of a plain command that failed. */
  readonly changedNothing?: boolean;
}

export function afterPreparation(
  situation: Situation,
  mandate: Mandate,
  key: string,
  failure?: TaskFailure,
): RunEvent[] {
  const { phase } = entryOf(situation.journal, key);
  // A preparation ahead that fails is tried again, and told of, when the task starts.
  if (phase.kind !== "preparing") return [{ kind: "aheadEnded", key }];
  const { next, holder } = phase;
  if (failure) {
    const setback = { failure, next: next === "landing" ? next : "agent" } as const;
    // Its agent hears of a set-up that its own changes broke, and needs the turn to mend it.
    const isAgentsToMend = failure.kind === "install" && next === "agent";
    if (!isAgentsToMend) return afterSetback(situation, mandate, entryOf(situation.journal, key), setback);
    return [
      { kind: "sentBack", key, message: { kind: "failure", failure } },
      { kind: "prepared", key },
    ];
  }
  if (next === "agent") return [{ kind: "prepared", key }];
  if (next === "landing") return [{ kind: "offered", key, holder, offer: { validate: mandate.runner?.validate } }];
  const task = situation.states.tasks.get(key);
  return [{ kind: "handedToPerson", key, digest: task ? digestOf(situation, task) : "" }];
}

export function afterTurn(situation: Situation, mandate: Mandate, key: string, turn: EndedTurn): RunEvent[] {
  const entry = entryOf(situation.journal, key);
  const { ending, output, conversation, usage, denials, changedNothing } = turn;
  const ended = { kind: "turnEnded", key, conversation, usage, denials } as const;
  switch (ending.kind) {
    case "cancelled":
      return [ended, { kind: "interrupted", key }];
    case "unusable":
      return [{ ...ended, isVoid: true }, { kind: "interrupted", key }, ...halting(situation, ending.text)];
    case "limited": {
      const limit = limitMet(situation, entry.dialogue.agent ?? "", ending);
      return [{ ...ended, isVoid: true }, ...limit, { kind: "paused", key }];
    }
    case "answered":
      return afterAnswer(situation, mandate, entry, turn, ended);
    case "failed":
    case "timedOut": {
      const failure: TaskFailure =
        ending.kind === "failed"
          ? { kind: "agent", text: `The agent ${ending.text}.`, output }
          : { kind: "timeout", text: "The agent ran out of time.", output };
      const report = { ...turn.report, outcome: undefined, claims: [] };
      return [
        { ...ended, report },
        ...afterSetback(situation, mandate, entry, { failure, next: "agent", changedNothing }),
      ];
    }
  }
}

function afterAnswer(
  situation: Situation,
  { holder, runner }: Mandate,
  { key, dialogue }: TaskEntry,
  turn: EndedTurn,
  ended: Extract<RunEvent, { kind: "turnEnded" }>,
): RunEvent[] {
  const wasAskedForOutcome = dialogue.unheard.at(-1)?.kind === "outcomeWanted";
  const report = wasAskedForOutcome && dialogue.report ? joined(dialogue.report, turn.report) : turn.report;
  const task = situation.states.tasks.get(key);
  const { granted, forPerson } = sortClaims(situation, task, report.claims);
  const heard: RunEvent[] = [{ ...ended, report }, ...grants(key, granted)];
  const lacksOutcome = report.outcome === undefined && turn.conversation !== undefined;
  if (lacksOutcome && !wasAskedForOutcome)
    return [...heard, { kind: "sentBack", key, message: { kind: "outcomeWanted" } }];
  // An agent that twice gives no outcome may have asked something, so its work is not taken as done.
  if (lacksOutcome || report.outcome === "blocked")
    return [...heard, { kind: "asked", key, question: { text: questionIn(report), claims: forPerson } }];
  return [...heard, { kind: "offered", key, holder, offer: { validate: runner?.validate } }];
}

export const questionIn = ({ text }: AgentReport): string => text || "It could not finish, and did not say why.";

const joined = (first: AgentReport, second: AgentReport): AgentReport => ({
  outcome: second.outcome,
  text: [first.text, second.text].filter(Boolean).join("\n\n"),
  claims: [...first.claims, ...second.claims],
  notes: second.notes,
});

export const grants = (key: string, claims: Claim[]): RunEvent[] =>
  claims.length > 0 ? [{ kind: "claimsGranted", key, claims }] : [];

export function sortClaims(situation: Situation, task: Task | undefined, all: readonly Claim[]) {
  const claims = [...new Map(all.map((claim) => [claim.path, claim])).values()];
  const rules = claims.length > 0 && task ? rulesOf(situation, task) : undefined;
  const withVerdict = (verdict: string): Claim[] =>
    claims.filter(({ path }) => rules && claimVerdict(rules, situation.written.files, path) === verdict);
  return { granted: withVerdict("granted"), forPerson: withVerdict("person") };
}

const halting = ({ journal }: Situation, text: string): RunEvent[] =>
  journal.halt === undefined ? [{ kind: "halted", text }] : [];

function limitMet({ journal, now }: Situation, agent: string, limit: { text: string; resetsAt?: number }): RunEvent[] {
  const known = journal.limits.get(agent);
  // The tasks that were at work together all meet the same limit.
  if (known && known.until > now) return [];
  const delay = Math.min(FIRST_DELAY_MS * 2 ** (known?.count ?? 0), LONGEST_DELAY_MS);
  const named = new Date(limit.resetsAt ?? NaN);
  const until = named.getTime() > Date.parse(now) ? named : new Date(Date.parse(now) + delay);
  return [{ kind: "limitMet", agent, until: until.toISOString(), text: limit.text }];
}

export function afterJudging(situation: Situation, key: string, { ending, report, usage }: EndedTurn): RunEvent[] {
  const { id, phase, dialogue } = entryOf(situation.journal, key);
  const ended: RunEvent = { kind: "judgingEnded", key, usage };
  if (phase.kind !== "judging" || ending.kind === "cancelled") return [ended, { kind: "interrupted", key }];
  const { sealed } = phase;
  if (ending.kind === "unusable")
    return [ended, { kind: "judgeWanted", key, sealed }, ...halting(situation, ending.text)];
  if (ending.kind === "limited") {
    const limit = limitMet(situation, situation.journal.settings.reviewer ?? "", ending);
    return [ended, ...limit, { kind: "judgeWanted", key, sealed }];
  }
  if (ending.kind !== "answered" || report.outcome === undefined) {
    const objection = `The reviewer gave no verdict on ${quote(id)}. ${report.text}`.trim();
    return [ended, { kind: "reviewAsked", key, sealed, objection }];
  }
  if (report.outcome !== "blocked") return [ended, { kind: "queued", key, sealed }];
  const text = report.text || "The reviewer gave no reason.";
  if (dialogue.objections >= MOST_OBJECTIONS) return [ended, { kind: "reviewAsked", key, sealed, objection: text }];
  return [ended, { kind: "sentBack", key, message: { kind: "objection", text } }];
}
