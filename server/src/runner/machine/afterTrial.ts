// What follows from the check of a stack, and from publishing it.
import { quote, series } from "../../base/text/words";
import type { TaskFailure } from "../../protocol/run";
import type { PassedStack } from "../work";
import type { Mandate } from "./decide";
import { entryOf } from "./entries";
import type { RunEvent } from "./events";
import { halvesOf, isInQueue, type QueuedEntry, whyNotCheckedYet } from "./queue";
import { afterSetback } from "./setbacks";
import { isReworded, type Situation } from "./situation";

/** Somebody who commits to the base faster than the check runs would otherwise keep a task from ever landing. */
const MOST_MOVES = 3;

export interface CheckedStack {
  /** Those that could not be put on the stack. */
  readonly refused: readonly { readonly key: string; readonly failure: TaskFailure }[];
  /** Absent if none could. */
  readonly verdict?:
    | { readonly kind: "passed"; readonly stack: PassedStack }
    | { readonly kind: "failed"; readonly keys: readonly string[]; readonly failure: TaskFailure };
}

export type Publication =
  { readonly kind: "published" | "moved" } | { readonly kind: "refused"; readonly failure: TaskFailure };

const TRIAL_ENDED: RunEvent = { kind: "trialEnded" };

const entriesOf = ({ journal }: Situation, { candidates }: PassedStack): QueuedEntry[] =>
  candidates.map(({ key }) => entryOf(journal, key)).filter(isInQueue);

/** The trial stays open only if its stack is now to be published. */
export function afterCheck(situation: Situation, mandate: Mandate, { refused, verdict }: CheckedStack): RunEvent[] {
  const setBack = (key: string, failure: TaskFailure): RunEvent[] => {
    const setback = { failure, next: "landing", isNewConflict: failure.kind === "conflict" } as const;
    return afterSetback(situation, mandate, entryOf(situation.journal, key), setback);
  };
  const refusals = refused.flatMap(({ key, failure }) => setBack(key, failure));
  if (!verdict) return [...refusals, TRIAL_ENDED];
  if (verdict.kind === "passed") return [...refusals, ...afterPass(situation, verdict.stack)];
  const keys = [...verdict.keys];
  const blame = keys.length === 1 ? keys.flatMap((key) => setBack(key, verdict.failure)) : [];
  return [...refusals, { kind: "stackFailed", keys, halves: halvesOf(keys) }, ...blame, TRIAL_ENDED];
}

function afterPass(situation: Situation, stack: PassedStack): RunEvent[] {
  const { queue } = situation.journal;
  const entries = entriesOf(situation, stack);
  const passed: RunEvent[] = [{ kind: "stackPassed", stack }];
  if (queue.suspects.length > 0 && queue.suspects.every((suspect) => entries.some(({ key }) => key === suspect))) {
    const text = "The check failed on several tasks together and then passed on all of them, so it is flaky.";
    if (queue.trial?.purpose === "landing") passed.push({ kind: "noted", text });
  }
  // The plan may have changed while the check ran.
  const mayStillLand = (entry: QueuedEntry): boolean => {
    const task = situation.states.tasks.get(entry.key);
    if (!task || whyNotCheckedYet(situation, entry) !== undefined) return false;
    return entry.phase.offer.returnsTo !== undefined || !isReworded(situation, task, entry);
  };
  if (!entries.every(mayStillLand)) return [TRIAL_ENDED];
  if (queue.trial?.purpose === "landing") return passed;
  const reviews = entries.map(({ key, phase: { sealed } }): RunEvent => ({ kind: "reviewAsked", key, sealed }));
  return [...passed, ...reviews, TRIAL_ENDED];
}

export function afterPublishing(
  situation: Situation,
  mandate: Mandate,
  stack: PassedStack,
  result: Publication,
): RunEvent[] {
  const entries = entriesOf(situation, stack);
  const setBack = (entry: QueuedEntry, failure: TaskFailure): RunEvent[] =>
    afterSetback(situation, mandate, entry, { failure, next: "landing" });
  if (result.kind === "refused") {
    // What is in the way in the user's checkout may concern only one of them.
    const keys = entries.map(({ key }) => key);
    if (keys.length > 1) return [{ kind: "stackFailed", keys, halves: halvesOf(keys), isBlameless: true }, TRIAL_ENDED];
    return [...entries.flatMap((entry) => setBack(entry, result.failure)), TRIAL_ENDED];
  }
  if (result.kind === "moved") {
    const text = `${situation.journal.base} moved ${MOST_MOVES} times while the work was being checked. Finish again when it is quiet.`;
    const givenUp = entries.filter(({ phase }) => phase.moves + 1 >= MOST_MOVES);
    return [
      ...givenUp.flatMap((entry) => setBack(entry, { kind: "checkout", text })),
      { kind: "trialEnded", hasBaseMoved: true },
    ];
  }
  const { isChecked } = stack;
  const landed = stack.candidates.map(({ key, commit, changed }): RunEvent => {
    const phase = entries.find((entry) => entry.key === key)?.phase;
    const reason = changed.length > 0 ? "landed" : "unchanged";
    const keepsWorktree = phase?.offer.keepsWorktree;
    return { kind: "finished", key, reason, commit, changed, isChecked, sealed: phase?.sealed, keepsWorktree };
  });
  return [...landed, TRIAL_ENDED];
}

export const uncheckedText = (ids: readonly string[]): string =>
  `${series(ids.map(quote))} landed unchecked. Give --check, and only work that passes it lands.`;
