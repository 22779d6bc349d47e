// Who hears of a failure: the task's agent, or a person.
import { quote } from "../../base/text/words";
import type { OutsideFault, TaskFailure } from "../../protocol/run";
import type { Effect, Mandate } from "./decide";
import { entryOf, holderOf, isSameHolder } from "./entries";
import type { RunEvent } from "./events";
import type { Situation } from "./situation";
import type { Dialogue, Resumption, TaskEntry } from "./state";

/** Each kind of failure has its own retries, for at most this many kinds. */
const MOST_KINDS = 3;
/** Conflicts with what keeps landing use no retry, and so need a bound of their own. */
const MOST_CONFLICTS = 10;
const MOST_IDLE_FAILURES = 2;

const OUTSIDE_FAULTS: Record<OutsideFault, true> = { setup: true, worktree: true, checkout: true, message: true };

export const isOutsideFault = ({ kind }: TaskFailure): boolean => kind in OUTSIDE_FAULTS;

export interface Setback {
  readonly failure: TaskFailure;
  /** What a later run tries first. A person may have mended what was in the way of a landing. */
  readonly next: Resumption;
  /** The agent is a plain command, and its worktree is as it found it. */
  readonly changedNothing?: boolean;
  /** Sealed work, which had no open conflict, has met one with what landed meanwhile. */
  readonly isNewConflict?: boolean;
}

export function afterSetback(
  { journal }: Situation,
  { runner }: Mandate,
  entry: TaskEntry,
  setback: Setback,
): RunEvent[] {
  const { key, phase, dialogue } = entry;
  const { failure, next, changedNothing } = setback;
  const message = { kind: "failure", failure } as const;
  const returnsTo = "offer" in phase ? phase.offer.returnsTo : undefined;
  // Work that was approved and then fails needs its agent, and then a new review.
  if (returnsTo?.kind === "review" && !isOutsideFault(failure))
    return [{ kind: "resumed", key, next: "agent", message }];
  if (returnsTo) return [{ kind: "refused", key, failure }];

  const retry = runner && !isOutsideFault(failure) ? retryOf(dialogue, setback, runner.retries) : undefined;
  if (retry) return [{ kind: "sentBack", key, message, usesRetry: retry === "counted" }];
  const failed: RunEvent = { kind: "failed", key, failure, next, changedNothing };
  if (!changedNothing || journal.idleFailures + 1 < MOST_IDLE_FAILURES || journal.halt !== undefined) return [failed];
  const printed = failure.output ? ` For ${quote(entry.id)} it printed:\n${failure.output}` : " It printed nothing.";
  const text = `The agent changed nothing in ${MOST_IDLE_FAILURES} tasks in a row, so no more are started.${printed}`;
  return [failed, { kind: "halted", text }];
}

function retryOf({ retries, attempts }: Dialogue, setback: Setback, allowed: number): "free" | "counted" | undefined {
  // The agent has had no turn since a person took the task up, so this one is its first.
  if (retries === undefined) return "free";
  const used = retries.filter((kind) => kind === setback.failure.kind).length;
  if (setback.isNewConflict && used > 0 && attempts < MOST_CONFLICTS) return "free";
  return used < allowed && retries.length < allowed * MOST_KINDS ? "counted" : undefined;
}

/** An effect could not be carried out at all, as on a full disk. */
export function afterFault(situation: Situation, mandate: Mandate, effect: Effect, failure: TaskFailure): RunEvent[] {
  const { journal } = situation;
  const keys = "key" in effect ? [effect.key] : effect.kind === "checkStack" ? effect.keys : [];
  const held = keys
    .map((key) => entryOf(journal, key))
    .filter((entry) => isSameHolder(holderOf(entry), mandate.holder));
  const events = held.flatMap((entry): RunEvent[] => {
    const { key, phase } = entry;
    if (phase.kind === "preparingAhead") return [{ kind: "aheadEnded", key }];
    const isLanding = "offer" in phase || (phase.kind === "preparing" && phase.next === "landing");
    return afterSetback(situation, mandate, entry, { failure, next: isLanding ? "landing" : "agent" });
  });
  if ("key" in effect || !isSameHolder(journal.queue.trial?.holder, mandate.holder)) return events;
  return [
    ...events,
    ...(effect.kind === "checkBase" ? [{ kind: "baseChecked", failure } as const] : []),
    { kind: "trialEnded" },
  ];
}
