// What an event makes of the one task that it is about.
import { unique } from "../../base/collections";
import type { Denial } from "../../protocol/agents";
import type { PhaseSpan, TaskFailure } from "../../protocol/run";
import { addUsage, isActive, isByHand, restingPhaseOf, shownPhaseOf } from "./entries";
import type { TaskEvent } from "./events";
import type { ActivePhase, Dialogue, Message, Phase, RestingPhase, TaskEntry } from "./state";

const MOST_DENIALS = 20;

/** `number` is the event's place in the journal. */
export function applyToTask(entry: TaskEntry, event: TaskEvent, at: string, number: number): TaskEntry {
  const moved = withPhase(entry, phaseAfter(entry.phase, event, number), at, number);
  return {
    ...moved,
    work: event.kind === "workPlaced" ? event.work : event.kind === "workRemoved" ? undefined : entry.work,
    command: event.kind === "commandBegan" ? event.process : moved.command,
    lastFailure: event.kind === "finished" ? undefined : (failureIn(event) ?? entry.lastFailure),
    dialogue: dialogueAfter(entry, event),
    ...(event.kind === "finished" && event.isFound && !entry.startedAt && { endedAt: undefined }),
  };
}

export function withPhase(entry: TaskEntry, phase: Phase, at: string, number: number): TaskEntry {
  if (phase === entry.phase) return { ...entry, changedBy: number };
  const hasEnded = phase.kind === "done" || phase.kind === "failed";
  return {
    ...entry,
    phase,
    command: undefined,
    startedAt: entry.startedAt ?? (shownPhaseOf(phase) && at),
    endedAt: hasEnded ? at : undefined,
    spans: spansAfter(entry.spans, phase, at),
    changedBy: number,
  };
}

function spansAfter(spans: readonly PhaseSpan[], next: Phase, at: string): readonly PhaseSpan[] {
  const last = spans.at(-1);
  const phase = shownPhaseOf(next);
  const isOpen = last !== undefined && last.to === undefined;
  if (isOpen && last.phase === phase) return spans;
  const closed = isOpen ? [...spans.slice(0, -1), { ...last, to: at }] : spans;
  return phase ? [...closed, { phase, from: at }] : closed;
}

function failureIn(event: TaskEvent): TaskFailure | undefined {
  if ("failure" in event) return event.failure;
  return "message" in event && event.message?.kind === "failure" ? event.message.failure : undefined;
}

function phaseAfter(phase: Phase, event: TaskEvent, number: number): Phase {
  switch (event.kind) {
    case "aheadBegan":
      return { kind: "preparingAhead", holder: event.holder };
    case "takenUp":
      return { kind: "preparing", next: event.next, holder: event.holder };
    case "offered":
      return { kind: "offered", offer: event.offer, holder: event.holder };
    case "workRemoved":
      return withoutWork(phase);
    case "handedToPerson":
      return { kind: "byHand" };
    case "asked":
      return { kind: "asking", question: event.question, isByHand: event.isByHand };
    case "reviewAsked":
      return { kind: "review", sealed: event.sealed, objection: event.objection };
    case "failed":
      return { kind: "failed", failure: event.failure, next: event.next, isLost: event.isLost };
    case "aheadEnded":
    case "interrupted":
      return restingPhaseOf(phase);
    case "refused": {
      const resting = restingPhaseOf(phase);
      return resting.kind === "failed" ? { ...resting, failure: event.failure } : resting;
    }
    case "finished": {
      const { reason, commit, changed, isChecked, sealed, keepsWorktree } = event;
      const mayReturn = reason === "marked" || (reason === "merged" && event.isFound);
      const before = mayReturn ? unmarked(restingPhaseOf(phase)) : undefined;
      return { kind: "done", reason, commit, changed, isChecked, sealed, keepsWorktree, before };
    }
    case "held":
      return { kind: "held", because: event.because, before: unmarked(restingPhaseOf(phase)) };
    case "restored":
      return "before" in phase ? (phase.before ?? phase) : phase;
    case "replied":
      return isByHand(phase) ? { kind: "byHand" } : { kind: "stopped", next: "agent", isWanted: true };
    case "resumed":
      return { kind: "stopped", next: event.next, isWanted: true };
    default:
      return isActive(phase) ? activePhaseAfter(phase, event, number) : phase;
  }
}

