// Questions about one task's entry. The guard uses these, so they load nothing heavy.
import type { Usage } from "../../protocol/agents";
import type { RunPhase } from "../../protocol/run";
import type { Work } from "../work";
import type { ActivePhase, Holder, JournalState, Phase, RestingPhase, TaskEntry, TaskName } from "./state";

export const newEntry = (name: TaskName): TaskEntry => ({
  ...name,
  presence: "listed",
  phase: { kind: "idle" },
  dialogue: { attempts: 0, notes: [], unheard: [], lastHeard: [], replies: [], claims: [], objections: 0, denials: [] },
  disregarded: [],
  spans: [],
  changedBy: 0,
});

export function entryOf({ tasks }: JournalState, key: string): TaskEntry {
  const entry = tasks.get(key);
  if (!entry) throw new RangeError(`The journal has no task ${key}`);
  return entry;
}

export const isActive = (phase: Phase): phase is ActivePhase => "holder" in phase;

export const holderOf = ({ phase }: TaskEntry): Holder | undefined => (isActive(phase) ? phase.holder : undefined);

export const isSameHolder = (first: Holder | undefined, second: Holder): boolean =>
  first?.pid === second.pid && first.started === second.started && first.call === second.call;

/** Nobody has begun it, though its worktree may have been made ahead. */
export const isUnbegun = (phase: Phase): boolean =>
  phase.kind === "held"
    ? isUnbegun(phase.before)
    : phase.kind === "idle" || phase.kind === "preparingAhead" || phase.kind === "preparedAhead";

/** The entry's work, if that has yet to land. */
export const openWorkOf = (entry: TaskEntry | undefined): Work | undefined =>
  entry && entry.presence !== "superseded" && entry.phase.kind !== "done" && !isUnbegun(entry.phase)
    ? entry.work
    : undefined;

export const waitsForPerson = ({ kind }: Phase): boolean => kind === "asking" || kind === "review";

/** A person started it, and may have an agent of their own at work on it. */
export function isByHand(phase: Phase): boolean {
  if ("offer" in phase) return phase.offer.returnsTo !== undefined && isByHand(phase.offer.returnsTo);
  if (phase.kind === "preparing") return phase.next === "person";
  if (phase.kind === "held") return isByHand(phase.before);
  return phase.kind === "byHand" || (phase.kind === "asking" && phase.isByHand === true);
}

/** Where a task comes to rest when its holder ends, or is killed. */
export function restingPhaseOf(phase: Phase): RestingPhase {
  if (!isActive(phase)) return phase;
  if ("offer" in phase) return phase.offer.returnsTo ?? { kind: "stopped", next: "landing" };
  if (phase.kind === "preparingAhead") return { kind: "preparedAhead" };
  if (phase.kind !== "preparing") return { kind: "stopped", next: "agent" };
  if (phase.next !== "person") return { kind: "stopped", next: phase.next };
  const failure = { kind: "worktree", text: "Its start was interrupted. Start it again." } as const;
  return { kind: "failed", failure, next: "agent", isLost: true };
}

const SHOWN_PHASES: Record<Phase["kind"], RunPhase | undefined> = {
  idle: undefined,
  preparingAhead: undefined,
  preparedAhead: undefined,
  preparing: "preparing",
  due: "preparing",
  prepared: "preparing",
  byHand: "working",
  working: "working",
  paused: "paused",
  asking: "asking",
  stopped: "stopped",
  offered: "queued",
  sealing: "queued",
  queued: "queued",
  dueForJudging: "checking",
  judging: "checking",
  checking: "checking",
  review: "review",
  failed: undefined,
  held: undefined,
  done: undefined,
};

export const shownPhaseOf = ({ kind }: Phase): RunPhase | undefined => SHOWN_PHASES[kind];

export function addUsage(sum: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (!sum || !more) return sum ?? more;
  const hasCost = sum.cost !== undefined || more.cost !== undefined;
  return {
    inputTokens: sum.inputTokens + more.inputTokens,
    outputTokens: sum.outputTokens + more.outputTokens,
    ...(hasCost && { cost: (sum.cost ?? 0) + (more.cost ?? 0) }),
  };
}