/** The steps that a task takes while one holder has it. */
function activePhaseAfter(phase: ActivePhase, event: TaskEvent, number: number): Phase {
  const { holder } = phase;
  switch (event.kind) {
    case "prepared":
    case "paused":
      return { kind: event.kind, holder };
    case "turnBegan":
      return { kind: "working", holder };
    case "sentBack":
      return { kind: "due", holder };
    case "sealBegan":
      return "offer" in phase ? { kind: "sealing", offer: phase.offer, holder } : phase;
    case "judgeWanted":
      return "offer" in phase ? { kind: "dueForJudging", offer: phase.offer, sealed: event.sealed, holder } : phase;
    case "judgingBegan":
      return phase.kind === "dueForJudging" ? { ...phase, kind: "judging" } : phase;
    case "queued":
      return "offer" in phase
        ? { kind: "queued", offer: phase.offer, sealed: event.sealed, place: number, moves: 0, holder }
        : phase;
    default:
      return phase;
  }
}

const unmarked = (phase: RestingPhase): RestingPhase => ("before" in phase ? (phase.before ?? phase) : phase);

const withoutWork = (phase: Phase): Phase => (phase.kind === "preparedAhead" ? { kind: "idle" } : phase);

function dialogueAfter({ dialogue, phase }: TaskEntry, event: TaskEvent): Dialogue {
  const told = (message: Message | undefined): readonly Message[] =>
    message ? [...dialogue.unheard, message] : dialogue.unheard;
  switch (event.kind) {
    case "handedToPerson":
      return { ...dialogue, briefedText: event.digest };
    case "turnBegan":
      return {
        ...dialogue,
        attempts: dialogue.attempts + attemptsIn(dialogue),
        agent: event.agent,
        // One program cannot continue another's conversation.
        conversation: event.agent === dialogue.agent ? dialogue.conversation : undefined,
        briefedText: event.digest,
        retries: dialogue.retries ?? [],
      };
    case "conversationBegan":
      return dialogue.conversation?.id === event.id ? dialogue : { ...dialogue, conversation: { id: event.id } };
    case "turnEnded":
      return dialogueAfterTurn(dialogue, event);
    case "judgingEnded":
      return { ...dialogue, usage: addUsage(dialogue.usage, event.usage) };
    case "claimsGranted":
      return { ...dialogue, claims: [...dialogue.claims, ...event.claims] };
    case "sentBack": {
      const { message, usesRetry } = event;
      const used = usesRetry && message.kind === "failure" ? [message.failure.kind] : [];
      return {
        ...dialogue,
        unheard: told(message),
        retries: [...(dialogue.retries ?? []), ...used],
        objections: dialogue.objections + (message.kind === "objection" ? 1 : 0),
      };
    }
    case "interrupted": {
      const isNews = phase.kind === "working" && dialogue.unheard.at(-1)?.kind !== "interrupted";
      return isNews ? { ...dialogue, unheard: told({ kind: "interrupted" }) } : dialogue;
    }
    case "replied":
      return {
        ...dialogue,
        unheard: told({ kind: "reply", text: event.text }),
        replies: [...dialogue.replies, { to: dialogue.report?.text, text: event.text }],
        retries: undefined,
      };
    case "resumed":
      return { ...dialogue, unheard: told(event.message), retries: undefined };
    default:
      return dialogue;
  }
}

/** Asking for the outcome belongs to the attempt that gave none. */
const attemptsIn = ({ unheard }: Dialogue): number => (unheard.at(-1)?.kind === "outcomeWanted" ? 0 : 1);

function dialogueAfterTurn(dialogue: Dialogue, event: Extract<TaskEvent, { kind: "turnEnded" }>): Dialogue {
  const { report, isVoid, conversation, usage, denials = [] } = event;
  const counted = {
    ...dialogue,
    attempts: dialogue.attempts - (isVoid ? attemptsIn(dialogue) : 0),
    conversation: conversation ?? dialogue.conversation,
    usage: addUsage(dialogue.usage, usage),
    denials: distinct([...dialogue.denials, ...denials]).slice(-MOST_DENIALS),
  };
  if (!report) return counted;
  return {
    ...counted,
    report,
    notes: unique([...dialogue.notes, ...report.notes]),
    unheard: [],
    lastHeard: attemptsIn(dialogue) === 0 ? [...dialogue.lastHeard, ...dialogue.unheard] : dialogue.unheard,
  };
}

const distinct = (denials: readonly Denial[]): Denial[] => [
  ...new Map(denials.map((denial) => [`${denial.kind} ${denial.text}`, denial])).values(),
];
